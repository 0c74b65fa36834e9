package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// startDataclass reads the decorator's options, which the body's declarations need.
func (s *scope) startDataclass(c *Class, decorator syntax.Expr) {
	d := &Dataclass{}
	c.Dataclass = d
	_, args, _ := callee(decorator)
	for _, arg := range args {
		name, value := arg.Name.Text, s.constant(arg.Value)
		switch name {
		case "init":
			c.skipsInit = !value.truth()
		case "frozen":
			d.Frozen = value.truth()
		case "kw_only":
			d.KwOnly = value.truth()
		case "repr", "eq", "order", "unsafe_hash":
		default:
			if c.Type != nil && name == "" {
				s.fail(declaringLocals, arg.Span, "cython.dataclasses.dataclass takes no positional arguments")
			} else if c.Type != nil && (name != "match_args" || !s.module.Release.Has(release.DataclassMatchArgs)) {
				s.fail(declaringLocals, arg.Span, "cython.dataclasses.dataclass() got an unexpected keyword argument "+quoted(name))
			}
		}
		if _, literal := arg.Value.(*syntax.Const); !literal && c.Type != nil {
			s.fail(declaringLocals, arg.Span, "Arguments passed to cython.dataclasses.dataclass must be True or False")
		}
		d.Unseen = d.Unseen || !value.known
	}
}

// addPythonField adds an annotated name of an ordinary dataclass, which checks nothing.
func (s *scope) addPythonField(v *Var) {
	c := s.class
	outer := v.Annotation
	if text, ok := outer.(*syntax.String); ok {
		outer = s.file.ParseQuoted(text)
	}
	if subscript, ok := outer.(*syntax.Subscript); ok {
		outer = subscript.X
	}
	switch path, _ := s.pathOf(outer); path {
	case "typing.ClassVar":
	case "dataclasses.KW_ONLY":
		c.keywordsOnly = true
	default:
		v.Owner, v.Reason, v.Cause = c, PythonClass, c.Loc
		c.fields = append(c.fields, &Field{Var: v, InInit: true, InitVar: path == "dataclasses.InitVar", KwOnly: c.keywordsOnly})
	}
}

// finishDataclass orders the fields and writes __init__.
func (s *scope) finishDataclass() {
	c := s.class
	d := c.Dataclass
	d.Fields = s.inheritedFields()
	d.Unseen = d.Unseen || c.Node.BadBody || c.Node.BadHeader
	position := make(map[string]int, len(d.Fields))
	for i, field := range d.Fields {
		position[field.Name] = i
	}
	for _, field := range c.fields {
		field.KwOnly = field.KwOnly || d.KwOnly
		s.readFieldDefault(field)
		if syntax.IsMangled(field.Name) {
			s.doubt(field.Loc.Span, "a dataclass field with a mangled name")
		}
		if i, inherited := position[field.Name]; inherited {
			d.Fields[i] = field
		} else {
			d.Fields = append(d.Fields, field)
		}
	}
	if !c.skipsInit && c.members["__init__"] == nil {
		s.generateInit()
	}
}

func (s *scope) inheritedFields() []*Field {
	c := s.class
	if c.Type != nil {
		for base := c.Parent(); base != nil; base = base.Parent() {
			// Cython cannot see the fields of a base from another module.
			if base.Dataclass != nil && base.Module == c.Module {
				return append([]*Field(nil), base.Dataclass.Fields...)
			}
		}
		return nil
	}
	var fields []*Field
	sources := 0
	c.ancestors(func(a *Class) {
		for _, written := range a.Bases[min(len(a.parents), len(a.Bases)):] {
			if path, _ := s.pathOf(written); path != "builtins.object" {
				c.Dataclass.Unseen = true
			}
		}
	})
	for _, parent := range c.parents {
		for parent.Dataclass == nil && len(parent.parents) == 1 {
			parent = parent.parents[0]
		}
		if parent.Dataclass != nil || len(parent.parents) > 1 {
			sources++
		}
		if parent.Dataclass != nil {
			fields = append([]*Field(nil), parent.Dataclass.Fields...)
		}
		// Cython leaves a field's kw_only unset, which Python takes for true.
		for i := 0; parent.Type != nil && parent.Dataclass != nil && i < len(fields); i++ {
			field := *fields[i]
			field.KwOnly, fields[i] = true, &field
		}
	}
	c.Dataclass.Unseen = c.Dataclass.Unseen || sources > 1 || sources == 1 && fields == nil
	return fields
}

