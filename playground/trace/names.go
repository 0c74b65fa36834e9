package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// owner is the frame of which the name is a local, or nil.
func (t *tracer) owner(name string) *frame {
	for f := t.frame; f != nil && f.scope != nil; f = f.outer {
		if f.scope.locals[name] != nil {
			return f
		}
	}
	return nil
}

// symbolOf is the module-level thing that a name or dotted name means to the compiler, or nil.
func (t *tracer) symbolOf(e syntax.Expr) *resolve.Symbol {
	if t.frame.python || !t.rooted(e) {
		return nil
	}
	return t.frame.module.Resolve(e)
}

// pathOf is the origin of a builtin, an import or a cimport, such as "builtins.len".
func (t *tracer) pathOf(e syntax.Expr) string {
	if !t.rooted(e) {
		return ""
	}
	return t.frame.module.PathOf(e)
}

// rooted reports whether compiled code's dotted name starts at the module level.
func (t *tracer) rooted(e syntax.Expr) bool {
	const maxDots = 4
	for range maxDots {
		switch x := e.(type) {
		case *syntax.Name:
			inClassBody := t.frame.scope == nil && t.frame.class != nil && t.frame.vars[x.Text] != nil
			return !t.frame.tried && !inClassBody && t.owner(x.Text) == nil
		case *syntax.Attribute:
			e = x.X
		default:
			return false
		}
	}
	return false
}

func (t *tracer) load(name string) object {
	if f := t.owner(name); f != nil {
		if f.vars[name] == nil {
			t.stop(quote(name) + " has no value yet")
		}
		return f.vars[name]
	}
	if t.frame.tried {
		return t.loadForCaller(name)
	}
	if t.frame.scope == nil && t.frame.class != nil && t.frame.vars[name] != nil {
		return t.frame.vars[name]
	}
	m := t.frame.module
	symbol := m.Lookup(name)
	if v := t.compileTime(symbol); v != nil {
		return v
	}
	if v := t.global(m, name); v != nil {
		return v
	}
	if symbol == nil {
		return t.loadUnbound(name)
	}
	if symbol.CImported && symbol.Path != "" {
		return libraryValue(symbol.Path)
	}
	if t.importing && !t.open && !m.Project.Fragment && !symbol.Unsure && (symbol.Kind == resolve.SymFunc || symbol.Kind == resolve.SymClass) {
		t.raise("NameError", "name '"+name+"' is not defined")
	}
	t.stop("the value of " + quote(name) + " is not known")
	return nil
}

// loadUnbound finds a name that the module does not bind.
func (t *tracer) loadUnbound(name string) object {
	switch name {
	case "NULL":
		return nullPointer
	case "__name__":
		return boundary.NewStr(t.frame.module.Name)
	case "unicode", "basestring":
		name = "str"
	case "xrange":
		name = "range"
	}
	if v := builtin(name); v != nil {
		return v
	}
	if !t.opts.IsHelper(name) {
		t.stop(quote(name) + " is not defined in the files")
	}
	return libraryValue(name)
}

// compileTime is the value of a name that the compiler settles, or nil.
func (t *tracer) compileTime(s *resolve.Symbol) object {
	switch {
	case s == nil:
	case s.Kind == resolve.SymClass && s.Class.Type != nil:
		return t.classValue(s.Class)
	case s.Kind == resolve.SymFunc && s.Func.Kind != resolve.Def:
		return t.functionValue(s.Func)
	case s.Kind == resolve.SymEnumMember:
		if !s.Member.Known {
			t.stop("the value of " + quote(s.Name) + " is in a C header")
		}
		return integer(int(s.Member.Value))
	case s.Kind == resolve.SymType && s.Type.Enum != nil && s.Type.Enum.Cpdef:
		return t.cEnumClass(s.Type.Enum)
	case s.Kind == resolve.SymConstant:
		return t.evalOnce(s.Var.Default, t.frame.module, s.Var.Loc.File)
	}
	return nil
}

func (t *tracer) global(m *resolve.Module, name string) object {
	v := t.globalsOf(m)[name]
	if t.unstable[name] {
		return boundary.Anything()
	}
	if v != nil && t.skipped != nil && v.Kind != boundary.ClassObject && v.Kind != boundary.Opaque {
		if _, isFunction := v.Data.(*function); !isFunction {
			return boundary.Anything()
		}
	}
	return v
}

