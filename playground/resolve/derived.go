package resolve

import (
	"slices"
	"strings"
)

// tooDeep stands for a type nested past maxTypeDepth.
var tooDeep = &Type{Kind: Unknown, Name: "a type nested too deep"}

// around finishes a type that holds others.
func around(t *Type, inner ...*Type) *Type {
	for _, part := range inner {
		t.depth = max(t.depth, part.depth+1)
		if t.Assumed == nil {
			t.Assumed = part.Assumed
		}
	}
	if t.depth > maxTypeDepth || len(t.Name) > 1000 {
		return tooDeep
	}
	return t
}

func pointerTo(elem *Type) *Type {
	t := &Type{Kind: Pointer, Name: elem.String() + " *", Elem: elem}
	if strings.HasSuffix(elem.Name, "*") {
		t.Name = elem.Name + "*"
	}
	if target := elem.Underlying(); target.Kind == Int && strings.HasSuffix(target.Name, "char") {
		t.Kind = CString
	}
	return around(t, elem)
}

func constOf(t *Type) *Type {
	if t.IsPython() || t.Kind == Fused {
		return t
	}
	qualified := *t
	qualified.Const = true
	return &qualified
}

func typedefOf(name string, target *Type, extern bool) *Type {
	if target.IsPython() || target.Kind == Complex || target.Kind == Fused {
		return target
	}
	t := *target
	t.Name, t.Typedef, t.Extern, t.Library = name, target, extern, false
	return around(&t, target)
}

func joinTypes(items []*Type, separator string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return strings.Join(names, separator)
}

func tupleOf(items []*Type) *Type {
	return around(&Type{Kind: CTuple, Name: "(" + joinTypes(items, ", ") + ")", Items: items}, items...)
}

func memoryviewOf(elem *Type, readOnly bool, axes []Axis) *Type {
	names := make([]string, len(axes))
	for i, axis := range axes {
		names[i] = ":"
		if axis == Contiguous {
			names[i] = "::1"
		}
	}
	name := elem.String() + "[" + strings.Join(names, ", ") + "]"
	return around(&Type{Kind: Memoryview, Name: name, Elem: elem, Axes: axes, ReadOnly: readOnly || elem.Const}, elem)
}

// String is the type as Cython's compile errors spell it.
func (t *Type) String() string {
	switch {
	case t.Kind == Object:
		return "Python object"
	case t.Kind == Builtin:
		return t.Name + " object"
	case t.Kind == CppClass && t.Typedef == nil && len(t.Items) > 0:
		return t.Name + "[" + joinTypes(t.Items, ",") + "]"
	case t.Const && t.Typedef == nil:
		return "const " + t.Name
	}
	return t.Name
}

// mayBeSame reports whether Cython could take two types for one. What is
// unseen may be anything, so that it never causes an error.
func mayBeSame(a, b *Type) bool {
	if a.Assumed != nil || b.Assumed != nil || a.Kind == Unknown || b.Kind == Unknown {
		return true
	}
	// A library's typedef is declared with another width than its true one.
	if a.Kind == Int && b.Kind == Int && (a.Library || b.Library || a.Typedef != nil && a.Typedef.Library || b.Typedef != nil && b.Typedef.Library) {
		return a.Signed == b.Signed
	}
	if a.Kind == Fused || b.Kind == Fused {
		return true
	}
	a, b = a.Underlying(), b.Underlying()
	switch {
	case a.Kind != b.Kind:
		return a.Kind == Buffer && a.Class == b.Class || b.Kind == Buffer && a.Class == b.Class
	case a.Kind == Extension:
		return a.Class == b.Class
	case a.Elem != nil && b.Elem != nil:
		return slices.Equal(a.Axes, b.Axes) && a.ReadOnly == b.ReadOnly && mayBeSame(a.Elem, b.Elem)
	}
	if (a.Kind == Builtin || a.Kind == CTuple || a.Kind == CppClass && len(a.Items) == len(b.Items)) && !slices.EqualFunc(a.Items, b.Items, mayBeSame) {
		return false
	}
	return a.Kind == Object || a.Kind == CTuple || a.Name == b.Name
}

// convertible reports whether Cython can make the type from a Python object, as far as is known.
func convertible(t *Type) bool {
	switch t = t.Underlying(); {
	case t.Assumed != nil:
		return true
	case t.Kind == Pointer:
		return t.Elem.Name == "Py_UNICODE" || t.Elem.Kind == Fused || t.Elem.Kind == Unknown && t.Elem.Name != "PyObject"
	}
	return t.Kind != Void && !t.holdsPointer
}
