package boundary

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const pending = "the boundary has not landed"

// TypeOf is the run-time type of a class's instances.
func TypeOf(c *resolve.Class) Type { panic(pending) }

// RuntimeType is the class that a Builtin, Extension or Buffer type tests for.
// Its Lib is nil if that class is not modelled.
func RuntimeType(t *resolve.Type) Type { panic(pending) }

// EnumMember is the Python object for a member of a cpdef enum, or the plain
// int for a member of any other C enum.
func EnumMember(e *resolve.EnumDef, m *resolve.EnumMember) *Value { panic(pending) }

// Repr is Python's repr, if it is known.
func (v *Value) Repr() (string, bool) { panic(pending) }

// Brief shows any value in a few words, for people: "`1.5`", "a `Pool`".
func (v *Value) Brief() string { panic(pending) }

// Make calls a function or class of numpy, array, decimal or fractions, or
// builtins.memoryview, by its dotted path. It returns nil if the call is not
// modelled, or would raise.
func Make(path string, args []*Value, keywords []Keyword) *Value { panic(pending) }

// ArrayMember is a NumPy array's attribute (T, ndim, shape, size) if args is
// nil, or else the result of its method (astype, reshape, copy), or nil.
func (v *Value) ArrayMember(name string, args []*Value) *Value { panic(pending) }

// Stepped is a NumPy array sliced as in a[::2] or a[:, ::-1], given each
// leading dimension's step, or nil.
func (v *Value) Stepped(steps ...int) *Value { panic(pending) }

// Truth is bool(v). The outcome's value is True, False, or a Vague bool.
func (c Context) Truth(v *Value) Outcome { panic(pending) }

// Argument is what one parameter of a def or cpdef function does with a value
// from Python, the other arguments aside. It covers fused types, setters and
// the fields of a generated __init__.
func (c Context) Argument(p *resolve.Param, v *Value) Outcome { panic(pending) }

// Assign stores a Python object in a typed local, attribute or return value, or
// passes it to a C function. None passes wherever the type can hold it.
func (c Context) Assign(t *resolve.Type, v *Value) Outcome { panic(pending) }

// ToPython turns what a variable of type t holds back into a Python object. It
// changes only a cpdef enum, held as an int, and C strings, held as bytes.
func (c Context) ToPython(t *resolve.Type, v *Value) Outcome { panic(pending) }

// A Keyword is one keyword argument.
type Keyword struct {
	Name  string
	Value *Value
}

// A Call is the arguments of a call from Python.
type Call struct {
	// Self is the instance or class that the method is bound to, if it is.
	Self     *Value
	Args     []*Value
	Keywords []Keyword
	// Default evaluates a parameter's default. If it is nil or returns nil, the
	// parameter gets an Opaque value.
	Default func(*resolve.Param) *Value
}

// A Binding is the result of taking a call through a function's boundary.
type Binding struct {
	// Outcome is OK if the body is entered. Its Value is not set.
	Outcome
	// Args has an entry for each of the function's Params, once arguments and
	// parameters have been matched.
	Args []Bound
	// Culprit is the parameter that refused its value, or is unknown, if one is.
	Culprit *resolve.Param
}

// Bound is one parameter's part in a call.
type Bound struct {
	// Given is the argument, the default, or the tuple or dict of *args or **kwargs.
	Given     *Value
	Defaulted bool
	// Type is the parameter's, with a fused type's alternative chosen.
	Type *resolve.Type
	// Outcome has a nil Value if the call failed at or before this parameter.
	Outcome
}

// Bind takes a call from Python through the boundary of a def or cpdef
// function: fused dispatch, matching, conversions, then type tests. In a cdef
// dataclass's generated __init__ it only matches, since the fields' checks are
// assignments in the body.
func (c Context) Bind(f *resolve.Func, call Call) Binding { panic(pending) }

// Describe says what a parameter does with all values at once.
func Describe(p *resolve.Param) report.Verdict { panic(pending) }

// DescribeVar is Describe for an attribute or a return value.
func DescribeVar(m *resolve.Module, v *resolve.Var) report.Verdict { panic(pending) }

// Same reports whether two parameters, perhaps of different releases or
// versions of a file, accept the same values and let them arrive alike. The
// wording of their errors may differ.
func Same(a, b *resolve.Param) bool { panic(pending) }

// SameVar is Same for attributes, locals and return values.
func SameVar(am *resolve.Module, a *resolve.Var, bm *resolve.Module, b *resolve.Var) bool {
	panic(pending)
}
