package flow

import (
	"slices"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxInference bounds a chain of locals that take their types from each other.
const maxInference = 16

// attribute is the C attribute that the compiler sees in e, or nil.
func (s *Scope) attribute(e *syntax.Attribute) *resolve.Var {
	if class := s.ClassOf(e.X); class != nil {
		return class.Attr(e.Name.Text)
	}
	return nil
}

// ClassOf is the cdef class that the compiler sees in an expression, or nil.
func (s *Scope) ClassOf(e syntax.Expr) *resolve.Class { return extension(s.TypeOf(e)) }

// TypeOf is the declared or inferred type of an expression, as far as cdef
// classes need it. It is nil if it cannot be told.
func (s *Scope) TypeOf(e syntax.Expr) *resolve.Type {
	f := s.Func
	if t := s.cast[e]; t != nil {
		return t
	}
	switch e := e.(type) {
	case *syntax.Name:
		return s.typeOfName(e)
	case *syntax.Attribute:
		if attr := s.attribute(e); attr != nil {
			return s.typeOf(attr)
		}
	case *syntax.Cast:
		return f.Module.CType(f.Loc.File, e.Type)
	case *syntax.Walrus:
		return s.TypeOf(e.Value)
	case *syntax.Conditional:
		return s.common(e.Then, e.Else)
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" {
			return s.common(e.X, e.Y)
		}
	case *syntax.Call:
		return s.resultOf(e)
	}
	return nil
}

func (s *Scope) resultOf(e *syntax.Call) *resolve.Type {
	if len(e.Args) >= 2 && s.path(e.Func) == "cython.cast" {
		return s.Func.Module.TypeExpr(s.Func.Loc.File, e.Args[0].Value)
	}
	var callee *resolve.Func
	if method, ok := e.Func.(*syntax.Attribute); ok {
		if class := s.ClassOf(method.X); class != nil {
			callee = class.CMethod(method.Name.Text)
		}
	}
	if callee == nil && s.global(e.Func) {
		// An imported name is not followed: the compiler sees nothing in it.
		switch symbol := s.Func.Module.Resolve(e.Func); {
		case symbol == nil:
		case symbol.Kind == resolve.SymClass:
			return symbol.Class.Type
		case symbol.Kind == resolve.SymFunc:
			callee = symbol.Func
		}
	}
	switch {
	case callee == nil:
		return nil
	case callee.Kind == resolve.Def:
		return resolve.AnyObject
	}
	return s.typeOf(&callee.Returns)
}

func (s *Scope) typeOfName(e *syntax.Name) *resolve.Type {
	if f := s.Func; s.isSelf(e) && f.Role != resolve.ClassMethod && f.Class != nil && f.Class.Type != nil {
		return f.Class.Type
	}
	v, b := s.variable(e.Text), s.bound[e.Text]
	if v != nil {
		// Only a local whose annotation gave no type is left to inference.
		t := s.typeOf(v)
		if s.nesting > 0 && s.retype == nil {
			t = s.Func.Module.InferredAs(v)
		}
		if t.Kind != resolve.Object || b == nil || v.Annotation == nil || s.Func.Param(e.Text) != nil {
			return t
		}
	}
	if b == nil || s.Func.BodyDirectives.InferTypes == "False" {
		return nil
	}
	class, known := s.inferred[b]
	if !known && s.nesting < maxInference {
		if s.inferred == nil {
			s.inferred = map[*binding]*resolve.Class{}
		}
		s.inferred[b] = nil
		s.nesting++
		class = extension(s.common(b.values...))
		s.nesting--
		s.inferred[b] = class
	}
	if class == nil {
		return nil
	}
	return class.Type
}

// common is the type that all the values have, None aside, or nil.
func (s *Scope) common(values ...syntax.Expr) (common *resolve.Type) {
	for _, value := range values {
		if syntax.IsNone(value) {
			continue
		}
		switch t := s.TypeOf(value); {
		case t == nil:
			return nil
		case common == nil || common == t:
			common = t
		case !Related(extension(common), extension(t)):
			return nil
		case common.Class.Extends(t.Class):
			common = t
		}
	}
	return common
}

// Copies reports whether a local with no declared type is given a parameter's
// argument, or something made from it, and so may take the parameter's type.
func (s *Scope) Copies(p *resolve.Param) (copies bool) {
	converted := s.Func.Node.End
	for _, stmt := range slices.Backward(s.Func.Node.Body) {
		if assign, ok := stmt.(*syntax.Assign); ok && isName(assign.Targets[0], p.Name) {
			converted = stmt.Range().End
		}
	}
	isBuiltin := p.Type.Kind != resolve.Extension
	for name, b := range s.bound {
		if v := s.Func.Local(name); v != nil && (v.CDecl || s.Func.Param(name) != nil) {
			continue
		}
		for _, value := range b.values {
			if value == nil {
				// A loop may take its target's type from the items of a builtin.
				copies = copies || len(p.Type.Items) > 0
			} else if value.Range().Start < converted {
				copies = copies || passesOn(value, p.Name, isBuiltin)
			}
		}
	}
	return copies
}

