package stub

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A collector finds the members that statements bind.
type collector struct {
	*writer
	scope
	into  *namespace
	guard guard
	// maybe is set in a branch that may not run, where an earlier binding stands.
	maybe, checking bool
	// last is the variable that a docstring would belong to.
	last *member
}

// bind adds m, unless an earlier binding of its name stands. It returns the one that does.
func (c *collector) bind(m *member, at syntax.Span) *member {
	m.loc, m.guard, m.unreal = resolve.Loc{File: c.file, Span: at}, c.guard, m.unreal || c.checking
	m.meant = m.meant || c.checking
	old := c.into.byName[m.name]
	_, imported := c.sourceImports[m.name]
	switch {
	case isKeyword(m.name), imported && c.class == nil && (c.maybe || m.isVariable()):
		return m
	case old == nil || old.deleted || old.guard.test != "" && m.guard.test != "" && old.guard != m.guard:
		return c.into.add(m)
	case m.isVariable():
		// `f = decorate(f)` keeps the function, and `x = 2` the first annotation.
		if call, ok := m.value.(*syntax.Call); ok && inWords(" staticmethod classmethod ", dotted(call.Func)) {
			old.rebinding = dotted(call.Func)
		}
		old.rebound = old.rebound || old.value != nil || old.annotation == nil
		if old.value == nil && !c.maybe {
			old.value = m.value
		}
		if old.annotation == nil && old.isVariable() {
			old.annotation = m.annotation
		}
		return old
	case c.maybe:
		return old
	}
	old.deleted = true
	return c.into.add(m)
}

func (c *collector) body(body []syntax.Stmt) {
	for _, stmt := range body {
		c.statement(stmt)
	}
}

func (c *collector) branch(body []syntax.Stmt) {
	inner := *c
	inner.maybe = true
	inner.body(body)
}

func (c *collector) statement(stmt syntax.Stmt) {
	last := c.last
	c.last = nil
	switch stmt := stmt.(type) {
	case *syntax.ExprStmt:
		if doc, ok := stmt.X.(*syntax.String); ok && last != nil && doc.Kind <= syntax.Unicode {
			last.doc = doc
		}
		c.exportCall(stmt.X)
	case *syntax.Import, *syntax.FromImport:
		if c.class == nil {
			c.recordImport(stmt)
		}
	case *syntax.FuncDef:
		c.function(stmt)
	case *syntax.Property:
		c.oldProperty(stmt)
	case *syntax.ClassDef:
		if class := c.classes[stmt]; class != nil && !class.Dormant && stmt.Module == "" {
			internal := isInternal(c.m, stmt)
			c.bind(&member{name: class.Name, class: class, unreal: internal, meant: internal}, stmt.Span)
		}
	case *syntax.EnumDef:
		c.enum(stmt)
	case *syntax.ExternBlock:
		c.body(stmt.Body)
	case *syntax.TypeAlias:
		c.bind(&member{name: stmt.Name.Text, alias: stmt}, stmt.Span)
	case *syntax.AnnAssign:
		c.assign(stmt.Target, stmt.Annotation, stmt.Value, stmt.Span)
	case *syntax.Assign:
		for _, target := range stmt.Targets {
			c.assign(target, nil, stmt.Value, stmt.Span)
		}
	case *syntax.AugAssign:
		if name := dotted(stmt.Target); name == "__all__" && c.class == nil {
			c.export(itemsOfDisplay(stmt.Value))
		} else if old := c.into.byName[name]; old != nil {
			old.rebound = true
		}
	case *syntax.Del:
		c.delete(stmt.Targets)
	default:
		c.compound(stmt)
	}
}

func (c *collector) compound(stmt syntax.Stmt) {
	switch stmt := stmt.(type) {
	case *syntax.If:
		c.conditional(stmt)
	case *syntax.Try:
		c.body(stmt.Body)
		c.body(stmt.Else)
		for _, handler := range stmt.Handlers {
			c.branch(handler.Body)
		}
		c.body(stmt.Finally)
	case *syntax.With:
		for _, item := range stmt.Items {
			c.assign(item.Target, nil, nil, stmt.Span)
		}
		c.body(stmt.Body)
	case *syntax.For:
		c.assign(stmt.Target, nil, nil, stmt.Span)
		c.branch(stmt.Body)
	case *syntax.While:
		c.branch(stmt.Body)
	}
}

