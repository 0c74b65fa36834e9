package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

const buffersAreLocal = "Buffer types only allowed as function local variables"

func ident(name *syntax.Name) syntax.Ident { return syntax.Ident{Span: name.Span, Text: name.Text} }

func (s *scope) untyped(name syntax.Ident) Var {
	loc := s.loc(name.Span)
	return Var{Name: name.Text, Loc: loc, Cause: loc, Type: AnyObject, Reason: Undeclared}
}

func (s *scope) cVar(declared syntax.Var) *Var {
	v := s.untyped(declared.Name)
	v.Default, v.CDecl = declared.Value, true
	s.useCType(&v, declared.Type)
	return &v
}

func (s *scope) useCType(v *Var, written *syntax.CType) {
	if written != nil {
		v.Type, v.Reason, v.Cause = s.cType(written), FromCType, s.loc(written.Span)
	}
}

// useAnnotation types a variable by its annotation, or records why Cython does not.
func (s *scope) useAnnotation(v *Var, defaultValue syntax.Expr) reading {
	v.Cause = s.loc(v.Annotation.Range())
	if !s.directives.AnnotationTyping {
		v.Reason, v.Cause = DirectiveOff, s.directives.TypingSetAt
		v.Ignored = s.quietly().annotation(v.Annotation, defaultValue).typ
		return reading{}
	}
	r := s.annotation(v.Annotation, defaultValue)
	switch {
	case r.typ == AnyObject:
		v.Reason = NotAType
	case r.typ != nil:
		v.Type, v.Reason = r.typ, FromAnnotation
	default:
		v.Reason = r.why
		if r.cause.File != nil {
			v.Cause = r.cause
		}
	}
	return r
}

// annotatedVar is the local or attribute of `name: annotation`, where a quoted annotation is never read.
func (s *scope) annotatedVar(name *syntax.Name, stmt *syntax.AnnAssign) (*Var, reading) {
	v := s.untyped(ident(name))
	v.Annotation, v.Default = stmt.Annotation, stmt.Value
	if _, isString := stmt.Annotation.(*syntax.String); isString {
		v.Reason, v.Cause = Quoted, s.loc(stmt.Annotation.Range())
		return &v, reading{}
	}
	r := s.useAnnotation(&v, nil)
	return &v, r
}

func (s *scope) inCClass() bool { return s.class != nil && s.class.Type != nil }

func (s *scope) declareCVars(stmt *syntax.VarDecl) {
	if stmt.Kind == syntax.Cpdef && s.module.Release.Has(release.TypingModule) && !s.inCClass() {
		s.fail(declaring, stmt.Span, "Variables cannot be declared with 'cpdef'. Use 'cdef' instead.")
	}
	for _, declared := range stmt.Vars {
		v := s.cVar(declared)
		switch stmt.Visibility {
		case syntax.Public:
			v.Visibility = Public
		case syntax.Readonly:
			v.Visibility = Readonly
		default:
		}
		if s.inCClass() && v.Default != nil {
			s.fail(afterParsing, declared.Span, "Cannot assign default value to fields in cdef classes, structs or unions")
		}
		s.bindCVar(v)
	}
}

func (s *scope) bindCVar(v *Var) {
	if s.inCClass() {
		s.addAttr(v, reading{})
		return
	}
	s.bind(&Symbol{Kind: SymVariable, Name: v.Name, Loc: v.Loc, Var: v})
}

