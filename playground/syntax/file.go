// Package syntax parses Cython and Python source into a tree.
//
// The parser is a recursive descent over a scanner that can be copied, so it
// settles Cython's "type or name?" by trying one reading and backing out. It is
// lenient: it takes what any release takes, and records in [File.Features] what
// older ones refuse. A statement that does not parse gives one [Error] and a
// [BadStmt], and parsing resumes at the next line.
//
// Positions are byte offsets into the text exactly as it was given, and names
// are slices of it. No tree is deeper than [MaxDepth], so consumers may recurse.
// Nothing writes to a tree after it is parsed.
//
// Helpers with many callers, but for the hottest, are noinline, to keep the WebAssembly small.
package syntax

// Limits on the input.
const (
	// MaxSource is the size of the largest text that is parsed, in bytes.
	MaxSource = 4 << 20
	// MaxNesting bounds blocks, brackets and prefix operators inside each other.
	MaxNesting = 100
	// MaxDepth bounds the depth of every tree. Runs of operators, calls or
	// attributes that would pass it become a flat [Chain].
	MaxDepth = 256
)

// A Span is a half-open range of bytes in the original text. The zero Span
// stands for a piece that is absent.
type Span struct{ Start, End int32 }

// Range makes every struct that embeds a Span a [Node].
func (s Span) Range() Span { return s }

// Empty reports whether the span covers no text.
func (s Span) Empty() bool { return s.End <= s.Start }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// A Node is a pointer to one of the tree's structs.
type Node interface{ Range() Span }

// Options adjust parsing.
type Options struct {
	// Fragment accepts pasted text: a Markdown fence with prose around it, a
	// common leading indent, and a def or class header with no body.
	Fragment bool
}

// A File is a parsed text.
type File struct {
	Name   string
	Source string
	// Python is set for .py and .pyi files, where Cython's own syntax is not special.
	Python bool
	Body   []Stmt
	Errors []Error // in source order
	// Refused is set when the text was past a limit and Body is empty for that reason.
	Refused bool
	// Comments run from "#" to the end of the line, in source order.
	Comments []Span
	// Features holds the first use of each form that some release refuses: see [File.Refusal].
	Features []FeatureUse

	// Code is the part of Source that was parsed: all but a BOM, or the inside of the fence.
	Code Span
	// Fenced is set when Code is the inside of a Markdown fence.
	Fenced bool
	// Indent is the leading white space of a fragment's first statement.
	Indent string

	parens []parenthesised
	lines  lineTable
}

// An Error is a syntax error.
type Error struct {
	Span
	Message string
}

// Text is the source that a span covers.
func (f *File) Text(s Span) string { return f.Source[s.Start:s.End] }

// Range is the whole text, so that a File can be given to [Inspect].
func (f *File) Range() Span { return Span{0, int32(len(f.Source))} }

type parenthesised struct {
	inner Expr
	outer Span
}

// Outer is the span of e with the parentheses around it. Parentheses leave no
// node in the tree, so a fix that wraps or replaces an expression asks here.
func (f *File) Outer(e Expr) Span {
	span := e.Range()
	// The list is ordered by closing parenthesis.
	low, high := 0, len(f.parens)
	for low < high {
		if mid := (low + high) / 2; f.parens[mid].outer.End <= span.End {
			low = mid + 1
		} else {
			high = mid
		}
	}
	for ; low < len(f.parens) && f.parens[low].inner == e; low++ {
		span = f.parens[low].outer
	}
	return span
}
