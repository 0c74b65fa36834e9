package rules

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

const ignoreMark = "pyxlens:"

// silenced reports whether a comment on the line turns the rule off there:
// `# pyxlens: ignore[rule, other]`, or `# pyxlens: ignore` for every rule.
func (r *Result) silenced(rule string, at resolve.Loc) bool {
	if at.File == nil {
		return false
	}
	lines, read := r.ignored[at.File]
	if !read {
		if r.ignored == nil {
			r.ignored = map[*syntax.File]map[int]string{}
		}
		lines = ignoreComments(at.File)
		r.ignored[at.File] = lines
	}
	if len(lines) == 0 {
		return false
	}
	names, found := lines[at.File.Line(at.Span.Start)]
	return found && (names == "" || strings.Contains(names, ","+rule+","))
}

// ignoreComments maps a line to the names that its comment lists, each between commas.
func ignoreComments(file *syntax.File) map[int]string {
	lines := map[int]string{}
	for _, comment := range file.Comments {
		_, rest, marked := strings.Cut(file.Text(comment), ignoreMark)
		rest, ignores := strings.CutPrefix(strings.TrimSpace(rest), "ignore")
		if !marked || !ignores {
			continue
		}
		if list, listed := strings.CutPrefix(strings.TrimSpace(rest), "["); listed {
			list, _, _ = strings.Cut(list, "]")
			lines[file.Line(comment.Start)] = "," + strings.ReplaceAll(list, " ", "") + ","
		} else if rest == "" || rest[0] == ' ' {
			lines[file.Line(comment.Start)] = ""
		}
	}
	return lines
}
