package compare

import (
	"strconv"
	"strings"

	"pyxlens/playground/report"
)

// A version is one side of a comparison, and an index into whatever has both.
type version uint8

const (
	older version = iota
	newer
)

func (v version) other() version { return 1 - v }

// A filePatch is one file's part of a unified diff.
type filePatch struct {
	// names are "" for the side that lacks the file.
	names [2]string
	// unnamed is set for hunks that were pasted without their file's header.
	unnamed bool
	// renamed is set if git says that the file moved.
	renamed bool
	hunks   []hunk
}

type hunk struct {
	// start is each side's first line, or 0 if the diff does not say.
	start [2]int
	// heading follows the second "@@": the nearest definition above the hunk.
	heading string
	lines   []report.DiffLine
}

func (p *filePatch) name() string {
	if p.names[newer] != "" {
		return p.names[newer]
	}
	return p.names[older]
}

// side is the lines that one version has.
func (h *hunk) side(v version) (lines []report.DiffLine) {
	foreign := [2]string{"+", "-"}[v]
	for _, line := range h.lines {
		if line.Op != foreign {
			lines = append(lines, line)
		}
	}
	return lines
}

func splitLines(text string) []string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r", "\n"), "\n"), "\n")
}

// parseUnified reads a diff as people paste it: with prose or a fence around it,
// without headers, with wrong counts, or with the space of an empty line trimmed.
func parseUnified(text string) []*filePatch {
	var r diffReader
	lines := splitLines(text)
	r.headerless = !strings.HasPrefix(lines[0], "@@") && !strings.Contains(text, "\n@@")
	for i := 0; i < len(lines); i++ {
		if r.fileHeader(lines[i:]) {
			i++
		} else {
			r.line(lines[i])
		}
	}
	r.endHunk()
	return r.files
}

type diffReader struct {
	files []*filePatch
	open  *hunk
	// owed counts the lines that the open hunk's header still promises on each side.
	owed       [2]int
	headerless bool
}

func (r *diffReader) fileHeader(lines []string) bool {
	if len(lines) < 2 || !strings.HasPrefix(lines[0], "--- ") || !strings.HasPrefix(lines[1], "+++ ") {
		return false
	}
	r.endHunk()
	names := [2]string{pathIn(lines[0][4:], "a/"), pathIn(lines[1][4:], "b/")}
	if last := len(r.files) - 1; last < 0 || r.files[last].names != names || len(r.files[last].hunks) > 0 {
		r.files = append(r.files, &filePatch{names: names})
	}
	return true
}

func pathIn(field, prefix string) string {
	field, _, _ = strings.Cut(field, "\t")
	if unquoted, err := strconv.Unquote(field); err == nil {
		field = unquoted
	}
	if field = strings.TrimSpace(field); field == "/dev/null" {
		return ""
	}
	return strings.TrimPrefix(field, prefix)
}

