package stub

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A scope is where an expression of the source stands.
type scope struct {
	m    *resolve.Module
	file *syntax.File
	// class is the one whose body holds it, if any.
	class *resolve.Class
	// typeParams are those of the function or alias that holds it.
	typeParams []*syntax.Param
}

func scopeOf(f *resolve.Func) scope {
	s := scope{m: f.Module, file: f.Loc.File, class: f.Class}
	if f.Node != nil {
		s.typeParams = f.Node.TypeParams
	}
	return s
}

func (s scope) in(file *syntax.File) scope {
	s.file = file
	return s
}

// dotted spells a name with its attributes, or is "" for any other expression.
func dotted(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Text
	case *syntax.Attribute:
		if owner := dotted(e.X); owner != "" {
			return owner + "." + e.Name.Text
		}
	}
	return ""
}

// itemsOf lists the items of a tuple, or the one expression that is not.
func itemsOf(e syntax.Expr) []syntax.Expr {
	if tuple, ok := e.(*syntax.Tuple); ok {
		return tuple.Items
	}
	return []syntax.Expr{e}
}

// annotation reads an annotation as it is written, but for its quotes and any
// C types. It does not ask whether Cython enforces it, so no directive changes it.
func (s scope) annotation(e syntax.Expr, way flow) *hint {
	switch e := e.(type) {
	case *syntax.Const:
		switch e.Kind {
		case syntax.None:
			return noneHint
		case syntax.Ellipsis:
			return ellipsisHint
		}
	case *syntax.Name, *syntax.Attribute:
		return s.namedType(e, way)
	case *syntax.String:
		return s.quoted(e, way)
	case *syntax.Binary:
		if e.Op == "|" {
			return unionOf(s.annotation(e.X, way), s.annotation(e.Y, way))
		}
	case *syntax.Subscript:
		return s.subscripted(e, way)
	case *syntax.Starred:
		return &hint{form: unpacked, args: []*hint{s.annotation(e.X, way)}}
	case *syntax.Tuple:
		return library("builtins.tuple", s.arguments(e, way)...)
	case *syntax.TypeExpr:
		return s.pythonType(s.m.CType(s.file, e.Type), way)
	case *syntax.Call:
		return s.pythonType(s.m.TypeExpr(s.file, e), way)
	}
	return incompleteHint
}

func (s scope) quoted(e *syntax.String, way flow) *hint {
	if inner := s.file.ParseQuoted(e); inner != nil {
		return s.annotation(inner, way)
	}
	// Two plain words are more likely prose than a C type.
	if t := s.file.ParseQuotedType(e); t != nil && (t.Basic || t.Kind != syntax.Named || len(t.Args) > 0) {
		return s.pythonType(s.m.CType(s.file, t), way)
	}
	return incompleteHint
}

// typeParam reports a name that PEP 695's brackets bind.
func (s scope) typeParam(name string) bool {
	lists := [2][]*syntax.Param{s.typeParams}
	if s.class != nil && s.class.Node != nil {
		lists[1] = s.class.Node.TypeParams
	}
	for _, list := range lists {
		for _, p := range list {
			if p.Name.Text == name {
				return true
			}
		}
	}
	return false
}

