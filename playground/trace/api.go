// Package trace follows one call: binding, the boundary, then the body as far
// as it is certain.
package trace

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const pending = "the tracer has not landed"

// Options adjust how a call is followed. The zero value suits the page.
type Options struct {
	// Helpers names unseen functions that are assumed to turn a dict into an
	// options class. Nil stands for DefaultHelpers.
	Helpers []string
	// Quiet leaves out the steps, for a caller that only compares outcomes.
	Quiet bool
}

// DefaultHelpers is the list of unseen helpers until the user edits it.
func DefaultHelpers() []string { return []string{"check_or_create_options"} }

// IsHelper reports whether the name is on the list of unseen helpers.
func (o Options) IsHelper(name string) bool { panic(pending) }

// AssumeHelper records the assumption that an unseen function is a helper. It
// reports false if the user has turned that assumption down.
func AssumeHelper(m *resolve.Module, name string, at resolve.Loc) (*resolve.Assumption, bool) {
	panic(pending)
}

// Result is a call's answer, with the facts behind it.
type Result struct {
	report.Call
	// Func and Loc are where the call raised, crashed or was last followed.
	// Func is nil if that was in the call's own text.
	Func *resolve.Func
	Loc  resolve.Loc
	// Refusal is set if the exception came from a declared type.
	Refusal *Refusal
	// Entries are the functions that the call's own text called, in order.
	Entries []Entry
	// Repr shows the result for people, whatever its type: `Options(size=4)`.
	Repr string
}

// Refusal is a declared type turning a value down.
type Refusal struct {
	// Var is the parameter, local, attribute or return value; nil for a cast or an item.
	Var *resolve.Var
	// Param is set if Var is a parameter, or a field in a generated __init__.
	Param *resolve.Param
	// Value shows the refused value, and Type is its type's name, such as "dict".
	Value, Type string
	// AtBoundary is set if Param's function was called by the call's own text.
	AtBoundary bool
}

// Entry is one function that a call's own text called. A construction gives one
// for each __cinit__ and for __init__.
type Entry struct {
	Func *resolve.Func
	// Bound is set if the arguments fit the signature, and Entered if they also
	// passed its checks.
	Bound, Entered bool
	// Arguments leaves out self.
	Arguments []Argument
}

// Argument is what one parameter was given.
type Argument struct {
	Param *resolve.Param
	// Defaulted is set if the call gave it nothing.
	Defaulted bool
	// Given and Arrives show the value before and after the boundary. Arrives
	// is empty if it did not get through.
	Given, Arrives string
}

// Call answers one tried call, with the default options.
func Call(m *resolve.Module, text string) report.Call { return Run(m, text, Options{}).Call }

// Run follows one Python expression that sees the module's names.
func Run(m *resolve.Module, text string, opts Options) Result { panic(pending) }

// CallWith writes a Python expression that hands value, itself an expression,
// to the parameter, with valid values for the other required ones. It reports
// false if Python cannot reach the function or no such values can be written.
func CallWith(p *resolve.Param, value string) (string, bool) { panic(pending) }

// CallOf is CallWith for any number of parameters, by name. With none, it is
// the plainest valid call.
func CallOf(f *resolve.Func, values map[string]string) (string, bool) { panic(pending) }

// SetAttr writes the setattr call that hands value to a public attribute.
func SetAttr(m *resolve.Module, attr *resolve.Var, value string) (string, bool) { panic(pending) }

// Instance writes an expression that builds an instance of the class, as m's callers name it.
func Instance(m *resolve.Module, c *resolve.Class) (string, bool) { panic(pending) }

// Sample writes a value that the type takes as it is.
func Sample(m *resolve.Module, t *resolve.Type) (string, bool) { panic(pending) }

// SampleFor writes a value that suits the variable's type and its annotation.
func SampleFor(m *resolve.Module, v *resolve.Var) (string, bool) { panic(pending) }

// OptionsDict writes a dict from which the class can be built, such as `{"max_size": 4}`.
func OptionsDict(m *resolve.Module, c *resolve.Class) string { panic(pending) }

// Probes lists telling values for a parameter or attribute, as expressions, a fitting one first.
func Probes(m *resolve.Module, v *resolve.Var) []string { panic(pending) }

// Try is what the boundary alone does with one value, given as an expression.
// Tone is passes, converts, refuses or unknown. Call is left empty.
func Try(p *resolve.Param, value string) report.ValueRow { panic(pending) }

// Values is Try for each of the parameter's Probes, with Call filled in.
func Values(p *resolve.Param) []report.ValueRow { panic(pending) }

// AttrValues is Values for a public attribute.
func AttrValues(m *resolve.Module, attr *resolve.Var) []report.ValueRow { panic(pending) }

// Suggest proposes a few calls worth trying, the most telling first.
func Suggest(m *resolve.Module) []string { panic(pending) }
