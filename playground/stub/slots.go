package stub

import (
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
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
