package resolve

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// looksLikeCClass tells, before any name is bound, whether a class is a cdef class.
func (s *scope) looksLikeCClass(node *syntax.ClassDef) bool {
	if node.Kind != syntax.Def {
		return true
	}
	for _, decorator := range node.Decorators {
		target, _, _ := callee(decorator.X)
		suffix := ""
		for attribute, ok := target.(*syntax.Attribute); ok; attribute, ok = target.(*syntax.Attribute) {
			target, suffix = attribute.X, "."+attribute.Name.Text+suffix
		}
		if name, ok := target.(*syntax.Name); ok {
			origin := s.later.cythonNames[name.Text]
			if origin == "" && name.Text == "cython" && s.module.Project.Fragment {
				origin = name.Text
			}
			switch origin + suffix {
			case "cython.cclass", "cython.dataclasses.dataclass", "cython.total_ordering":
				return true
			}
		}
	}
	return false
}

func (s *scope) newClass(name syntax.Ident) *Class {
	return &Class{
		Name: name.Text, Loc: s.loc(name.Span), Module: s.module, Home: s.module.Name, Outer: s.class,
		Directives: s.directives, Condition: s.condition, Dormant: s.dormant, members: map[string]*Symbol{},
	}
}

// cClass is the cdef class of that name, declared now if it has not been.
func (s *scope) cClass(node *syntax.ClassDef) *Class {
	local := node.Name
	if node.As.Text != "" {
		local = node.As
	}
	if old := s.table()[local.Text]; old != nil && old.Kind == SymClass && old.Type != nil && old.Class.Module == s.module {
		return old.Class
	}
	c := s.newClass(node.Name)
	c.Node, c.Opaque = node, true
	c.Type = &Type{Kind: Extension, Name: c.Name, Class: c, Loc: c.Loc, Extern: node.Visibility == syntax.Extern}
	if c.Home = node.Module; c.Home == "" {
		c.Home = s.module.Name
	} else if c.Home == "__builtin__" || c.Home == "builtins" {
		c.Home = ""
	}
	s.bind(&Symbol{Kind: SymClass, Name: local.Text, Loc: c.Loc, Class: c, Type: c.Type})
	return c
}

func (s *scope) declareClass(node *syntax.ClassDef) {
	if node.Name.Text == "" {
		return
	}
	place := inClass
	if node.Kind != syntax.Def {
		place = inCClass
	}
	d := s.decorate(node.Decorators, place)
	old := s.table()[node.Name.Text]
	inPxd := s.file.Python && old != nil && old.Type != nil && old.Class != nil && old.Class.declared && !old.CImported
	var c *Class
	if place == inCClass || d.compileAs == inCClass || inPxd {
		c = s.cClass(node)
		if c.defined && node.Body != nil {
			s.fail(declaring, node.Header, "C class "+quoted(c.Name)+" already implemented")
		}
	} else {
		c = s.newClass(node.Name)
	}
	if node.Body == nil && c.Type != nil && (!s.module.Project.Fragment || !strings.HasSuffix(s.file.Text(node.Header), ":")) {
		return
	}
	c.Node, c.Loc, c.Bases, c.Directives, c.Final = node, s.loc(node.Name.Span), node.Bases, d.directives, c.Final || d.final
	s.readClassDecorators(c, d)
	s.linkBases(c, node)
	if !s.inPxd || s.file == s.module.File {
		c.Opaque = c.Type != nil && c.Type.Extern
		// A class that is defined twice, which is an error, keeps its first place.
		if !c.Opaque && !c.listed {
			c.listed = true
			c.funcsBefore = len(s.module.Funcs)
			s.module.Classes = append(s.module.Classes, c)
		}
	}
	s.inside(c).declareAll(node.Body)
	c.declared, c.defined = c.declared || s.inPxd, !s.inPxd
	if c.Dataclass != nil {
		s.later.classes = append(s.later.classes, s.inside(c))
	}
	if c.Type == nil {
		s.bindPythonClass(c)
	} else if symbol := s.table()[c.Name]; symbol != nil {
		symbol.Loc = c.Loc
	}
}

