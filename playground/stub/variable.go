package stub

import (
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (s scope) attributeHint(attr *resolve.Var, way flow) *hint {
	if h, _ := s.variableHint(attr, way, nil); h != nil && (attr.Type.Kind != resolve.Object || attr.Annotation != nil) {
		return h
	}
	return objectHint
}

// writeAttribute writes a C attribute. A readonly one is a property without a setter.
func (w *writer) writeAttribute(s scope, m *member) {
	since := w.lines
	h := s.attributeHint(m.attr, outward)
	switch {
	case s.class.Dataclass != nil && m.value != nil:
		w.line(m.name, ": ", w.spell(s, h), " = ", w.fieldDefault(s.in(s.class.Loc.File), m.value, h))
	case s.class.Dataclass != nil || m.attr.Visibility == resolve.Public:
		w.line(m.name, ": ", w.spell(s, h))
	default:
		w.line("@", w.supply(s, "builtins.property"))
		w.line("def ", m.name, "(self) -> ", w.spell(s, h), ": ...")
	}
	w.anchor(s, m, since)
}

func (w *writer) writeVariable(s scope, m *member) {
	since := w.lines
	switch {
	case m.alias != nil:
		s.typeParams = m.alias.TypeParams
		w.line("type ", m.name, w.typeParams(s, s.typeParams), " = ", w.spell(s, s.annotation(m.alias.Value, outward)))
	case m.annotation != nil && (m.value == nil || s.class == nil || !isEnum(s.class, 0)):
		w.line(m.name, ": ", w.annotatedVariable(s, m))
	case m.typed != nil && m.unreal:
		w.line(m.name, ": ", w.supply(s, "typing.TypeAlias"), " = ", w.spell(s, m.typed))
	case m.typed != nil:
		w.line(m.name, ": ", w.spell(s, m.typed))
	default:
		w.line(m.name, w.plainVariable(s, m))
	}
	if doc := w.docstring(m.doc); doc != "" {
		w.writeDocstring(doc)
	}
	w.anchor(s, m, since)
}

// annotatedVariable spells what follows the colon.
func (w *writer) annotatedVariable(s scope, m *member) string {
	h := s.annotation(m.annotation, outward)
	kind := special(h.path)
	switch {
	case m.value == nil:
		return w.spell(s, h)
	case kind == "TypeAlias":
		return w.spell(s, h) + " = " + w.spell(s, s.annotation(m.value, outward))
	case (kind == "Final" || kind == "ClassVar") && len(h.args) == 0:
		if text := literal(s.file, m.value); text != "" {
			return w.spell(s, h) + " = " + text
		}
		return w.spell(s, h.with(w.inferred(s, m.value)))
	}
	if syntax.IsNone(m.value) || syntax.IsNone(fieldArgument(s, m.value, "default")) {
		if len(h.args) == 1 && (kind == "Final" || kind == "ClassVar" || h.path == "dataclasses.InitVar") {
			h = h.with(s.orNone(h.args[0]))
		} else {
			h = s.orNone(h)
		}
	}
	if s.class != nil && isField(s.class, m) {
		return w.spell(s, h) + " = " + w.fieldDefault(s, m.value, h)
	}
	if !m.rebound {
		if value := w.defaultValue(s, m.value, h, false); value != "..." {
			return w.spell(s, h) + " = " + value
		}
	}
	return w.spell(s, h)
}

// fieldCall is e if it calls dataclasses.field, and otherwise nil.
func fieldCall(s scope, e syntax.Expr) *syntax.Call {
	if call, ok := e.(*syntax.Call); ok && strings.TrimPrefix(pathOf(s.m, call.Func), "cython.") == "dataclasses.field" {
		return call
	}
	return nil
}

func fieldArgument(s scope, e syntax.Expr, name string) syntax.Expr {
	if call := fieldCall(s, e); call != nil {
		for _, arg := range call.Args {
			if arg.Name.Text == name {
				return arg.Value
			}
		}
	}
	return nil
}

// fieldDefault keeps of a field() call what a type checker reads.
func (w *writer) fieldDefault(s scope, e syntax.Expr, h *hint) string {
	call := fieldCall(s, e)
	if call == nil {
		return w.defaultValue(s, e, h, false)
	}
	var args []string
	unspelled, inInit := false, true
	for _, arg := range call.Args {
		name, want := arg.Name.Text, h
		if name != "default" {
			want = nil
		}
		if !inWords(" default default_factory init kw_only repr compare hash ", name) {
			continue
		}
		if text := w.defaultValue(s, arg.Value, want, false); text != "..." {
			args, inInit = append(args, name+"="+text), inInit && (name != "init" || text != "False")
		} else if strings.HasPrefix(name, "default") {
			unspelled = true
		}
	}
	switch {
	case !unspelled || !inInit:
	case fieldArgument(s, e, "kw_only") == nil:
		return "..."
	default:
		// A type checker takes "..." for a value only where it stands alone.
		args = append(args, "default="+w.supply(s, "typing.cast")+"("+w.spell(s, anyHint)+", ...)")
	}
	return w.value(s, call.Func) + "(" + strings.Join(args, ", ") + ")"
}

// plainVariable spells what follows the name of a variable that has no annotation.
func (w *writer) plainVariable(s scope, m *member) string {
	e := m.value
	call, called := e.(*syntax.Call)
	switch {
	case s.class != nil && isEnum(s.class, 0) && !isDunder(m.name):
		return " = " + w.defaultValue(s, e, nil, false)
	case e == nil:
	case m.name == "__hash__" && syntax.IsNone(e):
		return ": " + w.supply(s, "typing.ClassVar") + "[None]  # type: ignore[assignment]"
	case s.class != nil && !isDunder(m.name) && retypes(s, m):
		return ": " + w.spell(s, classVariable(s.class, incompleteHint))
	case m.rebound:
	case s.isType(e):
		if h := s.annotation(e, outward); h != incompleteHint {
			return " = " + w.spell(s, h)
		}
	case called && definesType(pathOf(s.m, call.Func)) && s.printable(e, true):
		return " = " + w.call(s, call, w.typeArgument(call))
	case s.class != nil && (m.name == "__slots__" || m.name == "__match_args__") && s.printable(e, false):
		return " = " + w.value(s, e)
	case isConstant(e) && !syntax.IsNone(e):
		if value := w.defaultValue(s, e, nil, false); value != "..." {
			return " = " + value
		}
	}
	h := incompleteHint
	if !m.rebound || literal(s.file, e) != "" {
		h = w.inferred(s, e)
	}
	return ": " + w.spell(s, classVariable(s.class, h))
}

// classVariable keeps an annotation from making a dataclass's variable a field.
func classVariable(class *resolve.Class, h *hint) *hint {
	if class != nil && class.Dataclass != nil {
		return library("typing.ClassVar", h)
	}
	return h
}

// retypes reports a class variable whose value may not have the type that a base gives it.
func retypes(s scope, m *member) bool {
	l := inherited(s.class, m.name)
	if l.symbol == nil || l.symbol.Var == nil {
		return l.found()
	}
	c := checker{scope: s}
	base := c.symbol(l.symbol, false).hint
	return (base != nil || !syntax.IsNone(l.symbol.Var.Default)) && (base == nil || c.assignable(c.infer(m.value), base) != Yes)
}

// isConstant reports a value from which a type checker infers a whole type.
func isConstant(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.List, *syntax.Set, *syntax.Dict:
		return false
	case *syntax.Binary:
		// A type checker would read names joined by | as a union.
		return e.Op != "|"
	case *syntax.Tuple:
		for _, item := range e.Items {
			if !isConstant(item) {
				return false
			}
		}
	}
	return true
}

// definesType reports a function whose call a type checker reads as a definition.
func definesType(path string) bool {
	return inWords(" TypeVar ParamSpec TypeVarTuple NewType NamedTuple TypedDict ", special(path)) ||
		inWords(" collections.namedtuple enum.Enum enum.IntEnum enum.Flag enum.IntFlag enum.StrEnum ", path)
}

// typeArgument spells the arguments of such a call, whose quoted types must be bound too.
func (w *writer) typeArgument(call *syntax.Call) func(scope, syntax.Expr) string {
	return func(s scope, e syntax.Expr) string {
		_, quoted := e.(*syntax.String)
		if quoted && e != call.Args[0].Value && inWords(" TypeVar NewType ", special(pathOf(s.m, call.Func))) {
			return w.spell(s, s.annotation(e, outward))
		}
		return w.value(s, e)
	}
}

// inferred is the hint for a variable that holds e.
func (w *writer) inferred(s scope, e syntax.Expr) *hint {
	if e == nil || syntax.IsNone(e) {
		return incompleteHint
	}
	c := checker{scope: s}
	return c.infer(e).declared()
}
