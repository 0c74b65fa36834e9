package boundary

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// maxKnownItems is the most items of an array that are kept.
	maxKnownItems = 64
	// maxArraySize keeps a size within what surely allocates.
	maxArraySize  = 1 << 26
	maxDimensions = 8
)

// Make calls a function or class of numpy, array, decimal or fractions, or
// builtins.memoryview, by its dotted path. It returns nil if the call is not
// modelled, or would raise.
func Make(path string, args []*Value, keywords []Keyword) *Value {
	if name, ok := strings.CutPrefix(path, "numpy."); ok {
		return makeNumPy(name, args, keywords)
	}
	if len(keywords) > 0 || len(args) == 0 || slices.ContainsFunc(args, func(v *Value) bool { return v.Vague }) {
		return nil
	}
	switch path {
	case "builtins.memoryview":
		if b, _ := export(args[0], demand{}); b != nil && len(args) == 1 && len(b.Shape) > 0 {
			return &Value{Kind: Array, Type: Type{Lib: MemoryViewType}, Buffer: b}
		}
	case "array.array":
		return makeStdArray(args)
	case "decimal.Decimal":
		return makeDecimal(args)
	case "fractions.Fraction":
		return makeFraction(args)
	}
	return nil
}

func makeStdArray(args []*Value) *Value {
	code := args[0].Text
	if args[0].Kind != Str || len(code) != 1 || !strings.Contains("bBhHiIlLqQfd", code) || len(args) > 2 {
		return nil
	}
	dtype, v := dtypeNamed(code), New(arrayType)
	if len(args) == 2 {
		if !args[1].Is(ListType) && !args[1].Is(TupleType) && !args[1].Is(RangeType) {
			return nil
		}
		for _, item := range args[1].Items {
			held := scalar(dtype, item)
			switch {
			case held == nil || dtype.isInteger() && !item.isInt():
				return nil
			case dtype.isInteger():
				v.Items = append(v.Items, plainInt(held))
			default:
				v.Items = append(v.Items, plainFloat(held))
			}
		}
	}
	v.Buffer = newBuffer(dtype, []int{len(v.Items)}, false)
	return v
}