func (s *scope) inside(c *Class) *scope {
	inner := *s
	inner.class, inner.directives = c, c.Directives
	inner.compileAs, inner.conditional = "", false
	if c.Dormant {
		inner.hidden = &hiddenNames{c.members, s.hidden}
	}
	return &inner
}

func (s *scope) bindPythonClass(c *Class) {
	if old := s.table()[c.Name]; old == nil || !old.declaresC() {
		s.bind(&Symbol{Kind: SymClass, Name: c.Name, Loc: c.Loc, Class: c})
	} else if old.Kind == SymClass && !s.conditional {
		s.fail(typingExpressions, c.Loc.Span, "Assignment to non-lvalue "+quoted(c.Name))
	}
}

func (s *scope) readClassDecorators(c *Class, d decoration) {
	supported := c.Type == nil || s.module.Release.Has(release.Dataclasses)
	dataclass := d.dataclass
	for _, decorator := range d.others {
		target, _, _ := callee(decorator.X)
		path := s.knownName(target)
		if c.Type == nil {
			path, _ = s.pathOf(target)
			s.evaluate(decorator.X)
		}
		switch {
		case path == "dataclasses.dataclass" && supported:
			dataclass = decorator.X
		case path == "functools.total_ordering" && supported, c.Type == nil && leavesFunctionAlone(path):
		case c.Type != nil:
			s.refuseDecorators(decorator.Span, true)
		default:
			c.Wrappers = append(c.Wrappers, decorator.X)
		}
		// The verdicts that other releases would give still make sense here.
		if path == "dataclasses.dataclass" {
			dataclass = decorator.X
		}
	}
	if dataclass != nil {
		s.startDataclass(c, dataclass)
	}
}

func (s *scope) linkBases(c *Class, node *syntax.ClassDef) {
	if len(node.Bases) > 0 {
		c.parents = nil
	}
	for i, written := range node.Bases {
		var parent *Class
		if i == 0 && c.Type != nil {
			if c.Base = s.cBase(c, written); c.Base != nil {
				parent = c.Base.Class
			}
		} else if symbol := s.module.Follow(s.resolve(written)); symbol != nil && symbol.Kind == SymClass {
			parent = symbol.Class
		}
		switch {
		case parent == nil:
		case parent.depth >= maxInheritance || c.hasChildren && parent.Extends(c) || parent == c:
			if parent.depth < maxInheritance {
				s.fail(declaring, written.Range(), "Compiler crash in AnalyseDeclarationsTransform")
			}
			if i == 0 && c.Type != nil {
				c.Base = tooDeep
			}
		default:
			parent.hasChildren = true
			c.parents, c.depth = append(c.parents, parent), max(c.depth, parent.depth+1)
		}
	}
}

// cBase is the type that a cdef class extends, or nil for object.
func (s *scope) cBase(c *Class, written syntax.Expr) *Type {
	t, at := s.readType(written, false).typ, written.Range()
	if t == nil {
		if name, ok := written.(*syntax.Name); ok && s.module.Project.Fragment && s.lookup(name.Text, at) == nil || s.module.build.incomplete() {
			return &Type{Kind: Unknown, Name: s.file.Text(at)}
		}
		s.fail(declaring, at, "First base of "+quoted(c.Name)+" is not an extension type")
		return nil
	}
	if python := pythonEquivalent(t); python != nil {
		t = python
	}
	switch {
	case t == AnyObject:
		return nil
	case t.Kind == Extension && t.Class.Final:
		s.fail(declaring, at, "Base class "+quoted(t.Name)+" of type "+quoted(c.Name)+" is final")
	case t.Kind != Builtin:
	case t.Name == "tuple" || t.Name == "bytes":
		s.fail(declaring, at, "inheritance from PyVarObject types like "+quoted(t.Name)+" is not currently supported")
	case t.Name[0] <= 'Z' && t.Name != "Exception" && t.Name != "BaseException" && s.module.Release.Has(release.BoolType):
		s.fail(declaring, at, quoted(t.String())+" is not an extension type")
	}
	return t
}
