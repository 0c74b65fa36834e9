package boundary

import (
	"slices"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// Same reports whether two parameters, perhaps of different releases or
// versions of a file, accept the same values and let them arrive alike. The
// wording of their errors may differ.
func Same(a, b *resolve.Param) bool { return paramReceiver(a).same(paramReceiver(b)) }

// SameVar is Same for attributes, locals and return values.
func SameVar(am *resolve.Module, a *resolve.Var, bm *resolve.Module, b *resolve.Var) bool {
	return varReceiver(am, a).same(varReceiver(bm, b))
}

func (r receiver) same(other receiver) bool {
	return r.takesNone() == other.takesNone() && r.takesAnyNumber() == other.takesAnyNumber() &&
		(isSequenceIndex(r.param) == isSequenceIndex(other.param) || r.t.Name == "Py_ssize_t") &&
		r.sameType(other.Context, r.t, other.t, 0)
}

func (c Context) sameType(other Context, a, b *resolve.Type, depth int) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Kind != b.Kind {
		return false
	}
	sameItems := func(x, y *resolve.Type) bool { return depth > maxDepth || c.sameType(other, x, y, depth+1) }
	agreeOn := func(t release.Trait) bool { return c.has(t) == other.has(t) }
	switch a.Kind {
	case resolve.Object, resolve.Bint:
		return true
	case resolve.Builtin, resolve.Extension:
		return className(a) == className(b)
	case resolve.Int, resolve.Enum:
		x, y := cIntegerOf(a), cIntegerOf(b)
		x.name = y.name
		return x == y
	case resolve.Char, resolve.Float, resolve.Complex:
		return a.Bits == b.Bits
	case resolve.CString:
		return c.takesText() == other.takesText()
	case resolve.Memoryview, resolve.Buffer:
		return className(a) == className(b) && layoutOf(a) == layoutOf(b) && slices.Equal(a.Axes, b.Axes) &&
			a.Cast == b.Cast && a.ReadOnly == b.ReadOnly && sameItems(a.Elem, b.Elem)
	case resolve.CTuple:
		return agreeOn(release.CTupleTakesSequences) && slices.EqualFunc(a.Items, b.Items, sameItems)
	case resolve.Struct:
		// Nested structs go by name, which keeps the comparison linear.
		return a.Name == b.Name && (depth > 0 || slices.EqualFunc(a.Fields, b.Fields, func(x, y *resolve.Var) bool {
			return x.Name == y.Name && sameItems(x.Type, y.Type)
		}))
	case resolve.Fused:
		return slices.EqualFunc(a.Items, b.Items, sameItems)
	}
	return a.Underlying().Name == b.Underlying().Name && a.Length == b.Length && sameItems(a.Elem, b.Elem) &&
		slices.EqualFunc(a.Items, b.Items, sameItems) && (!isCppString(a) || c.takesText() == other.takesText())
}

func className(t *resolve.Type) string {
	if t.Class != nil {
		return t.Class.TypeName()
	}
	return RuntimeType(t).TypeName()
}
