package boundary

import (
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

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

func (call Call) defaultOf(p *resolve.Param) *Value {
	if call.Default != nil {
		if v := call.Default(p); v != nil {
			return v
		}
	}
	return Anything()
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
	// Outcome has a nil Value if the call failed before this parameter was through.
	Outcome
}

// A stage is one pass of the generated code over the parameters.
type stage uint8

const (
	// Conversions go by kind of parameter, not in the order written.
	convertPositional stage = iota
	convertRequiredKeywords
	convertOptionalKeywords
	testTypes
	acquireBuffers
	stages
)

func conversionStage(p *resolve.Param) stage {
	switch {
	case p.Kind != resolve.KeywordOnly:
		return convertPositional
	case p.Optional:
		return convertOptionalKeywords
	}
	return convertRequiredKeywords
}

// lastStage is the one after which a parameter's value is through.
func lastStage(p *resolve.Param, t *resolve.Type) stage {
	switch {
	case t.Kind == resolve.Buffer:
		return acquireBuffers
	case t.CanBeNone():
		return testTypes
	}
	return conversionStage(p)
}

// Bind takes a call from Python through the boundary of a def or cpdef
// function: fused dispatch, matching, conversions, then type tests. In a cdef
// dataclass's generated __init__ it only matches, since the fields' checks are
// assignments in the body.
func (c Context) Bind(f *resolve.Func, call Call) Binding {
	if f.Kind == resolve.Cpdef && f.Module.Directives.Binding && !f.Directives.Binding {
		return Binding{Outcome: unknown("With `binding` off for it alone, Cython may leave a cpdef function out of the module.")}
	}
	chosen, culprit, problem := c.dispatch(f, call)
	if !problem.OK() {
		return Binding{Outcome: problem, Culprit: culprit}
	}
	b := Binding{Args: make([]Bound, len(f.Params))}
	name := f.Name
	if chosen != nil && (f.Kind == resolve.Cpdef || conventionOf(f) == fixed) {
		name = chosen.cName(f)
	}
	if problem := c.match(f, name, call, b.Args); !problem.OK() {
		if chosen != nil && f.Kind == resolve.Cpdef && !c.has(release.FusedCpdefHasShortName) {
			problem = unknown("The call raises TypeError, in the name of a C function that Cython makes up.")
		}
		return Binding{Outcome: problem}
	}
	current := make([]Outcome, len(f.Params))
	for i, p := range f.Params {
		arg := &b.Args[i]
		if arg.Type = chosen.specialise(p.Type); arg.Given == nil {
			arg.Given, arg.Defaulted = call.defaultOf(p), true
		}
		current[i] = passes(arg.Given)
	}
	for s := range stages {
		for i, p := range f.Params {
			arg := &b.Args[i]
			if s > lastStage(p, arg.Type) {
				continue
			}
			if arg.Defaulted {
				current[i] = c.advanceDefault(s, p, arg.Type, current[i])
			} else if i > 0 || !takesCSelf(f) {
				current[i] = c.advance(s, p, arg.Type, current[i])
			}
			if s < lastStage(p, arg.Type) && current[i].OK() {
				continue
			}
			if arg.Outcome = settle(current[i], arg.Type, arg.Given); arg.Assumed != nil {
				b.Assumed = arg.Assumed
			}
			if !arg.OK() {
				assumed := b.Assumed
				b.Outcome, b.Culprit = arg.Outcome, p
				b.Assumed = assumed
				return b
			}
		}
	}
	return b
}

// Argument is what one parameter of a def or cpdef function does with a value
// from Python, the other arguments aside. It covers fused types, setters and
// the fields of a generated __init__.
func (c Context) Argument(p *resolve.Param, v *Value) Outcome {
	if p.Field != nil {
		return c.Assign(fieldType(p), v)
	}
	t := p.Type
	if fused := t.Fused(); fused != nil {
		alternative, problem := c.choose(p, fused, v)
		switch {
		case !problem.OK():
			return problem
		case alternative == nil:
			return c.missOf(p.Func)
		}
		t = choices{{fused, alternative}}.specialise(t)
	}
	result := passes(v)
	for s := convertPositional; s < stages && result.OK(); s++ {
		result = c.advance(s, p, t, result)
	}
	return settle(result, t, v)
}

func isCField(f *resolve.Field) bool { return f.Owner != nil && f.Owner.Type != nil }

// fieldType is the type that decides for a parameter of a generated __init__.
func fieldType(p *resolve.Param) *resolve.Type {
	if p.Field.InitVar || !isCField(p.Field) {
		return resolve.AnyObject
	}
	return p.Field.Type
}

// advance takes an argument through one stage.
func (c Context) advance(s stage, p *resolve.Param, t *resolve.Type, so Outcome) Outcome {
	v := so.Value
	switch {
	case p.Kind >= resolve.StarArgs:
	case s == conversionStage(p) && isSequenceIndex(p):
		return c.toSequenceIndex(p, v)
	case s == conversionStage(p) && !t.IsPython():
		return c.assign(t, v)
	case s == conversionStage(p) && c.simplifiesArgument(p, t):
		want := RuntimeType(t)
		if result, tried := c.simplifyNumber(t, want, v); tried {
			return result
		}
		return testArgument(p, t, so)
	case s == testTypes && t.CanBeNone():
		return testArgument(p, t, so)
	case s == acquireBuffers && t.Kind == resolve.Buffer:
		return acquire(t, v, p)
	}
	return so
}

// simplifiesArgument reports whether numbers become the declared int or float.
// Only the general convention has that step.
func (c Context) simplifiesArgument(p *resolve.Param, t *resolve.Type) bool {
	return c.simplifies(t) && conventionOf(p.Func) == general
}

// advanceDefault is advance for a default, which took its type at import.
func (c Context) advanceDefault(s stage, p *resolve.Param, t *resolve.Type, so Outcome) Outcome {
	v := so.Value
	switch {
	case v.Kind == None && t.CanBeNone():
		return c.advance(s, p, t, so)
	case s != conversionStage(p):
		return so
	}
	if result := c.assign(t, v); result.OK() {
		return result
	}
	// C wraps a number that does not fit; any other misfit fails the build or the import.
	if v.Kind != Opaque && (t.Kind < resolve.Int || t.Kind > resolve.Enum) && t.Kind != resolve.Unknown {
		return unknown("The default of `" + p.Name + "` does not have its type.")
	}
	return passes(Anything())
}

// testArgument is the type test, or the test for None where there is no other.
func testArgument(p *resolve.Param, t *resolve.Type, so Outcome) Outcome {
	v := so.Value
	untyped := t.Kind != resolve.Builtin && t.Class == nil
	switch {
	case p.AcceptsNone && (untyped || v.Kind == None):
		return so
	case v.Kind == Opaque:
		return unknown(unknownValue)
	case untyped && v.Kind == None:
		return typeError("Argument '" + p.Name + "' must not be None")
	case untyped:
		return so
	}
	want := RuntimeType(t)
	switch satisfies(t, want, v) {
	case Yes:
		return so
	case Maybe:
		return undecidedInstance(want, v)
	}
	return typeError("Argument '" + p.Name + "' has incorrect type (expected " + want.TypeName() + ", got " + v.TypeName() + ")")
}
