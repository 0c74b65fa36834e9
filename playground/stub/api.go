// Package stub writes a module's .pyi, and says what a type checker makes of it.
package stub

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Text is the module's stub.
func Text(m *resolve.Module, opts report.StubOptions) string { return "" }

// Build is the stub with its links and marks.
func Build(m *resolve.Module, opts report.StubOptions) *report.Stub { return &report.Stub{} }

// Signature is a callable's lines in the stub, without docstring or indent.
func Signature(f *resolve.Func) string { return "" }

// Hint is the parameter's hint in the stub, or "" if it has none.
func Hint(p *resolve.Param) string { return "" }

// Generated reports whether a .pyi was written by a generator.
func Generated(text string) bool { return false }

// Answer is what a type checker would say.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

// Allows reports whether the parameter's hint admits a value, given as a Python expression.
func Allows(p *resolve.Param, value string) Answer { return Unknown }

// AllowsReturn is Allows for the return hint.
func AllowsReturn(f *resolve.Func, value string) Answer { return Unknown }

// Check says whether a type checker would accept a call.
func Check(m *resolve.Module, call string) *report.Checker { return nil }

// A Difference is one way in which an existing stub has drifted from the source.
type Difference struct {
	// Name is the definition's, such as "Pool.__init__".
	Name string
	// Text is one sentence that stands alone.
	Text string
	// Stub is the place in the existing stub. Source is nowhere if the source lacks the name.
	Stub, Source resolve.Loc
}

// Drift compares an existing stub with the one that the source gives.
func Drift(m *resolve.Module, existing *syntax.File, opts report.StubOptions) []Difference {
	return nil
}
