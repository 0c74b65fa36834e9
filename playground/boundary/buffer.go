package boundary

import (
	"slices"
	"strconv"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A Buffer is the layout of an array.
type Buffer struct {
	Dtype *Dtype
	// Strides count items, not bytes.
	Shape, Strides []int
	ReadOnly       bool
}

// newBuffer lays an array out in C order, or in Fortran order.
func newBuffer(dtype *Dtype, shape []int, fortran bool) *Buffer {
	b := &Buffer{Dtype: dtype, Shape: shape, Strides: make([]int, len(shape))}
	stride := 1
	for i := range shape {
		if !fortran {
			i = len(shape) - 1 - i
		}
		b.Strides[i] = stride
		stride *= shape[i]
	}
	return b
}

func (b *Buffer) size() int {
	size := 1
	for _, length := range b.Shape {
		size *= length
	}
	return size
}

func (b *Buffer) contiguous(fortran bool) bool {
	for i, stride := range newBuffer(b.Dtype, b.Shape, fortran).Strides {
		if b.Shape[i] > 1 && b.Strides[i] != stride && b.size() > 0 {
			return false
		}
	}
	return true
}

// A demand is what a memoryview or a buffer type asks of the exporter.
type demand struct {
	writable, c, fortran bool
}

// export is PyObject_GetBuffer. Each exporter words its own refusals.
func export(v *Value, d demand) (*Buffer, Outcome) {
	if !v.lacks("__getbuffer__", "__buffer__") || v.Kind == Array && v.Buffer == nil {
		return nil, unknown("The layout of " + v.Brief() + " is not known.")
	}
	b := v.Buffer
	exception, subject, readOnly := "BufferError", "memoryview: underlying buffer", ""
	switch {
	case v.Kind == Bytes || v.Kind == ByteArray:
		b = newBuffer(dtypeNamed("uint8"), []int{len(v.Text)}, false)
		b.ReadOnly, readOnly = v.Kind == Bytes, "Object is not writable."
	case v.Lib.Dtype != nil || v.Lib.Extends(NumPyStrType):
		b, readOnly = &Buffer{Dtype: &textDtype, ReadOnly: true}, "scalar buffer is readonly"
	case b == nil:
		return nil, typeError("a bytes-like object is required, not '" + v.TypeName() + "'")
	case v.Lib.Extends(NDArrayType):
		exception, subject, readOnly = "ValueError", "ndarray", "buffer source array is read-only"
	case v.Lib.slots&typedView != 0:
		// Cython's own memoryview leaves the layout to the checks that follow.
		if d.writable && b.ReadOnly || d.c && !b.contiguous(false) || d.fortran && !b.contiguous(true) {
			return nil, unknown("What a typed memoryview does when asked for another layout is not modelled.")
		}
	case d.writable && b.ReadOnly:
		return nil, raises(exception, subject+" is not writable")
	}
	switch {
	case d.c && !b.contiguous(false):
		return nil, raises(exception, subject+" is not C-contiguous")
	case d.fortran && !b.contiguous(true):
		return nil, raises(exception, subject+" is not Fortran contiguous")
	case d.writable && b.ReadOnly:
		return nil, raises(exception, readOnly)
	}
	return b, Outcome{}
}

// layoutOf is the order that a memoryview or buffer type demands.
func layoutOf(t *resolve.Type) demand {
	if t.Kind == resolve.Buffer {
		return demand{c: t.Mode == "c", fortran: t.Mode == "fortran"}
	}
	first := slices.Index(t.Axes, resolve.Contiguous)
	return demand{c: first == len(t.Axes)-1, fortran: first == 0 && len(t.Axes) > 1}
}

// validate gets a value's buffer and checks it against a memoryview or buffer type.
func validate(t *resolve.Type, v *Value, d demand) (*Buffer, Outcome) {
	if slices.Contains(t.Axes, resolve.OtherAxis) {
		return nil, unknown("The layouts of `cython.view` are not modelled.")
	}
	b, problem := export(v, d)
	switch {
	case b == nil:
		return nil, problem
	case len(b.Shape) != len(t.Axes):
		return nil, raises("ValueError", "Buffer has wrong number of dimensions (expected "+
			strconv.Itoa(len(t.Axes))+", got "+strconv.Itoa(len(b.Shape))+")")
	}
	if problem = checkItems(t, b.Dtype); !problem.OK() {
		return nil, problem
	}
	return b, Outcome{}
}

// itemKind is a C type's kind and size as NumPy would give them. The kind is 0
// for a type that is not modelled as a buffer's item.
func itemKind(t *resolve.Type) (kind byte, size int) {
	for link := t; link != nil; link = link.Typedef {
		if link.Extern && !link.Library {
			return 0, 0
		}
	}
	size = int(t.Bits / 8)
	switch t.Kind {
	case resolve.Int, resolve.Char:
		if t.Signed {
			return 'i', size
		}
		return 'u', size
	case resolve.Bint:
		return 'i', 4
	case resolve.Float:
		return 'f', size
	case resolve.Complex:
		return 'c', size
	case resolve.Object:
		return 'O', 8
	}
	return 0, 0
}

func itemName(t *resolve.Type) string {
	switch {
	case t.Kind == resolve.Object:
		return "Python object"
	case t.Const:
		return "const " + t.Name
	}
	return t.Name
}

func checkItems(t *resolve.Type, got *Dtype) Outcome {
	kind, size := itemKind(t.Elem)
	gotKind := got.kind
	if gotKind == 'b' {
		gotKind = 'u'
	}
	switch {
	case kind == 0 || t.Cast && got.size == 0:
		return unknown("Buffers of `" + t.Elem.Name + "` are not modelled.")
	case t.Cast && size != got.size:
		return raises("ValueError", "Item size of buffer ("+plural(got.size, "byte")+") does not match size of '"+
			itemName(t.Elem)+"' ("+plural(size, "byte")+")")
	case t.Cast:
		return Outcome{}
	case len(got.cName) == 1:
		return raises("ValueError", "Does not understand character buffer dtype format string ('"+got.cName+"')")
	case size == got.size && (kind == gotKind || itemName(t.Elem) == "char"):
		return Outcome{}
	case t.Elem.Kind == resolve.Bint:
		return unknown("It raises ValueError, which names `bint` or `int` by whichever the module's buffers use first.")
	}
	return raises("ValueError", "Buffer dtype mismatch, expected '"+itemName(t.Elem)+"' but got "+got.cName)
}

func (c Context) toMemoryview(t *resolve.Type, v *Value) Outcome {
	d := layoutOf(t)
	d.writable = !t.ReadOnly
	b, problem := validate(t, v, d)
	if b == nil {
		return problem
	}
	view := *b
	view.ReadOnly = !d.writable
	class := &LibType{Name: c.Module.Name + "._memoryviewslice", Kind: Array, slots: indexable | typedView}
	result := &Value{Kind: Array, Type: Type{Lib: class}, Buffer: &view, Vague: v.Vague}
	if v.Vague {
		result.Buffer = nil
	}
	return passes(result)
}

// acquire takes the buffer of an np.ndarray[...] variable, whose class has been tested.
// The parameter is nil for any other variable.
func acquire(t *resolve.Type, v *Value, p *resolve.Param) Outcome {
	if v.Kind == None {
		return passes(v)
	}
	d := layoutOf(t)
	b, problem := export(v, d)
	switch {
	case b == nil:
		return problem
	case b.ReadOnly && (p == nil || storesInto(p)):
		return unknown("A read-only buffer is refused if the function stores into it at C indices, which is not modelled.")
	}
	if b, problem = validate(t, v, d); b == nil {
		return problem
	}
	return passes(v)
}

// storesInto reports whether the function may assign to an item of the parameter.
func storesInto(p *resolve.Param) (found bool) {
	f := p.Func.Implementation()
	if f == nil || f.Node == nil {
		return true
	}
	search := func(targets ...syntax.Expr) {
		for _, target := range targets {
			syntax.Inspect(target, func(n syntax.Node) bool {
				if item, ok := n.(*syntax.Subscript); ok {
					name, _ := item.X.(*syntax.Name)
					found = found || name != nil && name.Text == p.Name
					return false
				}
				return true
			})
		}
	}
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			search(n.Targets...)
		case *syntax.AugAssign:
			search(n.Target)
		case *syntax.For:
			search(n.Target)
		}
		return !found
	})
	return found
}
