package stub

import (
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// The special methods of a cdef class that Python sees under other names, or not at all.

// renameSlots gives a cdef class's special methods the names that Python sees.
func (w *writer) renameSlots(class *resolve.Class, members *namespace) {
	for _, m := range members.list {
		if m.funcs == nil || !isDunder(m.name) {
			continue
		}
		switch {
		case m.name == "__cinit__" && constructorOf(class, 0) == m.funcs[0]:
			m.name = "__init__"
		case m.name == "__nonzero__" && !members.has("__bool__"):
			m.name = "__bool__"
		case m.name == "__long__" && !members.has("__int__"):
			m.name = "__int__"
		case m.name != "__richcmp__" && m.name != "__getbuffer__" && m.name != "__releasebuffer__":
			m.deleted = m.deleted || isHiddenSlot(w.module, m.name)
		}
	}
}

// isHiddenSlot reports a method of a cdef class that Python cannot see by that name.
func isHiddenSlot(m *resolve.Module, name string) bool {
	const (
		always = " __cinit__ __dealloc__ __richcmp__ __getbuffer__ __releasebuffer__ __nonzero__ __long__ "
		legacy = " __div__ __rdiv__ __idiv__ __hex__ __oct__ __cmp__ __getreadbuffer__ __getwritebuffer__" +
			" __getsegcount__ __getcharbuffer__ "
	)
	return inWords(always, name) || m.Release.Has(release.HidesLegacySlots) && inWords(legacy, name)
}

// writeSlot writes the methods that a C-level slot stands for, if m is one.
func (w *writer) writeSlot(s scope, m *member) bool {
	since := w.lines
	switch m.name {
	case "__richcmp__":
		rest := "(self, other: " + w.spell(s, objectHint) + ", /) -> " + w.spell(s, boolHint) + ": ..."
		for _, name := range [...]string{"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"} {
			if !w.inner.has(name) {
				w.line("def ", name, rest)
			}
		}
	case "__getbuffer__":
		w.line("def __buffer__(self, flags: ", w.spell(s, intHint), ", /) -> ", w.supply(s, "builtins.memoryview"), ": ...")
	case "__releasebuffer__":
		w.line("def __release_buffer__(self, buffer: ", w.supply(s, "builtins.memoryview"), ", /) -> None: ...")
	default:
		return false
	}
	w.anchor(s, m, since)
	return true
}

// maxAncestors bounds every walk up a class's bases.
const maxAncestors = 32

// parentsOf lists a class's bases, with the methods that their own .pyx adds to a .pxd.
func parentsOf(class *resolve.Class) []*resolve.Class {
	parents := class.Parents()
	for _, parent := range parents {
		if parent.Opaque && parent.Module != nil && parent.Module != class.Module {
			parent.Module.Complete()
		}
	}
	return parents
}

func ownMethod(class *resolve.Class, name string) *resolve.Func {
	if sym := class.Member(name); sym != nil && sym.Kind == resolve.SymFunc {
		return sym.Func
	}
	return nil
}

// constructorOf is the function that the stub shows as a class's __init__, its
// own or inherited, or nil. A __cinit__ stands in for a missing one, unless it
// takes whatever it is given and a base says more.
func constructorOf(class *resolve.Class, depth int) *resolve.Func {
	if init := ownMethod(class, "__init__"); init != nil {
		return init
	}
	if class.Dataclass != nil && class.Dataclass.Init != nil {
		return class.Dataclass.Init
	}
	cinit := ownMethod(class, "__cinit__")
	if class.Type == nil {
		cinit = nil
	}
	if cinit != nil && namesArguments(cinit) {
		return cinit
	}
	if parents := parentsOf(class); len(parents) > 0 && depth < maxAncestors {
		if init := constructorOf(parents[0], depth+1); init != nil {
			return init
		}
	}
	if len(class.Bases) > 0 && !basesAreSeen(class, 0) && (cinit == nil || len(cinit.Params) == 1) {
		return nil
	}
	return cinit
}

func namesArguments(f *resolve.Func) bool {
	for _, p := range f.Params {
		if !p.Self && p.Kind < resolve.StarArgs {
			return true
		}
	}
	return false
}

// basesAreSeen reports whether all that a class inherits is in the project.
func basesAreSeen(class *resolve.Class, depth int) bool {
	written := 0
	for _, base := range class.Bases {
		if generic, ok := base.(*syntax.Subscript); ok {
			base = generic.X
		}
		if !inWords(" object abc.ABC Generic ", canonical(pathOf(class.Module, base))) {
			written++
		}
	}
	parents := parentsOf(class)
	if class.Opaque || class.Node == nil || written > len(parents) || len(parents) > 1 && depth > 2 || depth > maxAncestors {
		return false
	}
	for _, parent := range parents {
		if !basesAreSeen(parent, depth+1) {
			return false
		}
	}
	return true
}