func (s scope) namedType(e syntax.Expr, way flow) *hint {
	text := dotted(e)
	if text == "" {
		return incompleteHint
	}
	root := firstName(text)
	if s.typeParam(root) {
		return &hint{form: keyword, text: text}
	}
	switch member := s.classMember(root); {
	case member == nil:
	case member.Kind == resolve.SymClass && !isPrivate(root):
		h := &hint{text: s.class.QualName() + "." + text}
		if root == text {
			h.class = member.Class
		}
		return h
	case member.Kind == resolve.SymClass:
		return incompleteHint
	case member.Kind == resolve.SymVariable && member.Var.Annotation == nil && s.isType(member.Var.Default):
		// An alias in the class's body.
		s.class = nil
		return s.annotation(member.Var.Default, way)
	}
	path := pathOf(s.m, e)
	if isCython(path) {
		return s.cythonType(e, path, way)
	}
	owner := s.m.Lookup(root)
	if owner == nil {
		return s.unbound(e, text, path, way)
	}
	sym := s.m.Resolve(e)
	switch {
	case sym != nil && sym.Kind == resolve.SymClass && !owner.Imported:
		return s.classHint(sym.Class)
	case sym != nil && sym.Kind == resolve.SymType && (!owner.Imported || owner.Kind == resolve.SymModule):
		return s.pythonType(sym.Type, way)
	case owner.Imported:
		return s.imported(text, path, sym)
	case owner.Kind == resolve.SymVariable && !owner.Var.CDecl:
		h := &hint{text: text}
		if root == text && !owner.Unsure {
			h.alias = owner.Var
		}
		return h
	case owner.Kind == resolve.SymClass && s.defines(owner.Class):
		return &hint{text: text}
	}
	return s.pythonType(s.m.TypeExpr(s.file, e), way)
}

func isCython(path string) bool { return firstName(path) == "cython" || firstName(path) == "Cython" }

func (s scope) cythonType(e syntax.Expr, path string, way flow) *hint {
	if name, ok := strings.CutPrefix(path, "cython.dataclasses."); ok {
		return library("dataclasses." + name)
	}
	if name, ok := strings.CutPrefix(path, "cython.typing."); ok {
		return library("typing." + name)
	}
	return s.pythonType(s.m.TypeExpr(s.file, e), way)
}

func (s scope) imported(text, path string, sym *resolve.Symbol) *hint {
	h := &hint{text: text, path: path}
	if sym != nil {
		if target := s.m.Follow(sym); target != nil && target.Class != nil && target.Class.Node != nil && target.Class.Node.Module == "" {
			h.class = target.Class
		}
	}
	return h
}

// unbound reads a name that the module does not bind.
func (s scope) unbound(e syntax.Expr, text, path string, way flow) *hint {
	if renamed := python2Type(text); renamed != nil {
		return renamed
	}
	switch {
	case isBuiltin(firstName(text)):
		return &hint{text: text, path: "builtins." + text}
	case firstName(path) == "typing":
		return &hint{text: text, path: path}
	}
	if basic := resolve.BasicType(text); basic != nil {
		return s.pythonType(basic, way)
	}
	if t := s.m.TypeExpr(s.file, e); t != nil && t.Kind != resolve.Unknown && t.Kind != resolve.Object {
		return s.pythonType(t, way)
	}
	if s.m.Project.Fragment || starImport(s.m) != "" {
		// The rest of the file, or the star import, is taken to bind it.
		return &hint{text: text}
	}
	return incompleteHint
}

// starImport is the module of the star import, "." if there are several, or "". Those are at the head of a file.
func starImport(m *resolve.Module) (module string) {
	const head = 100
	for _, s := range m.Statements()[:min(len(m.Statements()), head)] {
		from, ok := s.Stmt.(*syntax.FromImport)
		if ok && !from.Cimport && len(from.Names) == 1 && from.Names[0].Name.Text == "*" {
			if module == "" {
				module = from.Module.Text
			} else {
				module = "."
			}
		}
	}
	return module
}

// pathOf is a name's dotted origin, seeing through a lone `from typing import *`.
func pathOf(m *resolve.Module, e syntax.Expr) string {
	path := m.PathOf(e)
	if name, ok := strings.CutPrefix(path, "builtins."); ok && (name[0] < 'a' || name == "overload") && !isBuiltin(name) && starImport(m) == "typing" {
		return "typing." + name
	}
	return path
}

