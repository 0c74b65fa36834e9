package resolve

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/syntax"
)

func (s *scope) bindType(name syntax.Ident, t *Type) {
	symbol := &Symbol{Kind: SymType, Name: name.Text, Loc: s.loc(name.Span), Type: t}
	s.bind(symbol)
	s.table()[name.Text].Unsure = false
}

// declaredType is the type of that kind that this module has declared under the name, or nil.
func (s *scope) declaredType(name string, kind Kind) *Type {
	if old := s.table()[name]; old != nil && old.Kind == SymType && !old.CImported && old.Type.Kind == kind && old.Type.Typedef == nil {
		return old.Type
	}
	return nil
}

func (s *scope) declareTypedef(name syntax.Ident, target *Type, extern bool) {
	t := typedefOf(name.Text, target, extern)
	// The header decides the width, and that of stdint.h's names is known.
	if standard := stdintType(name.Text); extern && standard != nil && target.Kind == Int && target.Typedef == nil && !strings.Contains(name.Text, "ptr") {
		t = standard
	}
	if t != target && t != tooDeep {
		t.Loc = s.loc(name.Span)
	}
	s.bindType(name, t)
}

func (s *scope) declareFused(stmt *syntax.FusedDef) {
	members := make([]*Type, len(stmt.Types))
	for i, member := range stmt.Types {
		members[i] = s.cType(member)
	}
	s.bindFused(stmt.Name, members)
}

func (s *scope) bindFused(name syntax.Ident, members []*Type) {
	t := &Type{Kind: Fused, Name: name.Text, Loc: s.loc(name.Span)}
	seen := map[*Type]bool{}
	for i, member := range members {
		if slices.Contains(members[max(0, i-manyVariables):i], member) && member.Kind != Unknown {
			s.fail(declaring, name.Span, "Type specified multiple times")
		}
		alternatives := []*Type{member}
		if member.Kind == Fused {
			alternatives = member.Items
		}
		for _, alternative := range alternatives {
			if !seen[alternative] {
				seen[alternative] = true
				t.Items = append(t.Items, alternative)
			}
		}
	}
	s.bindType(name, around(t, t.Items...))
}

func (s *scope) structType(stmt *syntax.StructDef) *Type {
	kind := Struct
	if stmt.Form == syntax.CppClass {
		kind = CppClass
	}
	t := s.declaredType(stmt.Name.Text, kind)
	if t == nil {
		t = &Type{
			Kind: kind, Name: stmt.Name.Text, Loc: s.loc(stmt.Name.Span), Union: stmt.Form == syntax.Union,
			Extern: stmt.Visibility == syntax.Extern, incomplete: kind == Struct,
		}
		s.bindType(stmt.Name, t)
	}
	return t
}

func (s *scope) declareStruct(stmt *syntax.StructDef) {
	t := s.structType(stmt)
	if t.Kind == CppClass || stmt.Body == nil || !t.incomplete {
		return
	}
	for _, member := range stmt.Body {
		if decl, ok := member.(*syntax.VarDecl); ok {
			for _, v := range decl.Vars {
				t.addField(s.cVar(v))
			}
		}
	}
	t.incomplete = false
}

func (t *Type) addField(field *Var) {
	if field.Type.holdsIncomplete() || field.Type.depth >= maxTypeDepth {
		field.Type = tooDeep
	}
	t.depth = max(t.depth, field.Type.depth+1)
	t.holdsPointer = t.holdsPointer || !convertible(field.Type)
	t.Fields = append(t.Fields, field)
}

// holdsIncomplete reports whether the type holds by value a struct that is not yet defined.
func (t *Type) holdsIncomplete() bool {
	t = t.Underlying()
	if t.Kind == Array {
		return t.Elem.holdsIncomplete()
	}
	for _, item := range t.Items {
		if item.holdsIncomplete() {
			return true
		}
	}
	return t.incomplete
}

func (s *scope) enumType(stmt *syntax.EnumDef) *Type {
	if t := s.declaredType(stmt.Name.Text, Enum); t != nil {
		return t
	}
	loc := s.loc(stmt.Name.Span)
	t := &Type{Kind: Enum, Name: stmt.Name.Text, Loc: loc, Bits: 32, Extern: stmt.Visibility == syntax.Extern}
	t.Enum = &EnumDef{Name: t.Name, Loc: loc, Cpdef: stmt.Kind == syntax.Cpdef, Scoped: stmt.Scoped, Module: s.module}
	if t.Name != "" {
		t.CName = s.enumCName(stmt)
		s.bindType(stmt.Name, t)
	}
	return t
}

func (s *scope) enumCName(stmt *syntax.EnumDef) string {
	name := stmt.Name.Text
	if stmt.Visibility == syntax.Private {
		mangled := "__pyx_t_"
		for part := range strings.SplitSeq(s.module.Name, ".") {
			mangled += strconv.Itoa(len(part)) + part + "_"
		}
		name = mangled + name
	}
	if stmt.Kind == syntax.Ctypedef {
		return name
	}
	return "enum " + name
}

func (s *scope) declareEnum(stmt *syntax.EnumDef) {
	t := s.enumType(stmt)
	if len(stmt.Members) == 0 {
		return
	}
	members := make([]EnumMember, len(stmt.Members))
	t.Enum.Members = members
	next := whole(0)
	for i, member := range stmt.Members {
		if member.Value != nil {
			next = s.enumValue(member.Value)
		}
		known := next.known && !next.isText && (!t.Extern || member.Value != nil)
		members[i] = EnumMember{Name: member.Name.Text, Loc: s.loc(member.Name.Span), Value: next.number, Known: known}
		// The C compiler makes an enum unsigned unless a member is negative.
		t.Signed = t.Signed || known && next.number < 0
		if !stmt.Scoped {
			s.bind(&Symbol{Kind: SymEnumMember, Name: member.Name.Text, Loc: members[i].Loc, Type: t, Member: &members[i]})
		}
		next.number++
	}
}

func (s *scope) enumValue(e syntax.Expr) constant {
	switch e := e.(type) {
	case *syntax.Name:
		if symbol := s.resolve(e); symbol != nil && symbol.Kind == SymEnumMember {
			return constant{known: symbol.Member.Known, number: symbol.Member.Value}
		}
	case *syntax.Binary:
		return binaryConstant(e.Op, s.enumValue(e.X), s.enumValue(e.Y))
	}
	return s.constant(e)
}
