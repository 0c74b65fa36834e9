package resolve

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

func (s *scope) declareFunc(node *syntax.FuncDef) {
	if node.Name.Text == "" {
		return
	}
	f := s.newFunc(node)
	inner, d := s.readFuncDecorators(f)
	property := s.readRole(f, d.others)
	if property != nil && s.inCClass() && property.Get != nil && f.Role != Getter {
		// A cdef class's setter joins the getter's definition, and its directives.
		inner = s.under(property.Get.Directives)
	}
	inner.defineFunc(f, d)
	if property != nil {
		property.attach(f)
	}
	if property == nil || !s.inCClass() && f.Role == Getter {
		s.bindFunc(f)
	}
}

func (s *scope) newFunc(node *syntax.FuncDef) *Func {
	f := &Func{
		Name: node.Name.Text, Loc: s.loc(node.Name.Span), Node: node, Module: s.module, Class: s.class,
		Condition: s.condition, Dormant: s.dormant, Assumed: s.assumed, Damaged: node.BadHeader,
	}
	if s.class != nil {
		f.Role = Method
	}
	switch node.Kind {
	case syntax.Cpdef:
		f.Kind = Cpdef
	case syntax.Cdef, syntax.Ctypedef:
		f.Kind = Cdef
	default:
	}
	return f
}

// under is the scope with other directives.
func (s *scope) under(directives Directives) *scope {
	if directives == s.directives {
		return s
	}
	inner := *s
	inner.directives = directives
	return &inner
}

// readFuncDecorators settles how f is compiled, and returns the scope of its signature.
func (s *scope) readFuncDecorators(f *Func) (*scope, decoration) {
	node := f.Node
	d := s.decorate(node.Decorators, inFunction)
	if old := s.table()[f.Name]; old != nil && old.Kind == SymFunc && old.Func.Loc.File != s.file && old.Func.Node.Body == nil && !old.CImported {
		if node.Kind != syntax.Def || s.file.Python {
			f.Declared, f.Kind = old.Func, max(f.Kind, Cpdef)
			if node.Kind == syntax.Def {
				f.Kind = old.Func.Kind
			}
		}
	}
	if f.Kind == Def {
		switch d.compileAs {
		case "ccall":
			f.Kind = Cpdef
		case "cfunc":
			f.Kind = Cdef
		}
	}
	switch pythonClass := s.class != nil && s.class.Type == nil; {
	case f.Kind == Def && d.cOnly != "":
		s.fail(adjusting, node.Header, "Python functions cannot be declared "+quoted(d.cOnly))
	case f.Kind == Def || node.Kind != syntax.Def:
	case pythonClass && f.Kind == Cdef:
		s.fail(adjusting, node.Header, "cfunc directive is not allowed here")
	case pythonClass:
		s.fail(declaring, node.Header, "Compiler crash in AnalyseDeclarationsTransform")
	}
	return s.under(d.directives), d
}

// readRole reads the ordinary decorators, and returns the property that f belongs to, if any.
func (s *scope) readRole(f *Func, decorators []syntax.Decorator) *Property {
	var property *Property
	for _, decorator := range decorators {
		path, _ := s.pathOf(decorator.X)
		accessor, _ := decorator.X.(*syntax.Attribute)
		switch {
		case s.class != nil && path == "builtins.staticmethod":
			f.Role = StaticMethod
		case s.class != nil && path == "builtins.classmethod":
			f.Role = ClassMethod
		case s.class != nil && path == "builtins.property":
			f.Role, property = Getter, s.property(f.Name)
		case accessor != nil && s.accessorRole(accessor) != Function:
			owner := accessor.X.(*syntax.Name).Text
			if owner != f.Name && s.inCClass() {
				s.fail(decorating, decorator.Span, "Mismatching property names, expected "+quoted(owner)+", got "+quoted(f.Name))
			}
			f.Role, property = s.accessorRole(accessor), s.property(f.Name)
		case path == "typing.overload" || path == "typing_extensions.overload":
			f.Overload = true
			s.evaluate(decorator.X)
		case leavesFunctionAlone(path):
			s.evaluate(decorator.X)
		default:
			f.Wrappers = append(f.Wrappers, decorator.X)
			s.evaluate(decorator.X)
		}
	}
	switch last := len(decorators) - 1; {
	case last < 0 || f.Node.Visibility == syntax.Extern:
	case f.Kind != Def && (last > 0 || f.Role != StaticMethod):
		s.refuseDecorators(decorators[0].Span, false)
	case f.Kind == Cpdef:
		s.fail(declaring, f.Node.Header, "static cpdef methods not yet supported")
	case property != nil && last > 0 && s.inCClass():
		s.fail(decorating, decorators[last].Span, "Property methods with additional decorators are not supported")
	}
	if f.Role == Method {
		switch {
		case f.Name == "__new__" && !s.inCClass():
			f.Role = StaticMethod
		case f.Name == "__init_subclass__" || f.Name == "__class_getitem__":
			f.Role = ClassMethod
		}
	}
	return property
}

func leavesFunctionAlone(path string) bool {
	switch strings.Replace(path, "typing_extensions.", "typing.", 1) {
	case "typing.final", "typing.override", "typing.no_type_check", "abc.abstractmethod":
		return true
	}
	return false
}

// accessorRole is the role that `@name.setter` gives, or Function if name is no property.
func (s *scope) accessorRole(decorator *syntax.Attribute) Role {
	if owner, ok := decorator.X.(*syntax.Name); ok && s.class != nil && (s.class.properties[owner.Text] != nil || s.dormant) {
		switch decorator.Name.Text {
		case "getter":
			return Getter
		case "setter":
			return Setter
		case "deleter":
			return Deleter
		}
	}
	return Function
}

