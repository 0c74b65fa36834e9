package trace

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A scope is what the compiler knows of one function's locals.
type scope struct {
	locals map[string]*local
	types  map[syntax.Expr]*resolve.Type
	// fused maps each fused type to the alternative that this call chose.
	fused     map[*resolve.Type]*resolve.Type
	generator bool
	// inferring is set while types are being worked out, and unsettled when one
	// that is not yet known has been asked for.
	inferring, unsettled bool
}

type local struct {
	// Type is nil until it has been inferred.
	*resolve.Type
	declared *resolve.Var
	bindings []binding
	// overflows is set if the name is used in arithmetic, where safe inference
	// does not risk a C integer.
	overflows bool
	// varies marks an object that is sometimes given a value of a C or extension
	// type. Cython knows that type just after the assignment.
	varies bool
	// floats is set if it is ever given a C float.
	floats bool
	// integers is set if it is ever given an integer that is not a literal.
	integers bool
	// characters is set if it is ever given an item of a str, which may be a C integer.
	characters bool
	// mixed marks a local that is given values of several types. If its own type is
	// in doubt, it may turn an int into a float, or a character into a number.
	mixed bool
}

// mayAlter reports whether the type that Cython infers could change or refuse a value.
func (l *local) mayAlter(v object, from *resolve.Type) bool {
	switch {
	case v == none:
		return l.mixed && l.declared == nil && from != resolve.AnyObject && (l.Type == perhapsC || l.floats || isDoubtful(from) || isBuiltin(from, "float"))
	case !isDoubtful(l.Type):
		return false
	case v.Kind == boundary.Bool:
		return l.mixed || l.Type == perhapsInt
	}
	return l.mixed && (l.Type == perhapsC && v.Is(boundary.IntType) || v.Kind == boundary.Str && mayBeC(v))
}

func newScope() *scope {
	return &scope{locals: map[string]*local{}, types: map[syntax.Expr]*resolve.Type{}}
}

func (s *scope) declare(v *resolve.Var) {
	declared := &local{Type: s.specialised(v.Type), declared: v}
	s.locals[v.Name] = declared
}

func (s *scope) specialised(declared *resolve.Type) *resolve.Type {
	if s != nil && s.fused[declared] != nil {
		return s.fused[declared]
	}
	return declared
}

// infer adds the body's undeclared locals to the running frame's scope, with
// the types that Cython infers for them.
func (t *tracer) infer(body []syntax.Stmt) {
	s := t.frame.scope
	var inferred []*local
	eachBinding(body, func(b binding) {
		if s.locals[b.name] == nil {
			s.locals[b.name] = &local{}
			inferred = append(inferred, s.locals[b.name])
		}
		s.locals[b.name].bindings = append(s.locals[b.name].bindings, b)
	})
	syntax.InspectBody(body, s.survey)
	if t.frame.python {
		for _, l := range s.locals {
			l.Type = resolve.AnyObject
		}
		return
	}

	const maxPasses = 8
	s.inferring = true
	var objects []*local
	for _, l := range s.locals {
		if l.Type == resolve.AnyObject && len(l.bindings) > 0 {
			objects = append(objects, l)
		}
	}
	for pass, changed := 0, true; changed; pass++ {
		changed = false
		for _, l := range objects {
			before := l.varies
			_, _, l.varies = t.spanBindings(l)
			changed = changed || l.varies != before && pass < maxPasses
		}
		for _, l := range inferred {
			before := l.Type
			if t.inferLocal(l); l.Type != before {
				if pass >= maxPasses {
					l.Type, l.mixed = perhapsC, true
				}
				changed = pass < maxPasses
			}
		}
	}
	for _, l := range inferred {
		if l.Type == nil {
			l.Type = resolve.AnyObject
		}
	}
	s.inferring = false
	clear(s.types)
}