// exported is a module's attribute as Python sees it, or nil.
func (t *tracer) exported(m *resolve.Module, name string) object {
	s := m.Lookup(name)
	switch {
	case s == nil || s.CImported:
	case s.Kind == resolve.SymVariable && s.Var.CDecl, s.Kind == resolve.SymConstant:
		return nil
	case s.Kind == resolve.SymClass && s.Class.Type != nil && s.Class.Module == m && (s.Class.Node == nil || s.Class.Node.Visibility != syntax.Extern):
		return t.classValue(s.Class)
	case s.Kind == resolve.SymFunc && s.Func.Kind == resolve.Cpdef:
		return t.functionValue(s.Func)
	case s.Kind == resolve.SymType && s.Type.Enum != nil && s.Type.Enum.Cpdef:
		return t.cEnumClass(s.Type.Enum)
	case s.Kind == resolve.SymEnumMember && s.Type.Enum.Cpdef:
		if s.Type.Enum.Name == "" {
			return t.compileTime(s)
		}
		if t.has(release.EnumMembersAreGlobal) && !s.Type.Enum.Scoped {
			return t.getAttr(t.cEnumClass(s.Type.Enum), name)
		}
	case s.Kind == resolve.SymClass && s.Class.Node == nil:
		return t.classValue(s.Class)
	}
	return t.global(m, name)
}

// loadForCaller finds a name in the tried text.
func (t *tracer) loadForCaller(name string) object {
	if v := t.exported(t.main, name); v != nil {
		return v
	}
	switch name {
	case "np":
		return libraryValue("numpy")
	case "collections":
		return libraryValue(name)
	case "OrderedDict", "defaultdict":
		return libraryValue("collections." + name)
	}
	if v := builtin(name); v != nil {
		return v
	}
	s := t.main.Lookup(name)
	pasted := t.main.Project.Fragment && !t.opts.Whole
	if pasted && s != nil && s.Class != nil && s.Class.Type != nil {
		// In pasted text, the reader means the class, however it is imported.
		return t.classValue(s.Class)
	}
	if at := slices.IndexFunc(t.main.Classes, func(c *resolve.Class) bool { return c.Node == nil && c.Name == name }); at >= 0 {
		return t.classValue(t.main.Classes[at])
	}
	if s != nil && s.Func != nil && s.Func.Kind == resolve.Cdef {
		t.explain(toneRefuses, quote(name), " is a cdef function, which Python cannot see.")
	} else if t.open || pasted || strings.HasPrefix(name, "__") || s != nil && s.Unsure {
		t.stop(quote(name) + " is not defined in the files")
	}
	return t.raise("NameError", "name '"+name+"' is not defined")
}

// store assigns a value of the static type from to a name.
func (t *tracer) store(name string, v object, from *resolve.Type) {
	if f := t.owner(name); f != nil {
		local := f.scope.locals[name]
		if local.mayAlter(v, from) {
			t.stop("which type Cython infers for " + quote(name) + " is not known")
		}
		f.vars[name] = t.coerce(v, from, local.Type, local.declared)
		return
	}
	if t.frame.scope == nil && t.frame.class != nil {
		t.frame.vars[t.mangled(name)] = t.toPython(v, from)
		return
	}
	to, declared := resolve.AnyObject, (*resolve.Var)(nil)
	if s := t.frame.module.Lookup(name); s != nil && s.Kind == resolve.SymVariable && s.Var.CDecl && !t.frame.python {
		to, declared = s.Var.Type, s.Var
	}
	t.setShared(t.globalsOf(t.frame.module), name, t.coerce(v, from, to, declared))
}

// mangled is the name that a private name has inside a Python class.
func (t *tracer) mangled(name string) string {
	c := t.frame.class
	if c == nil || !syntax.IsMangled(name) {
		return name
	}
	if c.Type != nil || !t.has(release.ManglesEverywhere) && !t.frame.python {
		t.stop("how Cython renames " + quote(name) + " here is not modelled")
	}
	return "_" + strings.TrimLeft(c.Name, "_") + name
}

// evalOnce gives the value of a default or a constant, as a Python object.
func (t *tracer) evalOnce(e syntax.Expr, m *resolve.Module, file *syntax.File) object {
	v := t.defaults[e]
	if v == nil {
		v = t.evalAtTop(e, m, file)
		t.defaults[e] = v
		t.undo = append(t.undo, func() { delete(t.defaults, e) })
	}
	return v
}

func (t *tracer) evalAtTop(e syntax.Expr, m *resolve.Module, file *syntax.File) (v object) {
	top := &frame{module: m, file: file, at: e.Range(), directives: &m.Directives, vars: t.globalsOf(m), depth: t.frame.depth, python: t.isInterpreted(m)}
	t.in(top, func() { v = t.value(e) })
	return v
}
