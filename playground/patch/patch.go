// Package patch shows the difference between two texts, for `git apply` or for people.
//
// Lines are aligned by patience: equal lines that cannot be mistaken for others
// are anchors. The diff libraries all import fmt and log, which would add 150 KB
// to the compressed WebAssembly module.
package patch

import (
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

const (
	patchContext = 3
	shownContext = 1
)

// Unified is a diff that `git apply` takes, or "" if the texts are equal.
func Unified(name, before, after string) string {
	if before == after {
		return ""
	}
	a := align(before, after)
	var out strings.Builder
	out.WriteString("--- " + label("a/"+name) + "\n+++ " + label("b/"+name) + "\n")
	for _, hunk := range a.hunks(patchContext) {
		whole := a.extent(hunk, patchContext)
		out.WriteString("@@ -" + lineRange(whole.from, whole.to) + " +" + lineRange(whole.newFrom, whole.newTo) + " @@\n")
		a.each(hunk, patchContext, func(op, text string, _ int) {
			out.WriteString(op)
			out.WriteString(text)
			if !strings.HasSuffix(text, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		})
	}
	return out.String()
}

// label writes a path as git does, so that no name can add a line to the patch.
func label(path string) string {
	special := func(r rune) bool { return r < ' ' || r == 0x7f || r == '"' || r == '\\' }
	if !strings.ContainsFunc(path, special) {
		if strings.Contains(path, " ") {
			return path + "\t"
		}
		return path
	}
	quoted := []byte{'"'}
	for _, b := range []byte(path) {
		if special(rune(b)) {
			quoted = append(quoted, '\\', '0'+b>>6, '0'+b>>3&7, '0'+b&7)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}

func lineRange(from, to int) string {
	if from == to {
		return strconv.Itoa(from) + ",0"
	}
	return strconv.Itoa(from+1) + "," + strconv.Itoa(to-from)
}

// Lines is the same diff to show, with an "@" line for each gap.
func Lines(before, after string, context int) (lines []report.DiffLine) {
	a := align(before, after)
	for i, hunk := range a.hunks(context) {
		if i > 0 {
			lines = append(lines, report.DiffLine{Op: "@"})
		}
		a.each(hunk, context, func(op, text string, number int) {
			text = strings.TrimPrefix(strings.TrimRight(text, "\r\n"), "\uFEFF")
			lines = append(lines, report.DiffLine{Op: op, Text: text, Line: int32(number)})
		})
	}
	return lines
}

// Edits are the replacements of whole lines that turn a file into the new text.
func Edits(file *syntax.File, after string) (edits []report.Edit) {
	a := align(file.Source, after)
	var offset int32
	line := 0
	start := func(of int) int32 {
		for ; line < of; line++ {
			offset += int32(len(a.old[line]))
		}
		return offset
	}
	for _, c := range a.changes {
		at := resolve.Loc{File: file, Span: syntax.Span{Start: start(c.from), End: start(c.to)}}
		edits = append(edits, report.Edit{Place: at.Place(), Text: strings.Join(a.new[c.newFrom:c.newTo], "")})
	}
	return edits
}

// UnifiedEdits is Unified for each of the project's files that the edits touch.
func UnifiedEdits(p *resolve.Project, edits []report.Edit) (diff string) {
	for _, file := range touched(p, edits) {
		diff += Unified(file.Name, file.Source, resolve.Apply(file, edits))
	}
	return diff
}

// EditLines is Lines for each such file, under its name if there are several.
func EditLines(p *resolve.Project, edits []report.Edit) (lines []report.DiffLine) {
	files := touched(p, edits)
	for _, file := range files {
		if len(files) > 1 {
			lines = append(lines, report.DiffLine{Op: "@", Text: file.Name})
		}
		lines = append(lines, Lines(file.Source, resolve.Apply(file, edits), shownContext)...)
	}
	return lines
}

func touched(p *resolve.Project, edits []report.Edit) (files []*syntax.File) {
	for _, file := range p.Files() {
		for _, edit := range edits {
			if edit.Place.File == file.Name {
				files = append(files, file)
				break
			}
		}
	}
	return files
}
