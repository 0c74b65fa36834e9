package syntax

import (
	"sync"
	"unicode/utf8"
)

// markStride is the distance in bytes between stored character counts. It
// bounds the work of a lookup, however long the line is.
const markStride = 128

// lineTable is built on first use: most files never need it.
type lineTable struct {
	once   sync.Once
	starts []int32
	marks  []count // what precedes each multiple of markStride; nil if all is ASCII
}

type count struct{ characters, units int32 }

func (c count) plus(text string) count {
	for i := range len(text) {
		if b := text[i]; utf8.RuneStart(b) {
			c.characters++
			c.units++
			if b >= 0xF0 {
				c.units++
			}
		}
	}
	return c
}

func (f *File) table() *lineTable {
	t := &f.lines
	t.once.Do(func() {
		text := f.Source
		t.starts = make([]int32, 1, len(text)/32+1)
		var bits byte
		for i := range len(text) {
			b := text[i]
			bits |= b
			if b == '\n' || b == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
				t.starts = append(t.starts, int32(i+1))
			}
		}
		if bits < utf8.RuneSelf {
			return
		}
		t.marks = make([]count, len(text)/markStride+1)
		for i := 1; i < len(t.marks); i++ {
			t.marks[i] = t.marks[i-1].plus(text[(i-1)*markStride : i*markStride])
		}
	})
	return t
}

func (f *File) countBefore(offset int32) count {
	marks := f.table().marks
	if marks == nil {
		return count{offset, offset}
	}
	return marks[offset/markStride].plus(f.Source[offset-offset%markStride : offset])
}

// Line is the line that holds a byte offset, counted from 1. LF, CRLF and CR each end a line.
func (f *File) Line(offset int32) int {
	starts := f.table().starts
	low, high := 0, len(starts)
	for low < high {
		if mid := (low + high) / 2; starts[mid] <= offset {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// Position is the line and the column of a byte offset, both counted from 1.
// Columns count characters, and a BOM is not one.
func (f *File) Position(offset int32) (line, column int) {
	line = f.Line(offset)
	start := min(f.LineSpan(line).Start, offset)
	return line, int(f.countBefore(offset).characters-f.countBefore(start).characters) + 1
}

// UTF16 converts a byte offset into an offset in UTF-16 units of the same text.
func (f *File) UTF16(offset int32) int32 { return f.countBefore(offset).units }

// LineCount is the number of lines. A final line end is followed by an empty line.
func (f *File) LineCount() int { return len(f.table().starts) }

// LineSpan is a line's text, without its line end or a BOM.
func (f *File) LineSpan(line int) Span {
	starts := f.table().starts
	span := Span{starts[line-1], int32(len(f.Source))}
	if line == 1 {
		span.Start = bomLength(f.Source)
	}
	if line < len(starts) {
		span.End = starts[line] - 1
		if span.End > span.Start && f.Source[span.End-1] == '\r' {
			span.End--
		}
	}
	return span
}

// Newline is the line end that the file's first line has, or "\n".
func (f *File) Newline() string {
	if f.LineCount() == 1 {
		return "\n"
	}
	return f.Source[f.LineSpan(1).End:f.table().starts[1]]
}

func bomLength(text string) int32 {
	const bom = "\uFEFF"
	if len(text) >= len(bom) && text[:len(bom)] == bom {
		return int32(len(bom))
	}
	return 0
}
