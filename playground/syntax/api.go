package syntax

import "pyxlens/playground/release"

// Parse never returns nil. The extension of name chooses the grammar: Python
// for .py and .pyi, and otherwise Cython.
func Parse(name, source string, opts Options) *File { panic("the parser has not landed") }

// ParseExpr parses a whole text as one Python expression. If the File has
// Errors, the expression is a [BadExpr].
func ParseExpr(source string) (*File, Expr) { panic("the parser has not landed") }

// ParseQuoted parses the inside of a quoted annotation as an expression, or
// returns nil. Spans point into f, at the inside of the literal.
func (f *File) ParseQuoted(s *String) Expr { panic("the parser has not landed") }

// ParseQuotedType parses the inside of a quoted annotation as a C type, such as
// "unsigned int" or "double[:]", or returns nil. Spans are as in ParseQuoted.
func (f *File) ParseQuotedType(s *String) *CType { panic("the parser has not landed") }

// Inspect calls visit for n and, if that returns true, for its children in
// source order: each Stmt, Expr, *Param and *CType. n may be a *File.
func Inspect(n Node, visit func(Node) bool) { panic("the parser has not landed") }

// InspectBody inspects each statement.
func InspectBody(body []Stmt, visit func(Node) bool) { panic("the parser has not landed") }

// Value is the decoded text, with line ends as "\n". Replacement fields add nothing to it.
func (s *String) Value() string { panic("the parser has not landed") }

// Value is the decoded text.
func (p *StringPart) Value() string { panic("the parser has not landed") }

// A Feature is syntax that some release refuses.
type Feature uint8

// A FeatureUse is where a Feature is first used.
type FeatureUse struct {
	Span
	Feature Feature
}

// Refusal is the compile error that a release gives for the file's newer or
// older syntax, if it gives one.
func (f *File) Refusal(r release.Release) (Error, bool) { panic("the parser has not landed") }
