package resolve

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// CType resolves a type in C syntax, as in a cast. It is never nil.
func (m *Module) CType(file *syntax.File, t *syntax.CType) *Type { return m.topScope(file).cType(t) }

// cType resolves a type in C syntax. One that names no type is an error, and Unknown.
func (s *scope) cType(t *syntax.CType) *Type {
	if t == nil {
		return AnyObject
	}
	resolved := s.unqualified(t)
	if t.Const {
		return constOf(resolved)
	}
	return resolved
}

func (s *scope) unqualified(t *syntax.CType) *Type {
	switch t.Kind {
	case syntax.Named:
		return s.namedCType(t)
	case syntax.Pointer:
		return pointerTo(s.cType(t.Elem))
	case syntax.Reference:
		return s.cType(t.Elem)
	case syntax.Array:
		return arrayOf(s.cType(t.Elem), s.constant(t.Size))
	case syntax.Memoryview:
		return memoryviewOf(s.cType(t.Elem), t.Elem != nil && t.Elem.Const, axesOf(t.Axes))
	case syntax.CTuple:
		items := make([]*Type, len(t.Items))
		for i, item := range t.Items {
			if items[i] = s.cType(item); items[i].IsPython() && items[i].Assumed == nil {
				s.fail(s.typeStage(), item.Span, "Tuple types can't (yet) contain Python objects.")
			}
		}
		return tupleOf(items)
	case syntax.Function:
		return &Type{Kind: Void, Name: "function"}
	default:
		return &Type{Kind: Unknown, Name: s.file.Text(t.Span)}
	}
}

func arrayOf(elem *Type, length constant) *Type {
	return around(&Type{Kind: Array, Name: elem.Name + "[]", Elem: elem, Length: int(max(0, min(length.number, 1<<30)))}, elem)
}

func axesOf(slices []*syntax.Slice) []Axis {
	axes := make([]Axis, len(slices))
	for i, slice := range slices {
		if number, ok := slice.Step.(*syntax.Number); ok && number.Text == "1" {
			axes[i] = Contiguous
		} else if slice.Step != nil || slice.Low != nil || slice.High != nil {
			axes[i] = OtherAxis
		}
	}
	return axes
}

func (s *scope) namedCType(t *syntax.CType) *Type {
	base := s.findCType(t)
	if base == nil {
		base = s.unboundCType(t)
	}
	if t.Complex {
		if complexType := BasicType(base.Underlying().Name + " complex"); complexType != nil {
			return complexType
		}
		return unmodelled(s.file.Text(t.Span))
	}
	if base == pythonType("complex") {
		return BasicType("double complex")
	}
	if t.Args == nil {
		return base
	}
	switch {
	case base.Kind == Unknown:
		return base
	case base.Kind == CppClass:
		instance := *base
		for _, arg := range t.Args {
			if arg.Type != nil {
				instance.Items = append(instance.Items, s.quietly().cType(arg.Type))
			}
		}
		return around(&instance, instance.Items...)
	case isModifier(base) || isContainer(base) && s.module.Release.Has(release.TypingModule):
		return s.subscriptedCType(base, t)
	case base.IsPython():
		return s.bufferOf(base, t.Args)
	}
	return arrayOf(base, constant{})
}

func (s *scope) quietly() *scope {
	inner := *s
	inner.muted = true
	return &inner
}

// findCType looks a type's name up, or returns nil. A class's own names do not hide types here.
func (s *scope) findCType(t *syntax.CType) *Type {
	if t.Basic || t.Complex && t.Name == "double" || t.Name == "object" {
		if basic := BasicType(t.Name); basic != nil {
			return basic
		}
		if t.Name == "object" {
			return AnyObject
		}
		return unmodelled(t.Name)
	}
	first, rest, dotted := strings.Cut(t.Name, ".")
	symbol := s.global(first, t.Span)
	if symbol == nil {
		if dotted {
			return nil
		}
		return s.module.BuiltinType(first)
	}
	if symbol.Kind == SymImport {
		path := symbol.Path
		if dotted {
			path += "." + rest
		}
		return s.importedType(symbol, path)
	}
	for name := range strings.SplitSeq(rest, ".") {
		if symbol == nil || !dotted {
			break
		}
		owner := symbol
		if symbol = s.member(owner, name); symbol == nil && (owner.Kind == SymType || owner.Module != nil && owner.Module.library && !isFullyModelled(owner.Path, name)) {
			return unmodelled(t.Name)
		}
	}
	return s.typeOfSymbol(symbol, t.Span)
}