func (s *scope) property(name string) *Property {
	c := s.class
	if s.dormant && !c.Dormant {
		return &Property{Name: name}
	}
	if c.properties[name] == nil {
		if c.properties == nil {
			c.properties = map[string]*Property{}
		}
		c.properties[name] = &Property{Name: name}
		c.Properties = append(c.Properties, c.properties[name])
	}
	return c.properties[name]
}

func (p *Property) attach(f *Func) {
	slot := &p.Get
	switch f.Role {
	case Setter:
		slot = &p.Set
	case Deleter:
		slot = &p.Del
	default:
	}
	if *slot != nil {
		(*slot).superseded = true
	}
	*slot = f
}

func (s *scope) declareOldProperty(block *syntax.Property) {
	if s.class == nil {
		return
	}
	property := s.property(block.Name.Text)
	for _, stmt := range block.Body {
		node, ok := stmt.(*syntax.FuncDef)
		if !ok {
			continue
		}
		f := s.newFunc(node)
		switch f.Name = block.Name.Text; node.Name.Text {
		case "__get__":
			f.Role = Getter
		case "__set__":
			f.Role = Setter
		case "__del__":
			f.Role = Deleter
		default:
			continue
		}
		d := s.decorate(node.Decorators, inFunction)
		s.under(d.directives).defineFunc(f, d)
		property.attach(f)
	}
}

// defineFunc resolves the signature.
func (s *scope) defineFunc(f *Func, d decoration) {
	node := f.Node
	f.Directives, f.BodyDirectives = s.directives, s.directives
	if f.Damaged || len(node.TypeParams) > 0 {
		inner := *s
		inner.muted, inner.template = f.Damaged, true
		s = &inner
	}
	if s.inCClass() && f.Kind == Def {
		f.Special = f.Role >= Getter || slotArity(f.Name, s.module.Release) != ""
	}
	s.declareParams(f, d.locals)
	s.declareReturn(f, d.returns)
	s.checkSignature(f)
	if node.Body != nil || node.Kind == syntax.Def || s.isPastedHeader(node) {
		if !s.inPxd || s.file == s.module.File {
			s.module.Funcs = append(s.module.Funcs, f)
		}
		s.later.bodies = append(s.later.bodies, pendingBody{s, f, d.locals})
	}
}

// isPastedHeader reports whether a C function's first line was pasted without its body.
func (s *scope) isPastedHeader(node *syntax.FuncDef) bool {
	return s.module.Project.Fragment && !s.inPxd && node.Visibility != syntax.Extern && strings.HasSuffix(s.file.Text(node.Header), ":")
}

func (s *scope) declareReturn(f *Func, decorated syntax.Expr) {
	node, v := f.Node, &f.Returns
	*v = s.untyped(syntax.Ident{Span: node.Name.Span, Text: "return"})
	s.useCType(v, node.ReturnType)
	v.Annotation = node.Returns
	switch {
	case node.Kind != syntax.Def:
	case f.Declared != nil:
		v.Type, v.Reason, v.Cause = f.Declared.Returns.Type, FromPxd, f.Declared.Returns.Cause
	case decorated != nil && f.Kind != Def:
		declared := s.typedBy(node.Name, decorated, "Not a type")
		v.Type, v.Reason, v.Cause = declared.Type, declared.Reason, declared.Cause
	case node.Returns == nil:
	case f.Kind != Def:
		s.declareCReturn(v)
	case f.Special:
		v.Reason, v.Cause = PlaceIgnores, s.loc(node.Returns.Range())
	default:
		s.useAnnotation(v, nil)
		s.evaluateAnnotation(f, v)
		if v.Reason == FromAnnotation && !v.Type.IsPython() && v.Type.Kind != Unknown {
			v.Type, v.Reason = AnyObject, PlaceIgnores
		}
	}
	if isModifier(v.Type) {
		v.Type, v.Reason = AnyObject, NotAType
	} else if v.Type.Kind == Buffer && v.Type.Class != nil {
		// No buffer is taken from a result.
		v.Type = v.Type.Class.Type
	} else if v.Type.Kind == Buffer {
		v.Type = AnyObject
	}
}

// declareCReturn reads the return annotation of @cython.cfunc or @cython.ccall.
func (s *scope) declareCReturn(v *Var) {
	r := s.useAnnotation(v, nil)
	if v.Reason == DirectiveOff {
		return
	}
	if !s.module.Release.Has(release.TypingModule) {
		if r = s.readType(v.Annotation, true); r.typ != nil {
			v.Type, v.Reason = r.typ, FromAnnotation
		}
		if r.typ != nil && r.typ.IsPython() {
			s.fail(declaring, v.Annotation.Range(), noExceptionClause)
		}
	}
	if r.typ == nil && !s.module.Release.Has(release.LenientCReturn) {
		s.fail(declaring, v.Annotation.Range(), "Not a type")
	}
}

func (s *scope) bindFunc(f *Func) {
	if f.Declared != nil {
		f.Declared.definition = f
	}
	old := s.table()[f.Name]
	if old != nil && old.Kind == SymFunc && old.Func.Node != nil && old.Func.Node.Body == nil && old.Func.Kind != Def {
		old.Func.definition = f
	} else if old != nil && old.Kind == SymFunc && !s.conditional && !old.CImported {
		old.Func.superseded = true
	}
	if old != nil && old.Type != nil && s.class == nil {
		if old.Kind == SymClass && f.Kind == Def && !old.CImported {
			s.fail(declaring, f.Loc.Span, quoted(f.Name)+" already declared")
		}
		return
	}
	s.bind(&Symbol{Kind: SymFunc, Name: f.Name, Loc: f.Loc, Func: f})
}
