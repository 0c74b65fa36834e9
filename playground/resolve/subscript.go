package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// A typeArgument is one item inside a type's brackets.
type typeArgument struct {
	reading
	typ            *Type
	span           syntax.Span
	none, ellipsis bool
	// explicitC is set for a type spelled as C's, which never falls back to a Python type.
	explicitC bool
}

func (s *scope) readSubscript(e *syntax.Subscript, inC bool) reading {
	items := []syntax.Expr{e.Index}
	tuple, several := e.Index.(*syntax.Tuple)
	if several {
		items = tuple.Items
	}
	if qualifier := s.cythonName(e.X); s.module.Release.Has(release.TypeQualifiers) {
		switch qualifier {
		case "pointer", "const", "volatile", "restrict":
			return s.readQualified(qualifier, e, inC)
		}
	}
	base := s.readType(e.X, inC)
	t, modern := base.typ, s.module.Release.Has(release.TypingModule)
	slices := slicesOf(items)
	switch {
	case t == nil:
		return base
	case t.Kind == Unknown:
		return base
	case !modern && t.IsPython():
		return reading{why: ReleaseIgnores}
	case t.Kind == CppClass:
		instance := *t
		for _, item := range items {
			if arg := s.readType(item, inC).typ; arg != nil {
				instance.Items = append(instance.Items, arg)
				if arg.IsPython() && arg.Assumed == nil {
					s.fail(s.typeStage(), item.Range(), "Python object type "+quoted(arg.String())+" cannot be used as a template argument")
				}
			}
		}
		return typed(around(&instance, instance.Items...))
	case slices != nil:
		items, _ := e.X.(*syntax.Subscript)
		return typed(memoryviewOf(t, items != nil && s.cythonName(items.X) == "const", axesOf(slices)))
	case isModifier(t) || isContainer(t):
		return s.specialise(t, s.typeArguments(items, inC))
	case several && t.Assumed == nil:
		s.fail(s.typeStage(), e.Span, "Compiler crash in AnalyseDeclarationsTransform")
	case !t.IsPython():
		return typed(arrayOf(t, s.constant(e.Index)))
	}
	return typed(nil)
}

func (s *scope) readQualified(qualifier string, e *syntax.Subscript, inC bool) reading {
	t := s.readType(e.Index, inC).typ
	switch {
	case t == nil:
		s.fail(s.typeStage(), e.X.Range(), "invalid use of "+quoted(qualifier)+", argument is not a type")
	case qualifier == "pointer":
		t = pointerTo(t)
	case qualifier == "const":
		t = constOf(t)
	}
	return typed(t)
}

// slicesOf returns the items if all are slices, and otherwise nil.
func slicesOf(items []syntax.Expr) []*syntax.Slice {
	var slices []*syntax.Slice
	for _, item := range items {
		slice, ok := item.(*syntax.Slice)
		if !ok {
			return nil
		}
		slices = append(slices, slice)
	}
	return slices
}

func (s *scope) typeArguments(items []syntax.Expr, inC bool) []typeArgument {
	args := make([]typeArgument, len(items))
	// Cython asks this of the last argument only, for all of them.
	explicitC := len(items) > 0 && s.cythonName(items[len(items)-1]) != ""
	for i, item := range items {
		r := s.readType(item, inC)
		if _, isQuoted := item.(*syntax.String); isQuoted && r.typ != nil && (r.typ.isUnmodelled() || r.typ.Kind == Buffer) {
			s.doubt(item.Range(), "this quoted type inside another")
		}
		args[i] = typeArgument{reading: r, typ: r.typ, span: item.Range(), explicitC: explicitC}
		if c, ok := item.(*syntax.Const); ok {
			args[i].none, args[i].ellipsis = c.Kind == syntax.None, c.Kind == syntax.Ellipsis
		}
	}
	return args
}

// specialise applies arguments to a modifier or a builtin container.
func (s *scope) specialise(base *Type, written []typeArgument) reading {
	r := s.module.Release
	args, hasNone := make([]typeArgument, 0, len(written)), false
	for _, arg := range written {
		hasNone = hasNone || arg.none
		if !arg.none || !r.Has(release.UnionWithNone) {
			args = append(args, arg)
		}
	}
	if !isModifier(base) {
		return typed(s.containerOf(base, args))
	}
	optional := base == optionalModifier || base == unionModifier && hasNone
	for i, arg := range args {
		if arg.typ != nil && (optional || base == classVarModifier && pythonEquivalent(arg.typ) != nil) {
			args[i].typ = s.nullable(arg, base.Name+"[...]")
		}
	}
	switch {
	case len(args) != 1 && base == unionModifier:
		return reading{why: WideUnion}
	case len(args) != 1:
		s.fail(s.typeStage(), syntax.Span{Start: written[0].span.Start, End: written[len(written)-1].span.End}, "'object' takes exactly one template argument.")
		return typed(nil)
	case args[0].typ == nil:
		return reading{why: max(args[0].why, Undeclared), cause: args[0].cause}
	}
	inner := args[0]
	return reading{
		typ: inner.typ.Underlying(), optional: optional || inner.optional,
		classVar: base == classVarModifier || inner.classVar, initVar: base == initVarModifier || inner.initVar,
	}
}

// nullable is the type that holds both None and the argument's type.
func (s *scope) nullable(arg typeArgument, modifier string) *Type {
	t := arg.typ
	if t.CanBeNone() || t.Kind == Unknown {
		return t
	}
	if pythonEquivalent(t) != nil && !arg.explicitC {
		return nullableEquivalent(t, s.module.Release)
	}
	s.fail(s.typeStage(), arg.span, modifier+" cannot be applied to type "+t.String())
	return &Type{Kind: Unknown, Name: t.Name, invalid: true}
}

// nullableEquivalent is for a C type that has a Python equivalent.
func nullableEquivalent(t *Type, r release.Release) *Type {
	if t.Kind == Bint && !r.Has(release.NullableBint) {
		return AnyObject
	}
	return pythonEquivalent(t)
}

// containerOf is list[T] and the like. A tuple of C types only is a C tuple.
func (s *scope) containerOf(base *Type, args []typeArgument) *Type {
	uniform := base.Name == "tuple" && len(args) == 2 && args[1].ellipsis
	if uniform {
		args = args[:1]
	}
	items, allC := make([]*Type, len(args)), !uniform
	for i, arg := range args {
		if arg.typ == nil {
			return base
		}
		items[i], allC = arg.typ, allC && !arg.typ.IsPython()
	}
	wanted := 1
	switch base.Name {
	case "tuple":
		if wanted = max(1, len(items)); allC && len(items) > 0 {
			return tupleOf(items)
		}
	case "dict", "frozendict":
		wanted = 2
	}
	if len(items) != wanted || !s.module.Release.Has(release.ItemTypes) {
		return base
	}
	t := around(&Type{Kind: Builtin, Name: base.Name, Items: items, Uniform: uniform}, items...)
	if t == tooDeep {
		return base
	}
	// The check at the boundary does not depend on the items.
	t.Assumed = nil
	return t
}