func (c *collector) delete(targets []syntax.Expr) {
	for _, target := range targets {
		if tuple, ok := target.(*syntax.Tuple); ok {
			c.delete(tuple.Items)
		} else if old := c.into.byName[dotted(target)]; old != nil {
			old.unreal = true
		}
	}
}

func isInternal(m *resolve.Module, class *syntax.ClassDef) bool {
	for _, d := range class.Decorators {
		if pathOf(m, d.X) == "cython.internal" {
			return true
		}
	}
	return false
}

func (c *collector) function(node *syntax.FuncDef) {
	f := c.funcs[node]
	if f == nil && node.Kind == syntax.Cpdef {
		// A declaration in an extern block gets a wrapper, and so does an inline function of the .pxd.
		sym := c.m.Lookup(node.Name.Text)
		if c.class != nil {
			sym = c.class.Member(node.Name.Text)
		}
		if sym != nil && sym.Func != nil && sym.Func.Node == node {
			f = sym.Func
		}
	}
	if f == nil || f.Dormant || f.Kind == resolve.Cdef {
		return
	}
	if old := c.into.byName[f.Name]; old != nil && old.funcs != nil && old.guard == c.guard {
		if f.Role == resolve.Setter || f.Role == resolve.Deleter || old.funcs[len(old.funcs)-1].Overload {
			old.funcs, old.unreal = append(old.funcs, f), old.unreal && c.checking
			return
		}
	}
	c.bind(&member{name: f.Name, funcs: []*resolve.Func{f}}, node.Span)
}

func (c *collector) oldProperty(node *syntax.Property) {
	if c.class == nil {
		return
	}
	p := c.class.Property(node.Name.Text)
	if p == nil {
		return
	}
	m := &member{name: p.Name, property: node}
	for _, accessor := range [...]*resolve.Func{p.Get, p.Set, p.Del} {
		if accessor != nil {
			m.funcs = append(m.funcs, accessor)
		}
	}
	if m.funcs != nil {
		c.bind(m, node.Span)
	}
}

func (c *collector) enum(node *syntax.EnumDef) {
	exported := node.Kind == syntax.Cpdef
	if c.class != nil || !exported && node.Visibility != syntax.Public {
		return
	}
	typed := intHint
	if sym := c.m.Lookup(node.Name.Text); exported && sym != nil && sym.Type != nil && sym.Type.Enum != nil {
		if len(node.Members) > 0 || !c.into.has(sym.Name) {
			c.bind(&member{name: sym.Name, ctype: sym.Type, enum: node}, node.Span)
		}
		if node.Scoped || !c.m.Release.Has(release.EnumMembersAreGlobal) {
			return
		}
		typed = c.enumHint(sym.Type)
	}
	for _, item := range node.Members {
		c.bind(&member{name: item.Name.Text, typed: typed}, item.Span)
	}
}

func (c *collector) assign(target, annotation, value syntax.Expr, at syntax.Span) {
	switch target := target.(type) {
	case *syntax.Name:
		if target.Text == "__all__" && c.class == nil {
			c.exports, c.exportsAt = nil, resolve.Loc{File: c.file, Span: at}
			c.export(itemsOfDisplay(value))
		} else if m := c.variable(target.Text, annotation, value); m != nil {
			c.last = c.bind(m, at)
		}
	case *syntax.Starred:
		c.assign(target.X, nil, nil, at)
	case *syntax.Tuple, *syntax.List:
		targets, _ := itemsOfDisplay(target)
		values, _ := itemsOfDisplay(value)
		for i, item := range targets {
			var part syntax.Expr
			if len(values) == len(targets) {
				part = values[i]
			}
			c.assign(item, nil, part, at)
		}
	}
}

// variable is the member that an assignment binds, or nil if Python cannot see it.
func (c *collector) variable(name string, annotation, value syntax.Expr) *member {
	if call, ok := value.(*syntax.Call); ok && strings.Count(pathOf(c.m, call.Func), ".") == 1 && isCython(pathOf(c.m, call.Func)) {
		if pathOf(c.m, call.Func) != "cython.cast" {
			return nil
		}
	}
	if c.class != nil {
		if attr := c.class.Attr(name); attr != nil && attr.Owner == c.class && c.class.Dataclass == nil {
			return nil
		}
	} else if sym := c.m.Lookup(name); sym != nil && sym.Var != nil && sym.Var.CDecl || dotted(value) == name {
		return nil
	}
	return &member{name: name, annotation: annotation, value: value}
}