// survey notes yields, global names and names that are used in arithmetic.
func (s *scope) survey(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Yield:
		s.generator = true
	case *syntax.Global:
		for _, name := range n.Names {
			delete(s.locals, name.Text)
		}
	case *syntax.FuncDef, *syntax.Lambda:
		// Arithmetic in a closure counts too, and its yields do not.
		syntax.Inspect(n, s.surveyArithmetic)
		return false
	}
	return s.surveyArithmetic(n)
}

func (s *scope) surveyArithmetic(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Binary:
		if !listed(n.Op, "& | ^ and or") {
			s.mayOverflow(n.X)
			s.mayOverflow(n.Y)
		}
	case *syntax.AugAssign:
		s.mayOverflow(n.Target)
		s.mayOverflow(n.Value)
	case *syntax.Unary:
		if n.Op == "-" {
			s.mayOverflow(n.X)
		}
	case *syntax.Call:
		if name, ok := n.Func.(*syntax.Name); ok && name.Text == "abs" && len(n.Args) == 1 {
			s.mayOverflow(n.Args[0].Value)
		}
	}
	return true
}

// mayOverflow marks the names of an operand, through the nodes that Cython looks through.
func (s *scope) mayOverflow(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Name:
		if l := s.locals[e.Text]; l != nil {
			l.overflows = true
		}
	case *syntax.Unary:
		if e.Op != "-" {
			s.mayOverflow(e.X)
		}
	case *syntax.Binary:
		if listed(e.Op, "& | ^") {
			s.mayOverflow(e.X)
			s.mayOverflow(e.Y)
		}
	case *syntax.Call:
		// By then min and max have become conditional expressions.
		if name, ok := e.Func.(*syntax.Name); ok && listed(name.Text, "min max") && len(e.Args) > 1 {
			return
		}
		for _, arg := range e.Args {
			if arg.Name.Text != "" || arg.Star != syntax.NoStar {
				return
			}
		}
		for _, arg := range e.Args {
			s.mayOverflow(arg.Value)
		}
	}
}

// spanBindings is the type that spans all that a local is given, None aside. It
// is nil if none of that is settled yet.
func (t *tracer) spanBindings(l *local) (spanned *resolve.Type, hasNone, hasSpecific bool) {
	s := t.frame.scope
	for _, b := range l.bindings {
		if syntax.IsNone(b.value) && !b.each {
			hasNone = true
			continue
		}
		s.unsettled = false
		s.types = map[syntax.Expr]*resolve.Type{}
		given := t.bindingType(b)
		if s.unsettled {
			continue
		}
		l.floats = l.floats || given.Kind == resolve.Float
		l.integers = l.integers || (isCInteger(given) || isBuiltin(given, "int") || given == perhapsInt) && !isNumberLiteral(b.value)
		l.characters = l.characters || t.givesCharacter(b)
		hasSpecific = hasSpecific || given.Kind != resolve.Object && given.Kind != resolve.Builtin
		if spanned == nil {
			spanned = given
		} else {
			l.mixed = l.mixed || spanned != given || given == perhapsC
			spanned = t.spanForInference(spanned, given)
		}
	}
	return spanned, hasNone, hasSpecific
}

func (t *tracer) givesCharacter(b binding) bool {
	if b.each {
		return isBuiltin(t.typeOf(b.value), "str")
	}
	switch value := b.value.(type) {
	case *syntax.Subscript:
		return isBuiltin(t.typeOf(value.X), "str")
	case *syntax.Name:
		other := t.frame.scope.locals[value.Text]
		return other != nil && other.characters
	}
	return false
}

