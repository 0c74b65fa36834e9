// Package boundary says what Cython does with a value on its way into a
// function, a variable or an attribute: let it pass, convert it, or raise.
//
// It mirrors the C that the compiler generates, check for check and in the same
// order, for CPython 3.12 on 64-bit Linux. Where the answer depends on something
// that is not known, the outcome is Unknown and says what.
package boundary

import (
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// A Context is where a value is handled.
type Context struct {
	// Module gives the release and the module-wide directives.
	Module *resolve.Module
	// Run calls a special method of the user's, such as __index__, with no
	// arguments. If it is nil, an outcome that needs one is Unknown.
	Run func(method *resolve.Func, self *Value) Outcome
}

func (c Context) has(t release.Trait) bool { return c.Module.Release.Has(t) }

// Status sorts outcomes.
type Status uint8

// The statuses.
const (
	// Passes leaves the value as it was, or gives an equal one of the same type.
	Passes Status = iota
	Converts
	Raises
	Unknown
)

// An Outcome is what became of a value.
type Outcome struct {
	Status Status
	// Value is what arrives. A C value is given as the Python value that stands
	// for it: see [Context.ToPython].
	Value *Value
	// Exception and Message are as Python prints them. If the status is
	// Unknown, Message says what is missing, as a sentence.
	Exception, Message string
	// Assumed is the assumption that the outcome rests on, if any.
	Assumed *resolve.Assumption
}

// OK reports whether the value got through.
func (o Outcome) OK() bool { return o.Status <= Converts }

// Error is the exception as a traceback's last line shows it.
func (o Outcome) Error() string { return o.Exception + ": " + o.Message }

func passes(v *Value) Outcome { return Outcome{Value: v} }

func converts(v *Value) Outcome { return Outcome{Status: Converts, Value: v} }

func raises(exception, message string) Outcome {
	return Outcome{Status: Raises, Exception: exception, Message: message}
}

func typeError(message string) Outcome { return raises("TypeError", message) }

func unknown(why string) Outcome { return Outcome{Status: Unknown, Message: why} }
