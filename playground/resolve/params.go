package resolve

import (
	"cmp"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

func (s *scope) declareParams(f *Func, decorated []syntax.Arg) {
	nodes := f.Node.Params
	params := make([]Param, len(nodes))
	f.Params = make([]*Param, len(nodes))
	for i, node := range nodes {
		p := &params[i]
		f.Params[i] = p
		p.Var, p.Func, p.Node = s.untyped(node.Name), f, node
		p.Annotation, p.Default, p.Optional = node.Annotation, node.Default, node.Default != nil || node.Optional
		p.Kind = paramKind(node)
		p.Self = i == 0 && node.Star == syntax.NoStar && f.Role != Function && f.Role != StaticMethod
		if node.Name.Text == "" {
			p.Loc = s.loc(node.Span)
		}
		if node.Star == syntax.NoStar {
			s.typeParam(p, i, decorated)
		} else if p.AcceptsNone = true; node.Annotation != nil {
			p.Reason, p.Cause = PlaceIgnores, s.loc(node.Annotation.Range())
		}
		s.evaluate(node.Default)
		if f.Node.Body != nil || f.Kind == Def {
			s.evaluateAnnotation(f, &p.Var)
		}
	}
}

func paramKind(node *syntax.Param) ParamKind {
	switch {
	case node.Star == syntax.SingleStar:
		return StarArgs
	case node.Star == syntax.DoubleStar:
		return StarStarArgs
	case node.Kind == syntax.PositionalOnly:
		return PositionalOnly
	case node.Kind == syntax.KeywordOnly:
		return KeywordOnly
	}
	return Ordinary
}

// typeParam gives a parameter its type: the written one, then that of
// @cython.locals or else the annotation's, then the .pxd's.
func (s *scope) typeParam(p *Param, index int, decorated []syntax.Arg) {
	f, node := p.Func, p.Node
	s.useCType(&p.Var, node.Type)
	isDeclaration := f.Node.Body == nil && f.Node.Kind != syntax.Def && !s.isPastedHeader(f.Node)
	if node.MaybeType && isDeclaration && !p.Self {
		if t := s.quietly().findCType(&syntax.CType{Span: node.Name.Span, Name: node.Name.Text}); t != nil {
			p.Type, p.Reason = t, FromCType
		}
	}
	if p.Type.Kind == Array {
		p.Type = pointerTo(p.Type.Elem)
	}
	p.inSignature = p.Type
	notNone, orNone := node.None == syntax.NotNone, node.None == syntax.OrNone
	second := p.Var
	if written := keyword(decorated, p.Name); written != nil {
		second = *s.typedBy(node.Name, written, "Not a type")
		p.inSignature = second.Type
	} else if node.Annotation != nil && (isDeclaration || node.Type != nil && f.Kind == Cdef) {
		second.Type, second.Reason, second.Cause = AnyObject, PlaceIgnores, s.loc(node.Annotation.Range())
	} else if node.Annotation != nil {
		second.Type = AnyObject
		if r := s.useAnnotation(&second, node.Default); r.typ != nil && s.module.Release.Has(release.TypingModule) {
			notNone, orNone = noneByAnnotation(&second, r, s.module.Release, notNone, orNone)
			p.HintExcludesNone = notNone
		}
		if node.Type == nil {
			p.inSignature = second.Type
		}
	}
	if written := node.Type; f.Kind != Def && written != nil && node.Annotation != nil && s.directives.AnnotationTyping &&
		(written.Const || written.Args != nil || written.Kind == syntax.CTuple || written.Kind == syntax.Pointer && written.Elem.Const) &&
		s.quietly().annotation(node.Annotation, nil).typ != nil {
		// In a C function the annotation replaces part of a type that has no plain name.
		p.Type, second.Type = unmodelled(p.Type.Name), unmodelled(p.Type.Name)
		p.inSignature = p.Type
	}
	s.mergeTypes(p, &second)
	if p.Type.Kind == Array {
		p.Type = pointerTo(p.Type.Elem)
	}
	if declared := f.Declared; declared != nil && f.Node.Kind == syntax.Def && p.Type == AnyObject && index < len(declared.Params) {
		if from := declared.Params[index]; from.Type != AnyObject {
			p.Type, p.inSignature, p.Reason, p.Cause = from.Type, from.Type, FromPxd, from.Cause
		}
	}
	if p.Self && s.inCClass() {
		p.Type, p.Reason = s.class.Type, FromCType
		if f.Role == ClassMethod {
			p.Type = pythonType("type")
		}
		p.AcceptsNone = false
		return
	}
	s.decideNone(p, notNone, orNone)
	s.checkDefault(&p.Var)
}

func keyword(args []syntax.Arg, name string) syntax.Expr {
	for _, arg := range args {
		if arg.Name.Text == name {
			return arg.Value
		}
	}
	return nil
}

// noneByAnnotation applies the rule that an annotation refuses None unless it asks for it.
func noneByAnnotation(v *Var, r reading, on release.Release, notNone, orNone bool) (bool, bool) {
	t := r.typ
	canBeNone := t.CanBeNone() || t.Kind == Unknown
	switch {
	case r.optional:
		return notNone, orNone || canBeNone
	case t.Kind == Object && !isModifier(t):
		return notNone, true
	case syntax.IsNone(v.Default) && canBeNone:
		return notNone, true
	case syntax.IsNone(v.Default) && pythonEquivalent(t) != nil:
		v.Type = nullableEquivalent(t, on)
		return notNone, true
	}
	return notNone || !orNone && canBeNone, orNone
}

// mergeTypes lets a second declaration type a parameter, if it agrees with the written type.
func (s *scope) mergeTypes(p *Param, second *Var) {
	switch {
	case p.Type == AnyObject:
		if second.Type != AnyObject || p.Node.Annotation != nil {
			p.Type, p.Reason, p.Cause, p.Ignored = second.Type, second.Reason, second.Cause, second.Ignored
		}
	case second.Type == AnyObject:
		if second.Reason == NotAType && s.quietly().annotation(p.Annotation, nil).typ == AnyObject {
			s.fail(declaring, p.Node.Span, "Signature does not agree with previous declaration")
		}
	case p.Type.Kind == Memoryview && second.Type.Kind == Memoryview && p.Type.ReadOnly != second.Type.ReadOnly:
		s.doubt(p.Node.Span, "a memoryview that is declared both with and without `const`")
	case !mayBeSame(p.Type, second.Type) || second.Type.Kind != Unknown && p.Type.Kind != Unknown && p.Type.Fused() != second.Type.Fused():
		s.fail(declaring, p.Node.Span, "Signature does not agree with previous declaration")
	case second.Type.Kind != Unknown && second.Type.Assumed == nil:
		a, b := cmp.Or(p.Type.Elem, p.Type), cmp.Or(second.Type.Elem, second.Type)
		if a.Kind == Int && a.Name != b.Name && (a.Library || b.Library) {
			s.doubt(p.Node.Span, "two names for one integer type")
		}
		p.Type = second.Type
	case p.Type.Kind != Unknown && second.Type.isUnmodelled():
		if _, isQuoted := p.Annotation.(*syntax.String); isQuoted {
			s.doubt(p.Node.Span, "this quoted annotation beside a C type")
		}
	}
	// On 0.29 `int` is read as a type, object, which a written type contradicts.
	if name, ok := p.Annotation.(*syntax.Name); ok && second.Reason == ReleaseIgnores && p.Node.Type != nil && p.Type != AnyObject && (name.Text == "int" || name.Text == "long") {
		s.fail(declaring, p.Node.Span, "Signature does not agree with previous declaration")
	}
}

func (s *scope) decideNone(p *Param, notNone, orNone bool) {
	t, node := p.Type, p.Node
	if node.None != syntax.NoClause && p.Func.Node.Kind != syntax.Def {
		s.fail(parsing, node.NoneSpan, quoted(noneClause(node))+" only allowed in Python functions")
	}
	switch {
	case p.Func.Kind == Cdef || orNone:
		p.AcceptsNone = true
	case refusesNone(t):
		p.AcceptsNone = true
	case notNone:
		if syntax.IsNone(p.Default) && t.Kind == Fused {
			s.doubt(node.Span, "a fused parameter that both refuses None and defaults to it")
		}
		if syntax.IsNone(p.Default) && s.module.Release.Has(release.StrictRedeclaration) {
			s.fail(declaring, node.Span, "Parameter "+quoted(p.Name)+" is declared 'not None' but has a default value of None")
		}
	default:
		p.AcceptsNone = t.Kind == Object || syntax.IsNone(p.Default) || s.directives.AllowNone
	}
	if node.None != syntax.NoClause && !t.CanBeNone() && t.Kind != Unknown {
		s.fail(declaring, node.Span, "Only Python type arguments can have "+quoted(noneClause(node)))
	}
}

func noneClause(node *syntax.Param) string {
	if node.None == syntax.NotNone {
		return "not None"
	}
	return "or None"
}