// makeDecimal keeps to short numbers, which a float holds closely enough to truncate rightly.
func makeDecimal(args []*Value) *Value {
	text := args[0].Text
	if args[0].Is(IntType) || args[0].Is(FloatType) {
		text, _ = args[0].Repr()
	} else if !args[0].Is(StrType) {
		return nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || len(args) > 1 || len(text) > 15 || strings.Trim(text, "-.0123456789") != "" {
		return nil
	}
	return &Value{Kind: Number, Type: Type{Lib: decimalType}, Real: f}
}

func makeFraction(args []*Value) *Value {
	parts := [2]float64{1, 1}
	for i, arg := range args {
		if i == 2 || !arg.Is(IntType) || !arg.Int.Fits(32, true) || i == 1 && arg.Int.Sign() == 0 {
			return nil
		}
		parts[i] = arg.Int.Float()
	}
	v := New(fractionType)
	if parts[0] != 0 {
		v.Real = parts[0] / parts[1]
	}
	return v
}

func makeNumPy(name string, args []*Value, keywords []Keyword) *Value {
	if class := Library("numpy." + name); class != nil {
		switch {
		case len(keywords) > 0 || len(args) > 1 || class == NDArrayType:
			return nil
		case len(args) == 0:
			return New(class)
		case class.Dtype != nil:
			return scalar(class.Dtype, args[0])
		case args[0].Is(class.Base) && !args[0].Vague && !strings.Contains(args[0].Text, "\x00"):
			return NewText(class, args[0].Text)
		}
		return nil
	}
	required := 1
	switch name {
	case "full":
		required = 2
	case "arange":
		required = max(1, min(len(args), 2))
	}
	dtype, order, ok := arrayOptions(args, required, keywords)
	if !ok || name == "arange" && (len(args) > 2 || order != "") {
		return nil
	}
	switch name {
	case "zeros", "empty", "ones", "full", "eye", "identity":
		return filledArray(name, args, dtype, order == "F")
	case "arange":
		return countingArray(args, dtype)
	case "array", "asarray":
		return arrayFrom(args[0], dtype, order, name == "array")
	case "ascontiguousarray", "asfortranarray":
		if v := arrayFrom(args[0], dtype, strings.ToUpper(name[2:3]), false); v != nil && order == "" && len(v.Buffer.Shape) > 0 {
			return v
		}
	case "frombuffer":
		return arrayOver(args[0], dtype)
	}
	return nil
}

// arrayOptions reads the dtype and order that may follow the required arguments.
func arrayOptions(args []*Value, required int, keywords []Keyword) (dtype *Dtype, order string, ok bool) {
	if len(args) == required+1 {
		keywords = append([]Keyword{{"dtype", args[required]}}, keywords...)
	} else if len(args) != required {
		return nil, "", false
	}
	for _, k := range keywords {
		switch {
		case k.Name == "dtype" && dtype == nil && dtypeOf(k.Value) != nil:
			dtype = dtypeOf(k.Value)
		case k.Name == "order" && k.Value.Kind == Str && (k.Value.Text == "C" || k.Value.Text == "F"):
			order = k.Value.Text
		default:
			return nil, "", false
		}
	}
	return dtype, order, true
}

// shapeOf reads lengths, given one by one or as one tuple or list.
func shapeOf(lengths ...*Value) (shape []int, ok bool) {
	if len(lengths) == 1 && (lengths[0].Is(TupleType) || lengths[0].Is(ListType)) && !lengths[0].Vague {
		lengths = lengths[0].Items
	}
	size := int64(1)
	for _, length := range lengths {
		n, small := length.Int.Int64()
		if !length.Is(IntType) || length.Vague || !small || n < 0 || n > maxArraySize {
			return nil, false
		}
		if size *= max(n, 1); size > maxArraySize {
			return nil, false
		}
		shape = append(shape, int(n))
	}
	return shape, len(shape) <= maxDimensions
}

// newArray is an array whose content is item(i), if item is not nil. It is nil
// if an item does not suit the dtype.
func newArray(b *Buffer, item func(i int) *Value) *Value {
	v := &Value{Kind: Array, Type: Type{Lib: NDArrayType}, Buffer: b}
	if item == nil || scalarTypeOf(b.Dtype) == nil {
		return v
	}
	for i := range min(b.size(), maxKnownItems) {
		held := scalar(b.Dtype, item(i))
		if held == nil {
			return nil
		}
		if b.size() == 1 || len(b.Shape) == 1 && b.size() <= maxKnownItems {
			v.Items = append(v.Items, held)
		}
	}
	return v
}

func filledArray(name string, args []*Value, dtype *Dtype, fortran bool) *Value {
	shape, ok := shapeOf(args[0])
	var item func(int) *Value
	switch name {
	case "zeros", "ones":
		item = func(int) *Value { return NewBool(name == "ones") }
	case "full":
		item = func(int) *Value { return args[1] }
		if dtype == nil {
			dtype = naturalDtype(args[1:2])
		}
		ok = ok && dtype != nil && scalarTypeOf(dtype) != nil
	case "eye", "identity":
		ok = ok && args[0].isInt() && len(args) == 1 && shape[0] < 1<<12 && !fortran
		shape = append(shape, shape...)
	}
	if !ok {
		return nil
	}
	if dtype == nil {
		dtype = dtypeNamed("float64")
	}
	return newArray(newBuffer(dtype, shape, fortran), item)
}

func countingArray(args []*Value, dtype *Dtype) *Value {
	var bounds [2]int64
	for i, arg := range args {
		bound := scalar(dtypeNamed("int16"), arg)
		if bound == nil || !arg.Is(IntType) && (!arg.Is(FloatType) || arg.Real != bound.Int.Float()) {
			return nil
		}
		bounds[2-len(args)+i], _ = bound.Int.Int64()
	}
	if dtype == nil {
		dtype = naturalDtype(args)
	}
	if dtype.kind == 'b' || dtype.kind == 'U' {
		return nil
	}
	b := newBuffer(dtype, []int{int(max(0, bounds[1]-bounds[0]))}, false)
	return newArray(b, func(i int) *Value { return NewInt(Small(bounds[0] + int64(i))) })
}

// naturalDtype is the dtype that NumPy picks for plain Python values, or nil.
func naturalDtype(values []*Value) *Dtype {
	if len(values) == 0 {
		return dtypeNamed("float64")
	}
	widest := Bool
	for _, v := range values {
		if v.Kind < Bool || v.Kind > Str || v.Class != nil || v.Lib.Base != nil && v.Kind != Bool || v.Vague || !v.Int.Fits(64, true) {
			return nil
		}
		widest = max(widest, v.Kind)
	}
	if widest == Str {
		return &textDtype
	}
	return dtypeNamed("?ldD"[widest-Bool:][:1])
}

// arrayFrom is numpy.array, or numpy.asarray if fresh is false.
func arrayFrom(source *Value, dtype *Dtype, order string, fresh bool) *Value {
	if old := source.Buffer; old != nil {
		if dtype == nil {
			dtype = old.Dtype
		}
		fortran := order == "F" || order == "" && old.contiguous(true) && !old.contiguous(false)
		switch {
		case !fresh && dtype == old.Dtype && (order == "" || old.contiguous(fortran)):
			if source.Is(NDArrayType) {
				return source
			}
			return newArray(old, nil)
		case scalarTypeOf(old.Dtype) == nil, order == "" && len(old.Shape) > 1 && !old.contiguous(fortran):
			return nil
		}
		return newArray(newBuffer(dtype, old.Shape, fortran), nil)
	}
	var shape []int
	level := []*Value{source}
	for len(level) > 0 && isRow(level[0]) && len(shape) < maxDimensions {
		length := len(level[0].Items)
		var next []*Value
		for _, row := range level {
			if !isRow(row) || len(row.Items) != length || len(next) > maxKnownItems {
				return nil
			}
			next = append(next, row.Items...)
		}
		shape, level = append(shape, length), next
	}
	natural := naturalDtype(level)
	if dtype == nil {
		dtype = natural
	}
	if natural == nil || len(level) > maxKnownItems {
		return nil
	}
	return newArray(newBuffer(dtype, shape, order == "F"), func(i int) *Value { return level[i] })
}

func isRow(v *Value) bool { return !v.Vague && (v.Is(ListType) || v.Is(TupleType) || v.Is(RangeType)) }

func arrayOver(source *Value, dtype *Dtype) *Value {
	if dtype == nil {
		dtype = dtypeNamed("float64")
	}
	if source.Vague || source.Kind != Bytes && source.Kind != ByteArray || scalarTypeOf(dtype) == nil || len(source.Text)%dtype.size != 0 {
		return nil
	}
	b := newBuffer(dtype, []int{len(source.Text) / dtype.size}, false)
	b.ReadOnly = source.Kind == Bytes
	return newArray(b, nil)
}

// ArrayMember is a NumPy array's attribute (T, ndim, shape, size) if args is
// nil, or else the result of its method (astype, reshape, copy), or nil.
func (v *Value) ArrayMember(name string, args []*Value) *Value {
	b := v.Buffer
	if b == nil || !v.Is(NDArrayType) {
		return nil
	}
	if args == nil {
		return b.attribute(name)
	}
	switch {
	case name == "copy" && len(args) == 0:
		return arrayFrom(v, nil, "C", true)
	case name == "astype" && len(args) == 1 && dtypeOf(args[0]) != nil:
		return arrayFrom(v, dtypeOf(args[0]), "", true)
	case name == "reshape" && len(args) > 0 && b.contiguous(false):
		if shape, ok := shapeOf(args...); ok {
			if view := newBuffer(b.Dtype, shape, false); view.size() == b.size() {
				view.ReadOnly = b.ReadOnly
				return newArray(view, nil)
			}
		}
	}
	return nil
}

func (b *Buffer) attribute(name string) *Value {
	switch name {
	case "ndim":
		return NewInt(Small(int64(len(b.Shape))))
	case "size":
		return NewInt(Small(int64(b.size())))
	case "shape":
		shape := New(TupleType)
		for _, length := range b.Shape {
			shape.Items = append(shape.Items, NewInt(Small(int64(length))))
		}
		return shape
	case "T":
		view := b.clone()
		slices.Reverse(view.Shape)
		slices.Reverse(view.Strides)
		return newArray(view, nil)
	}
	return nil
}

func (b *Buffer) clone() *Buffer {
	return &Buffer{b.Dtype, slices.Clone(b.Shape), slices.Clone(b.Strides), b.ReadOnly}
}

// Stepped is a NumPy array sliced as in a[::2] or a[:, ::-1], given each
// leading dimension's step, or nil.
func (v *Value) Stepped(steps ...int) *Value {
	if v.Buffer == nil || !v.Is(NDArrayType) || len(steps) > len(v.Buffer.Shape) {
		return nil
	}
	view := v.Buffer.clone()
	for i, step := range steps {
		gap := max(step, -step)
		if gap <= 0 || gap > maxArraySize {
			return nil
		}
		view.Shape[i] = (view.Shape[i] + gap - 1) / gap
		if view.Shape[i] > 1 {
			view.Strides[i] *= step
		}
	}
	return newArray(view, nil)
}