func (s *scope) addAttr(v *Var, r reading) {
	c := s.class
	if s.dormant && !c.Dormant {
		return
	}
	if c.declared && !s.inPxd {
		s.fail(declaring, v.Loc.Span, "C attributes cannot be added in implementation part of extension type defined in a pxd")
	}
	if v.Visibility != Private && !convertible(v.Type) {
		s.fail(declaring, v.Loc.Span, "C attribute of type "+quoted(v.Type.String())+" cannot be accessed from Python")
	}
	if r.initVar && c.Dataclass == nil {
		s.fail(declaring, v.Loc.Span, "Use of cython.dataclasses.InitVar does not make sense outside a dataclass")
	}
	if c.attrs[v.Name] != nil || c.Attr(v.Name) != nil && !s.module.Release.Has(release.AttributeShadowing) {
		s.fail(declaring, v.Loc.Span, quoted(v.Name)+" redeclared ")
	}
	if v.Type.Fused() != nil && !s.inPxd {
		s.fail(declaring, v.Loc.Span, "Fused types not allowed here")
	} else if v.Type.Kind == Buffer {
		s.fail(declaring, v.Loc.Span, buffersAreLocal)
	}
	if c.attrs == nil {
		c.attrs = map[string]*Var{}
	}
	v.Owner, v.CDecl = c, true
	c.attrs[v.Name] = v
	c.Attrs = append(c.Attrs, v)
	c.fields = append(c.fields, &Field{Var: v, InInit: true, InitVar: r.initVar})
}

// bindVariable records an assignment. It does not change what C declared.
func (s *scope) bindVariable(name syntax.Ident, annotation, value syntax.Expr) *Var {
	if c := s.class; c != nil && c.Dataclass != nil && c.attrs[name.Text] != nil {
		attr := c.attrs[name.Text]
		if value != nil {
			// The attribute may be the .pxd's, and Default must be in Loc's file.
			attr.Default, attr.Loc = value, s.loc(name.Span)
			attr.Annotation = annotation
		}
		return attr
	}
	old := s.table()[name.Text]
	if old != nil && old.declaresC() {
		if old.Kind == SymVariable && old.Var.Default == nil && old.Var.Loc.File == s.file && !s.conditional {
			old.Var.Default = value
		} else if old.Kind == SymVariable {
			old.Unsure = true
		}
		return old.Var
	}
	v := s.untyped(name)
	v.Annotation, v.Default = annotation, value
	if annotation != nil {
		v.Reason = PlaceIgnores
	}
	switch {
	case s.class != nil || !s.module.Release.Has(release.InfersFromAnnotations):
	case old != nil && old.Kind == SymVariable && (old.Var.Default != nil || old.Var.Annotation == nil):
		v.Ignored = old.Var.Ignored
	case annotation != nil && value != nil:
		v.Ignored = s.quietly().annotation(annotation, nil).typ
	}
	symbol := &Symbol{Kind: SymVariable, Name: name.Text, Loc: v.Loc, Var: &v}
	if old != nil {
		// A bare annotation binds nothing at run time.
		if value == nil && annotation != nil {
			return &v
		}
		onlyAnnotated := old.Kind == SymVariable && old.Var.Default == nil && old.Var.Annotation != nil
		if onlyAnnotated && annotation == nil && old.Loc.File == s.file {
			v.Annotation = old.Var.Annotation
		}
		symbol.Unsure, symbol.ambiguous = !onlyAnnotated, true
		if old.Kind != SymVariable {
			old.Unsure, old.ambiguous = true, true
			return &v
		}
	}
	s.bind(symbol)
	return &v
}

// bindTargets records the names of an assignment whose value is not kept.
func (s *scope) bindTargets(target syntax.Expr) {
	eachTarget(target, func(name *syntax.Name) { s.maybe().bindVariable(ident(name), nil, nil) })
}

func eachTarget(target syntax.Expr, visit func(*syntax.Name)) {
	var items []syntax.Expr
	switch target := target.(type) {
	case *syntax.Name:
		visit(target)
	case *syntax.Starred:
		eachTarget(target.X, visit)
	case *syntax.Tuple:
		items = target.Items
	case *syntax.List:
		items = target.Items
	}
	for _, item := range items {
		eachTarget(item, visit)
	}
}

func (s *scope) declareAssignment(stmt *syntax.Assign) {
	for _, target := range stmt.Targets {
		name, ok := target.(*syntax.Name)
		if !ok {
			s.bindTargets(target)
		} else if v := s.declaredByCall(name, stmt.Value); v != nil {
			s.bindCVar(v)
		} else if !s.declareTypeByCall(name, stmt.Value) {
			s.bindVariable(ident(name), nil, stmt.Value)
		}
	}
}

