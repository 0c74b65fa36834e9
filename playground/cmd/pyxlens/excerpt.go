package main

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"pyxlens/playground/report"
)

// excerptReach is how many bytes of a long line are shown on each side of a place's start.
const excerptReach = 120

// An excerpt is the line of a place, cut at the place's ends.
type excerpt struct {
	file                  string
	place                 report.Place
	before, inside, after string
}

func (m *module) excerpt(at report.Place) excerpt {
	e := excerpt{file: m.shown(at.File), place: at}
	file := m.Module.Project.File(at.File)
	if file == nil || at.Line == 0 {
		return e
	}
	line := file.LineSpan(int(at.Line))
	start := min(max(at.Start, line.Start), line.End)
	from, to := max(line.Start, start-excerptReach), min(line.End, start+excerptReach)
	end := min(max(at.End, start), to)
	piece := func(from, to int32) string {
		return strings.ReplaceAll(visible(strings.ToValidUTF8(file.Source[from:to], "")), "\t", "    ")
	}
	e.before, e.inside, e.after = piece(from, start), piece(start, end), piece(end, to)
	if from > line.Start {
		e.before = "…" + e.before
	}
	if to < line.End {
		e.after += "…"
	}
	return e
}

// location is "file:line:column", which editors and terminals can open.
func (e excerpt) location() string {
	if e.place.Line == 0 {
		return e.file
	}
	return fmt.Sprintf("%s:%d:%d", e.file, e.place.Line, e.place.Column)
}

func (t *terminal) excerpt(e excerpt, tone report.Tone) {
	text := e.before + e.inside + e.after
	if text == "" {
		return
	}
	number := fmt.Sprintf("%5d", e.place.Line)
	t.line(faint(number+" | "), plain(text))
	t.line(faint(strings.Repeat(" ", len(number))+" | "), plain(strings.Repeat(" ", columns(e.before))),
		toned(tone, strings.Repeat("^", max(1, columns(e.inside)))))
}

// columns is the width of text on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