// readFieldDefault unwraps field(...).
func (s *scope) readFieldDefault(field *Field) {
	compiled := s.class.Type != nil
	function, args, called := callee(field.Default)
	if path, _ := s.pathOf(function); !called || path != "dataclasses.field" && path != "cython.dataclasses.field" {
		if mutable := mutableLiteral(field.Default); mutable != "" && compiled {
			s.fail(declaringLocals, field.Default.Range(), "mutable default <class "+quoted(mutable)+"> for field "+field.Name+" is not allowed: use default_factory")
		}
		return
	}
	at := field.Default.Range()
	field.Default = nil
	for _, arg := range args {
		switch name := arg.Name.Text; {
		case name == "default":
			field.Default = arg.Value
		case name == "default_factory":
			field.Factory = arg.Value
		case name == "init":
			field.InInit = s.constant(arg.Value).truth()
		case name == "repr" || name == "hash" || name == "compare" || name == "metadata":
		case !compiled:
			if name == "kw_only" {
				field.KwOnly = s.constant(arg.Value).truth()
			}
		case name == "":
			s.fail(declaringLocals, at, "Call to 'cython.dataclasses.field' must only consist of compile-time keyword arguments")
		default:
			s.fail(declaringLocals, arg.Span, "cython.dataclasses.field() got an unexpected keyword argument "+quoted(name))
		}
	}
	if compiled && field.Default != nil && field.Factory != nil {
		s.fail(declaringLocals, at, "cannot specify both default and default_factory")
	}
}

func mutableLiteral(e syntax.Expr) string {
	switch e.(type) {
	case *syntax.List:
		return "list"
	case *syntax.Dict:
		return "dict"
	case *syntax.Set:
		return "set"
	}
	return ""
}

func (s *scope) generateInit() {
	c := s.class
	d, compiled := c.Dataclass, c.Type != nil
	f := &Func{
		Name: "__init__", Loc: c.Loc, Module: s.module, Class: c, Role: Method, Special: compiled,
		Directives: s.directives, BodyDirectives: s.directives, Condition: s.condition, Dormant: s.dormant,
		Assumed: s.assumed, Damaged: c.Node.BadBody || c.Node.BadHeader,
	}
	name := c.Node.Name
	f.Returns = s.untyped(syntax.Ident{Span: name.Span, Text: "return"})
	self := &Param{Var: s.untyped(syntax.Ident{Span: name.Span, Text: "self"}), Func: f, Self: true}
	if compiled {
		self.Type = c.Type
	}
	f.Params = append(f.Params, self)
	var byKeyword []*Param
	defaulted := false
	for _, field := range d.Fields {
		p := &Param{Var: *field.Var, Func: f, Field: field, AcceptsNone: true, Optional: field.Default != nil || field.Factory != nil}
		p.Type, p.CDecl = AnyObject, false
		// A cdef class's own option decides for inherited fields too.
		keywordOnly := compiled && d.KwOnly || !compiled && field.KwOnly
		if compiled && defaulted && !p.Optional && !keywordOnly && field.InInit {
			s.fail(declaringLocals, name.Span, "non-default argument "+quoted(field.Name)+" follows default argument in dataclass __init__")
		}
		defaulted = defaulted || p.Optional && (field.InInit || !s.module.Release.Has(release.DataclassMatchArgs))
		switch {
		case !field.InInit:
		case keywordOnly:
			p.Kind, byKeyword = KeywordOnly, append(byKeyword, p)
		default:
			f.Params = append(f.Params, p)
		}
	}
	f.Params = append(f.Params, byKeyword...)
	d.Init = f
	s.bind(&Symbol{Kind: SymFunc, Name: f.Name, Loc: f.Loc, Func: f})
}

// listGeneratedInits puts each generated __init__ in Funcs, where its class starts.
func (m *Module) listGeneratedInits() {
	written, done := m.Funcs, 0
	m.Funcs = make([]*Func, 0, len(written)+len(m.Classes))
	for _, c := range m.Classes {
		if c.Dataclass != nil && c.Dataclass.Init != nil {
			m.Funcs = append(append(m.Funcs, written[done:c.funcsBefore]...), c.Dataclass.Init)
			done = c.funcsBefore
		}
	}
	m.Funcs = append(m.Funcs, written[done:]...)
}