func (s scope) subscripted(e *syntax.Subscript, way flow) *hint {
	items := itemsOf(e.Index)
	if len(items) > 0 {
		if _, ok := items[0].(*syntax.Slice); ok {
			return bufferHint
		}
	}
	switch path := pathOf(s.m, e.X); {
	case path == "cython.const" || path == "cython.volatile":
		return s.annotation(e.Index, way)
	case isCython(path) && strings.Count(path, ".") == 1:
		return s.pythonType(s.m.TypeExpr(s.file, e), way)
	}
	if sym := s.m.Resolve(e.X); sym != nil && sym.Kind == resolve.SymType {
		return s.pythonType(s.m.TypeExpr(s.file, e), way)
	}
	base := s.annotation(e.X, way)
	if base.form != named || len(base.args) > 0 || base.equals(incompleteHint) {
		return incompleteHint
	}
	values := len(items)
	switch special(base.path) {
	case "Literal":
		values = 0
	case "Annotated":
		values = min(values, 1)
	}
	if values == len(items) {
		if base.path == "numpy.ndarray" && len(items) == 1 {
			// One subscript is Cython's item type; NumPy's own take a shape first.
			return s.arrayOf(base, items[0])
		}
		return base.with(s.arguments(e.Index, way)...)
	}
	args := make([]*hint, 0, len(items))
	for i, item := range items {
		switch {
		case i < values:
			args = append(args, s.annotation(item, way))
		case s.printable(item, values > 0):
			args = append(args, &hint{form: verbatim, value: item, file: s.file})
		case values == 0:
			return incompleteHint
		}
	}
	if len(args) == values {
		return args[0]
	}
	return base.with(args...)
}

func (s scope) arrayOf(array *hint, item syntax.Expr) *hint {
	if sym := s.m.Resolve(item); sym != nil && sym.Kind == resolve.SymType || isCython(pathOf(s.m, item)) {
		if name := numpyScalar(s.m.TypeExpr(s.file, item)); name != "" {
			return library("numpy.typing.NDArray", library("numpy."+name))
		}
	}
	return array
}

// arguments reads what is between a generic type's brackets.
func (s scope) arguments(index syntax.Expr, way flow) []*hint {
	items := itemsOf(index)
	if len(items) == 0 {
		return []*hint{emptyTupleHint}
	}
	args := make([]*hint, len(items))
	for i, item := range items {
		list, ok := item.(*syntax.List)
		if !ok {
			args[i] = s.annotation(item, way)
			continue
		}
		args[i] = &hint{form: bracketed}
		for _, param := range list.Items {
			args[i].args = append(args[i].args, s.annotation(param, way))
		}
	}
	return args
}

// isType reports whether an assigned value makes its name a type alias.
func (s scope) isType(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Binary:
		return e.Op == "|" && (s.isUnionMember(e.X) || s.isUnionMember(e.Y))
	case *syntax.Subscript:
		return s.isType(e.X)
	case *syntax.Name, *syntax.Attribute:
		if sym := s.m.Resolve(e); sym != nil && (sym.Kind == resolve.SymClass || sym.Kind == resolve.SymType) {
			return true
		}
		path := pathOf(s.m, e)
		switch firstName(path) {
		case "builtins":
			return inWords(" int str float bool bytes list dict tuple set frozenset type object complex ", lastName(path))
		case "cython":
			return path != "cython.compiled" && s.m.TypeExpr(s.file, e) != nil
		}
		return special(path) != "" && special(path) != "TYPE_CHECKING" || strings.HasPrefix(path, "numpy.typing.")
	}
	return false
}

// isUnionMember also goes by an imported name's look, since `A | B` is as often a union as a set of flags.
func (s scope) isUnionMember(e syntax.Expr) bool {
	name := lastName(dotted(e))
	if sym := s.m.Lookup(firstName(dotted(e))); sym != nil && sym.Imported && name[0] <= 'Z' && name != strings.ToUpper(name) {
		return true
	}
	return syntax.IsNone(e) || s.isType(e)
}