func (r *diffReader) line(text string) {
	inHunk := r.open != nil || r.headerless
	switch {
	case strings.HasPrefix(text, "@@"):
		r.endHunk()
		r.startHunk(text)
	case strings.HasPrefix(text, `\`): // "No newline at end of file"
	case strings.HasPrefix(text, "rename from "):
		r.endHunk()
		r.files = append(r.files, &filePatch{names: [2]string{older: pathIn(text[len("rename from "):], "")}, renamed: true})
	case strings.HasPrefix(text, "rename to ") && len(r.files) > 0:
		r.files[len(r.files)-1].names[newer] = pathIn(text[len("rename to "):], "")
	case text == "-- " && r.owed[older] <= 0: // The signature of a mailed patch.
		r.endHunk()
	case text == "" && r.open != nil:
		r.add(" ", "")
	case text != "" && inHunk && strings.Contains("+- ", text[:1]):
		r.add(text[:1], text[1:])
	default:
		r.endHunk()
	}
}

// startHunk reads "@@ -start,count +start,count @@ heading".
func (r *diffReader) startHunk(header string) {
	ranges, heading, _ := strings.Cut(header[2:], "@@")
	r.open = &hunk{heading: strings.TrimSpace(heading)}
	for v, field := range strings.Fields(ranges) {
		if v > int(newer) {
			break
		}
		start, size, sized := strings.Cut(field[1:], ",")
		number, _ := strconv.ParseUint(start, 10, 30)
		r.open.start[v], r.owed[v] = int(number), 1
		if sized {
			r.owed[v], _ = strconv.Atoi(size)
		}
	}
}

func (r *diffReader) add(op, text string) {
	if r.open == nil {
		r.open = &hunk{}
	}
	r.open.lines = append(r.open.lines, report.DiffLine{Op: op, Text: text})
	if op != "+" {
		r.owed[older]--
	}
	if op != "-" {
		r.owed[newer]--
	}
}

func (r *diffReader) endHunk() {
	h, owed := r.open, r.owed[older]
	r.open, r.owed = nil, [2]int{}
	if h == nil {
		return
	}
	// Empty lines past the promised ones belong to the text around the diff.
	for ; owed < 0 && len(h.lines) > 0 && h.lines[len(h.lines)-1] == (report.DiffLine{Op: " "}); owed++ {
		h.lines = h.lines[:len(h.lines)-1]
	}
	changes, number := false, h.start[older]
	for i, line := range h.lines {
		changes = changes || line.Op != " "
		if line.Op != "+" && number > 0 {
			h.lines[i].Line = int32(number)
			number++
		}
	}
	if !changes {
		return
	}
	if len(r.files) == 0 {
		r.files = append(r.files, &filePatch{names: [2]string{"diff.pyx", "diff.pyx"}, unnamed: true})
	}
	file := r.files[len(r.files)-1]
	file.hunks = append(file.hunks, *h)
}

// fit takes a whole file as one side of the patch and returns both, if either fits.
func (p *filePatch) fit(text string) (texts [2]string, ok bool) {
	// The shorter side may be a mere part of the longer, so the longer is tried first.
	first, balance := older, 0
	for i := range p.hunks {
		balance += len(p.hunks[i].side(newer)) - len(p.hunks[i].side(older))
	}
	if balance > 0 {
		first = newer
	}
	for _, v := range [2]version{first, first.other()} {
		if texts[v.other()], ok = p.apply(text, v); ok {
			texts[v] = text
			return texts, true
		}
	}
	return texts, false
}

// apply turns one version's text into the other's. Line ends and trailing
// space, which pasting changes, need not match.
func (p *filePatch) apply(text string, from version) (string, bool) {
	// Each line of rest is known by the line end before it.
	var whole, out strings.Builder
	for _, line := range splitLines(text) {
		whole.WriteString("\n" + strings.TrimRight(line, " \t"))
	}
	rest, number := whole.String()+"\n", 1
	for i := range p.hunks {
		h := &p.hunks[i]
		old := joined(h.side(from))
		stated := 0
		wanted := h.start[from]
		if old == "" {
			wanted++ // An empty range names the line before it.
		}
		for n := number; n < wanted && stated < len(rest)-1; n++ {
			stated += 1 + strings.IndexByte(rest[stated+1:], '\n')
		}
		at := stated
		if !strings.HasPrefix(rest[stated:], old+"\n") {
			if at = strings.Index(rest, old+"\n"); at < 0 {
				return "", false
			}
		}
		out.WriteString(rest[:at] + joined(h.side(from.other())))
		number += strings.Count(rest[:at+len(old)], "\n")
		rest = rest[at+len(old):]
	}
	return (out.String() + rest)[1:], true
}

// joined puts a line end before each line.
func joined(lines []report.DiffLine) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("\n" + strings.TrimRight(line.Text, " \t"))
	}
	return out.String()
}