// passesOn reports whether a variable decides the type of an expression. A
// builtin's type also decides that of its items and of its methods' results.
func passesOn(e syntax.Expr, name string, isBuiltin bool) (found bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			found = found || n.Text == name
		case *syntax.Conditional:
			found = found || passesOn(n.Then, name, isBuiltin) || passesOn(n.Else, name, isBuiltin)
			return false
		case *syntax.Call:
			found = found || isBuiltin && passesOn(n.Func, name, isBuiltin)
			return false
		case *syntax.Attribute, *syntax.Subscript:
			return isBuiltin
		case *syntax.Compare, *syntax.String, *syntax.Lambda, *syntax.Cast:
			return false
		}
		return !found
	})
	return found
}

func isName(e syntax.Expr, text string) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.Text == text
}

// instanceOf is the class that an expression holds at run time, as far as its
// type, its hint or its construction says.
func (s *Scope) instanceOf(e syntax.Expr) *resolve.Class {
	if class := s.ClassOf(e); class != nil {
		return class
	}
	switch e := e.(type) {
	case *syntax.Call:
		if s.path(e.Func) == "builtins.super" && s.Func.Class != nil && len(s.Func.Class.Parents()) > 0 {
			return s.Func.Class.Parents()[0]
		}
		return s.madeBy(e)
	case *syntax.Attribute:
		if s.isSelf(e.X) && s.Func.Class != nil {
			return s.heldIn(e.Name.Text)
		}
	case *syntax.Name:
		if s.isSelf(e) {
			return s.Func.Class
		}
		if v := s.variable(e.Text); v != nil && v.Annotation != nil {
			return s.Hinted(v)
		}
		if values := s.Assigned(e.Text); len(values) == 1 {
			return s.madeBy(values[0])
		}
		if symbol := s.symbol(e); symbol != nil && symbol.Kind == resolve.SymVariable && symbol.Var != nil {
			return s.madeBy(symbol.Var.Default)
		}
	}
	return nil
}

// madeBy is the class that a call constructs, or that its function says it returns.
func (s *Scope) madeBy(e syntax.Expr) *resolve.Class {
	call, ok := e.(*syntax.Call)
	if !ok {
		return nil
	}
	if symbol := s.symbol(call.Func); symbol != nil && symbol.Kind == resolve.SymFunc && symbol.Func.Module == s.Func.Module {
		return s.Hinted(&symbol.Func.Returns)
	}
	if method, ok := call.Func.(*syntax.Attribute); ok && method.Name.Text == "__new__" {
		return s.classNamed(method.X)
	}
	return s.classNamed(call.Func)
}

// heldIn is the class of the object that a constructor of the function's class puts in an attribute.
func (s *Scope) heldIn(name string) *resolve.Class {
	if s.members == nil {
		s.members = map[string]*resolve.Class{}
		for _, f := range Constructors(s.Func.Class) {
			if f.Node == nil || f.Module != s.Func.Module {
				continue
			}
			for _, stmt := range f.Node.Body {
				if assign, ok := stmt.(*syntax.Assign); ok {
					if target, ok := assign.Targets[0].(*syntax.Attribute); ok && isSelfOf(f, target.X) {
						s.members[target.Name.Text] = s.madeBy(assign.Value)
					}
				}
			}
		}
	}
	return s.members[name]
}

// Hinted is the one class that a variable's type or annotation names, or nil.
func (s *Scope) Hinted(v *resolve.Var) (class *resolve.Class) {
	if class = extension(v.Type); class != nil || v.Annotation == nil {
		return class
	}
	for _, choice := range Choices(s.Func.Module, v.Loc.File, v.Annotation) {
		if c := s.classNamed(choice); c != nil && class != nil {
			return nil
		} else if c != nil {
			class = c
		}
	}
	return class
}

// Choices lists the members of a hint, however it spells its union, None among them.
func Choices(m *resolve.Module, file *syntax.File, hint syntax.Expr) (choices []syntax.Expr) {
	var parts []syntax.Expr
	switch e := hint.(type) {
	case *syntax.String:
		if inner := file.ParseQuoted(e); inner != nil {
			parts = []syntax.Expr{inner}
		}
	case *syntax.Binary:
		parts = []syntax.Expr{e.X, e.Y}
	case *syntax.Subscript:
		if path := m.PathOf(e.X); strings.HasSuffix(path, ".Optional") || strings.HasSuffix(path, ".Union") {
			if parts = items(e.Index); parts == nil {
				parts = []syntax.Expr{e.Index}
			}
		}
	}
	if parts == nil {
		return []syntax.Expr{hint}
	}
	for _, part := range parts {
		choices = append(choices, Choices(m, file, part)...)
	}
	return choices
}
