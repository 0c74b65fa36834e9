package stub

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A member is one name that a module or a class offers to Python.
type member struct {
	name string
	loc  resolve.Loc
	// guard is the test of the platform or Python version under which it exists.
	guard guard
	// variant is the same name under another guard.
	variant *member

	// funcs are a function's overloads and implementation, or a property's accessors.
	funcs []*resolve.Func
	// rebinding is the builtin in `f = staticmethod(f)`, which stands for a decorator.
	rebinding string
	// property is the block that holds funcs, in the old spelling.
	property *syntax.Property
	class    *resolve.Class
	// ctype is a cpdef enum, or a struct or fused type that a hint names.
	ctype *resolve.Type
	enum  *syntax.EnumDef
	// attr is a C attribute or a dataclass's field.
	attr  *resolve.Var
	alias *syntax.TypeAlias

	// The rest describe a variable. typed is its hint if the source spells none.
	annotation, value syntax.Expr
	typed             *hint
	doc               *syntax.String
	// rebound is set if its first value may not be its last.
	rebound bool

	// unreal is set if only a type checker knows it, and deleted if nobody does.
	// An unreal one is meant to be shown if it is under TYPE_CHECKING or @cython.internal.
	unreal, deleted, meant bool
	block                  block
}

func (m *member) isVariable() bool {
	return m.funcs == nil && m.class == nil && m.ctype == nil && m.attr == nil && m.alias == nil
}

// A namespace holds the members of a module or a class, in source order.
type namespace struct {
	list   []*member
	byName map[string]*member
}

func (n *namespace) has(name string) bool { return n.byName[name] != nil }

func (n *namespace) add(m *member) *member {
	if n.byName == nil {
		n.byName = map[string]*member{}
	}
	if old := n.byName[m.name]; old != nil && !old.deleted {
		m.variant = old
	}
	n.list = append(n.list, m)
	n.byName[m.name] = m
	return m
}