// unboundCType deals with a type's name that nothing declares.
func (s *scope) unboundCType(t *syntax.CType) *Type {
	if s.template {
		return &Type{Kind: Unknown, Name: t.Name}
	}
	if assumed := s.assumeUnbound(t.Name, t.Span, true); assumed != nil {
		return assumed
	}
	if len(s.module.starLibraries) > 0 || t.Name == "Py_buffer" || t.Name == "Py_complex" || s.module.build.incomplete() {
		return unmodelled(t.Name)
	}
	_, name := SplitPath(t.Name)
	s.fail(s.typeStage(), t.Span, quoted(name)+" is not a type identifier")
	return &Type{Kind: Unknown, Name: t.Name, invalid: true}
}

// incomplete reports whether a syntax error may have hidden a declaration.
func (b *build) incomplete() bool {
	for ; b.checked < len(b.read); b.checked++ {
		b.damaged = b.damaged || len(b.read[b.checked].Errors) > 0
	}
	return b.damaged
}

func (s *scope) typeStage() stage {
	if s.function != nil {
		return declaringLocals
	}
	return declaring
}

// typeOfSymbol is the type that a symbol names, or nil.
func (s *scope) typeOfSymbol(symbol *Symbol, at syntax.Span) *Type {
	switch {
	case symbol == nil:
		return nil
	case symbol.Kind == SymClass || symbol.Kind == SymType:
		return symbol.Type
	case symbol.Kind == SymUnseen:
		return s.assumeType(symbol, at)
	case symbol.Kind == SymImport:
		return s.importedType(symbol, symbol.Path)
	}
	return nil
}

func (s *scope) subscriptedCType(base *Type, t *syntax.CType) *Type {
	args := make([]typeArgument, len(t.Args))
	for i, arg := range t.Args {
		args[i].span = arg.Span
		// Cython reads an argument as C only if it starts like a C type.
		if arg.Type != nil && startsLikeCType(arg.Type) {
			args[i].typ, args[i].explicitC = s.cType(arg.Type), true
		} else if arg.Type != nil {
			args[i].typ = s.findCType(arg.Type)
		}
	}
	if result := s.specialise(base, args).typ; result != nil {
		return result
	}
	return AnyObject
}

// startsLikeCType is the test by which Cython's parser tells a type from an expression.
func startsLikeCType(t *syntax.CType) bool {
	switch t.Kind {
	case syntax.Named:
		return t.Basic && t.Name != "object" || t.Const || len(t.Args) > 0 && t.Args[0].Type != nil && startsLikeCType(t.Args[0].Type)
	case syntax.Memoryview, syntax.Array:
		return t.Elem != nil && startsLikeCType(t.Elem)
	default:
		return t.Kind == syntax.Pointer
	}
}

func (s *scope) bufferOf(base *Type, args []syntax.TypeArg) *Type {
	t := &Type{Kind: Buffer, Name: base.Name, Class: base.Class, Mode: "full", Assumed: base.Assumed}
	if base.Class != nil && base.Class.Home == "numpy" {
		t.Mode = "strided"
	}
	dimensions := int64(1)
	options := [...]string{"dtype", "ndim", "mode", "negative_indices", "cast"}
	for i, arg := range args {
		option := arg.Name.Text
		if option == "" && i < len(options) {
			option = options[i]
		}
		value := s.constant(arg.Value)
		switch option {
		case "dtype":
			if arg.Type != nil {
				t.Elem = s.cType(arg.Type)
			}
		case "ndim":
			dimensions = value.number
		case "mode":
			t.Mode = value.text
		case "cast":
			t.Cast = value.truth()
		}
	}
	if t.Elem == nil || dimensions < 1 || dimensions > 64 || base.Kind == Builtin {
		return unmodelled(base.Name + "[...]")
	}
	t.Axes = make([]Axis, dimensions)
	return around(t, t.Elem)
}
