package resolve

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// Place converts a Loc for a report.
func (l Loc) Place() report.Place {
	if l.File == nil {
		return report.Place{}
	}
	line, column := l.File.Position(l.Span.Start)
	return report.Place{
		File: l.File.Name, Line: int32(line), Column: int32(column),
		From: l.File.UTF16(l.Span.Start), To: l.File.UTF16(l.Span.End),
		Start: l.Span.Start, End: l.Span.End,
	}
}

// Text is the source that it covers.
func (l Loc) Text() string {
	if l.File == nil {
		return ""
	}
	return l.File.Text(l.Span)
}

func edit(file *syntax.File, start, end int32, text string) report.Edit {
	return report.Edit{Place: Loc{file, syntax.Span{Start: start, End: end}}.Place(), Text: text}
}

// Apply makes those edits that belong to the file, and returns the new text.
func Apply(file *syntax.File, edits []report.Edit) string {
	order := make([]int64, 0, len(edits))
	for i, e := range edits {
		if e.Place.File == file.Name {
			// At one offset, insertions go first, in the order given.
			order = append(order, int64(e.Place.Start)<<32|int64(min(e.Place.End-e.Place.Start, 1))<<31|int64(i))
		}
	}
	slices.Sort(order)
	var text strings.Builder
	var done int32
	for _, key := range order {
		e := edits[key&(1<<31-1)]
		text.WriteString(file.Source[done:max(done, e.Place.Start)])
		text.WriteString(e.Text)
		done = max(done, e.Place.End)
	}
	text.WriteString(file.Source[done:])
	return text.String()
}