// declaredByCall is the variable of `name = cython.declare(type, value)`, or nil.
func (s *scope) declaredByCall(name *syntax.Name, value syntax.Expr) *Var {
	function, args, called := callee(value)
	if !called || len(args) == 0 || s.cythonName(function) != "declare" {
		return nil
	}
	v := s.typedBy(ident(name), args[0].Value, "Unknown type")
	v.Reason = FromCType
	for _, arg := range args[1:] {
		switch visibility := s.constant(arg.Value).text; {
		case arg.Name.Text == "":
			v.Default = arg.Value
		case visibility == "public":
			v.Visibility = Public
		case visibility == "readonly":
			v.Visibility = Readonly
		}
	}
	return v
}

// typedBy is a C variable whose type is given as an argument of one of cython's functions.
func (s *scope) typedBy(name syntax.Ident, written syntax.Expr, complaint string) *Var {
	v := s.untyped(name)
	v.CDecl, v.Reason, v.Cause = true, FromDecorator, s.loc(written.Range())
	if v.Type = s.readType(written, true).typ; v.Type == nil {
		s.fail(s.typeStage(), written.Range(), complaint)
		v.Type = &Type{Kind: Unknown, Name: s.file.Text(written.Range()), invalid: true}
	}
	return &v
}

// declareTypeByCall handles cython.typedef, fused_type, struct and union.
func (s *scope) declareTypeByCall(name *syntax.Name, value syntax.Expr) bool {
	function, args, called := callee(value)
	if !called || len(args) == 0 {
		return false
	}
	kind := s.cythonName(function)
	if kind != "typedef" && kind != "fused_type" && kind != "struct" && kind != "union" {
		return false
	}
	record := &Type{Kind: Struct, Name: name.Text, Loc: s.loc(name.Span), Union: kind == "union"}
	types := make([]*Type, len(args))
	for i, arg := range args {
		field := s.typedBy(arg.Name, arg.Value, "Unknown type")
		types[i] = field.Type
		record.addField(field)
	}
	switch kind {
	case "typedef":
		s.declareTypedef(ident(name), types[0], false)
	case "fused_type":
		s.bindFused(ident(name), types)
	default:
		s.bindType(ident(name), record)
	}
	return true
}

func (s *scope) declareAnnotated(stmt *syntax.AnnAssign) {
	name, ok := stmt.Target.(*syntax.Name)
	if !ok {
		return
	}
	c := s.class
	if c != nil && (c.members[name.Text] != nil || c.Attr(name.Text) != nil) {
		if stmt.Value != nil && c.Dataclass != nil && c.attrs[name.Text] == nil && c.Attr(name.Text) != nil {
			s.fail(declaring, name.Span, "Cannot redeclare inherited fields in Cython dataclasses")
		}
		s.refuseRedeclaration(name, stmt)
		if stmt.Value == nil && c.Type != nil {
			return
		}
	} else if s.inCClass() && (stmt.Value == nil || c.Dataclass != nil) && (s.directives.AnnotationTyping || s.module.Release.Has(release.ClassAnnotations)) {
		v, r := s.annotatedVar(name, stmt)
		if !r.classVar {
			if c.Dataclass != nil && convertible(v.Type) {
				if v.Visibility = Public; c.Dataclass.Frozen {
					v.Visibility = Readonly
				}
			}
			s.addAttr(v, r)
			return
		}
	}
	v := s.bindVariable(ident(name), stmt.Annotation, stmt.Value)
	if c != nil && c.Type == nil && c.Dataclass != nil && !s.dormant && s.module.Release.Has(release.ClassAnnotations) {
		s.addPythonField(v)
	}
}

func (s *scope) refuseRedeclaration(name *syntax.Name, stmt *syntax.AnnAssign) {
	if stmt.Value != nil && s.directives.AnnotationTyping && s.module.Release.Has(release.StrictRedeclaration) {
		s.fail(s.typeStage(), name.Span, quoted(name.Text)+" redeclared")
	}
}