func (t *tracer) inferLocal(l *local) {
	spanned, hasNone, hasSpecific := t.spanBindings(l)
	mode := t.frame.directives.InferTypes
	l.varies = hasSpecific && (spanned == resolve.AnyObject || hasNone) && !l.overflows
	switch {
	case spanned == nil:
		if hasNone {
			l.Type = resolve.AnyObject
		}
		return
	case mode == "False", hasNone && (!spanned.IsPython() || isDoubtful(spanned)) && spanned.Kind != resolve.Unknown:
		spanned = resolve.AnyObject
	case l.characters && l.mixed, mode == "True" && (l.mixed || isDoubtful(spanned)):
		spanned = unknownType
	case spanned.Kind == resolve.Float && l.integers:
		// Whether it becomes a double turns on the release, and on the order of inference.
		spanned = perhapsC
	case mode == "True":
	case isCInteger(spanned) && spanned.Kind != resolve.Bint && l.overflows:
		spanned = t.inferredBuiltin("int")
	case spanned == perhapsInt && l.overflows:
		// No longer a C integer, but perhaps declared a Python one.
		if !l.mixed || !t.has(release.InfersBuiltinResults) {
			spanned = resolve.AnyObject
		}
	case spanned.Kind == resolve.Char && l.overflows:
		spanned = t.inferredBuiltin("str")
	case spanned.Kind == resolve.Float && spanned.Underlying() != doubleType:
		// Releases differ over a C float.
		spanned = perhapsC
	}
	l.Type, l.varies = spanned, (l.varies || l.floats && l.overflows) && spanned == resolve.AnyObject
}

func (t *tracer) bindingType(b binding) *resolve.Type {
	switch {
	case b.captured:
		return perhapsC
	case b.value == nil:
		return resolve.AnyObject
	case b.each:
		return t.loopType(b.value, b.part)
	case b.part > 0:
		return itemType(t.typeOf(b.value), b.part-1)
	}
	return t.typeOf(b.value)
}

// inferredBuiltin is a builtin type that only later releases infer.
func (t *tracer) inferredBuiltin(name string) *resolve.Type {
	if t.has(release.InfersBuiltinResults) {
		return t.builtinType(name)
	}
	return resolve.AnyObject
}

// spanForInference is the type of a local that is given values of both types.
func (t *tracer) spanForInference(a, b *resolve.Type) *resolve.Type {
	switch {
	case a == b:
		if isBuiltin(a, "float") || a.Kind == resolve.Float && a.Bits == 32 {
			return doubleType
		}
		return a
	case a.Kind == resolve.Unknown || b.Kind == resolve.Unknown:
		return unknownType
	case a == resolve.AnyObject || b == resolve.AnyObject || a.Kind == resolve.Bint || b.Kind == resolve.Bint:
		return resolve.AnyObject
	case isDoubtful(a) || isDoubtful(b):
		switch {
		case a == perhapsC || b == perhapsC || a.Kind == resolve.Float || b.Kind == resolve.Float:
			return perhapsC
		case isBuiltin(a, "float") || isBuiltin(b, "float"):
			return perhapsC
		case isCInteger(a) || isCInteger(b) || isBuiltin(a, "int") || isBuiltin(b, "int"):
			return perhapsInt
		}
		return resolve.AnyObject
	case isCNumber(a) && isCNumber(b):
		if a.Kind == resolve.Enum || b.Kind == resolve.Enum {
			return perhapsC
		}
		if wide := widest(a, b); wide.Kind != resolve.Float {
			return wide
		}
		return doubleType
	case a.Kind == resolve.Extension && b.Kind == resolve.Extension:
		return commonBase(a, b)
	case isBuiltin(a, "float") && isCNumber(b), isBuiltin(b, "float") && isCNumber(a):
		return doubleType
	case t.has(release.InfersBuiltinResults) && builtinArithmetic(a, b) != nil:
		return builtinArithmetic(a, b)
	case a.IsPython() || b.IsPython():
		return resolve.AnyObject
	}
	return unknownType
}

func commonBase(a, b *resolve.Type) *resolve.Type {
	for c := a.Class; c != nil; c = c.Parent() {
		if b.Class.Extends(c) {
			return c.Type
		}
	}
	return resolve.AnyObject
}
