package stub

import (
	"strconv"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// writeCType writes a cpdef enum, a struct as the dict that it becomes, or a fused type's TypeVar.
func (w *writer) writeCType(s scope, m *member) {
	t, since := m.ctype, w.lines
	switch t.Kind {
	case resolve.Fused:
		choices := w.spellAll(s, s.pythonType(t, outward).args, ", ")
		w.line(m.name, " = ", w.supply(s, "typing.TypeVar"), `("`, m.name, `", `, choices, ")")
	case resolve.Struct:
		w.line("@", w.supply(s, "typing.type_check_only"))
		w.line("class ", m.name, "(", w.supply(s, "typing.TypedDict"), "):")
		for _, field := range t.Fields {
			if isKeyword(field.Name) {
				w.line("    ...")
			} else {
				w.line("    ", field.Name, ": ", w.spell(s, s.pythonType(field.Type, outward)))
			}
		}
	default:
		w.writeEnum(s, m)
	}
	w.anchor(s, m, since)
}

func enumBase(e *resolve.EnumDef) string {
	if !e.Scoped && e.Module.Release.Has(release.EnumIsFlag) {
		return "enum.IntFlag"
	}
	return "enum.IntEnum"
}

func (w *writer) writeEnum(s scope, m *member) {
	e := m.ctype.Enum
	w.line("class ", m.name, "(", w.supply(s, enumBase(e)), "):")
	w.depth++
	body := w.lines
	if doc := w.docstring(m.enum.Doc); doc != "" {
		w.writeDocstring(doc)
		w.line()
	}
	for _, item := range e.Members {
		switch {
		case isKeyword(item.Name):
		case item.Known:
			w.line(item.Name, " = ", strconv.FormatInt(item.Value, 10))
		default:
			w.line(item.Name, " = ...")
		}
	}
	if w.lines == body {
		w.line("...")
	}
	w.depth--
}
