package trace

import (
	"unicode/utf8"

	"pyxlens/playground/boundary"
)

// getItem is Python's v[key].
func (t *tracer) getItem(v, key object) object {
	if isEnumClass(v) && key.Is(boundary.StrType) {
		if member := t.enumOf(v).vars[t.known(key).Text]; member != nil && member.Member != "" {
			return member
		}
		t.raiseKeyError(key)
	}
	if m := t.special(v, "__getitem__"); m != nil {
		return t.call(m, positional(key))
	}
	switch t.known(v).Kind {
	case boundary.Dict:
		return t.dictItem(v, key)
	case boundary.Array:
		return t.arrayItem(v, key)
	case boundary.List, boundary.Tuple, boundary.Str, boundary.Bytes:
		items, lib := t.sequenceItems(v), rootOf(v.Lib)
		if key.Lib != boundary.SliceType {
			return items[t.position(lib, key, len(items), " index")]
		}
		return sequenceOf(lib, t.sliced(items, key))
	}
	if !isPlain(v) {
		t.unmodelled()
	}
	return t.typeError("'" + v.TypeName() + "' object is not subscriptable")
}

func rootOf(lib *boundary.LibType) *boundary.LibType {
	for lib.Base != nil {
		lib = lib.Base
	}
	return lib
}

// isPlain reports whether all that the value's library class can do is modelled,
// so that what is not modelled is an error.
func isPlain(v object) bool {
	if v.Unseen || v.Lib == nil || v.Kind == boundary.ClassObject || v.Lib.Dtype != nil || v.Lib.Extends(boundary.EnumType) && isFlag(v.Type) {
		return false
	}
	return isException(v.Type) || isMade(v.Lib) || v.Lib.Extends(boundary.EnumType) || v.Lib == boundary.OrderedDictType || v.Lib == boundary.DefaultDictType ||
		listed(v.Lib.Name, "object NoneType bool int float str bytes list tuple dict set frozenset function")
}

func (t *tracer) arrayItem(v, key object) object {
	if key.Is(boundary.IntType) && key.Int.Fits(16, true) && len(v.Buffer.Shape) == 1 && t.writtenArray == nil && (v.Is(boundary.NDArrayType) || v.Lib.Name == "array.array") {
		if at := smallOf(key); -len(v.Items) <= at && at < len(v.Items) {
			return v.Items[(at+len(v.Items))%len(v.Items)]
		}
	}
	slicesOf := []object{key}
	if key.Is(boundary.TupleType) {
		slicesOf = key.Items
	}
	var steps []int
	for _, s := range slicesOf {
		if s.Lib != boundary.SliceType || s.Items[0] != none || s.Items[1] != none {
			t.unmodelled()
		}
		steps = append(steps, t.bound(s.Items[2], 1))
	}
	if stepped := v.Stepped(steps...); stepped != nil {
		return stepped
	}
	return t.unmodelled()
}

// sequenceItems lists a list, a tuple, a str or bytes.
func (t *tracer) sequenceItems(v object) []object {
	t.spend(len(v.Text) * 2)
	var items []object
	switch v.Kind {
	case boundary.Str:
		if !utf8.ValidString(v.Text) {
			t.unmodelled()
		}
		for _, r := range v.Text {
			items = append(items, boundary.NewStr(string(r)))
		}
	case boundary.Bytes, boundary.ByteArray:
		for _, b := range []byte(v.Text) {
			items = append(items, integer(int(b)))
		}
	default:
		return v.Items
	}
	return items
}

func sequenceOf(lib *boundary.LibType, items []object) object {
	if lib.Kind != boundary.Str && lib.Kind != boundary.Bytes {
		return boundary.NewItems(lib, items...)
	}
	var text []byte
	for _, item := range items {
		if text = append(text, item.Text...); item.Kind == boundary.Int {
			text = append(text, byte(smallOf(item)))
		}
	}
	return boundary.NewText(lib, string(text))
}

// position checks an index into a sequence. what is " index" or " assignment index".
func (t *tracer) position(lib *boundary.LibType, key object, length int, what string) int {
	name := lib.Name
	if name == "str" {
		name = "string"
	}
	index := t.asIndex(key)
	switch {
	case index == nil && name == "string":
		t.typeError("string indices must be integers, not '" + key.TypeName() + "'")
	case index == nil && name != "bytes":
		t.typeError(name + " indices must be integers or slices, not " + key.TypeName())
	case index == nil || !index.Int.Fits(64, true):
		t.unmodelled()
	}
	if at, _ := index.Int.Int64(); int64(-length) <= at && at < int64(length) {
		return (int(at) + length) % length
	}
	if name == "bytes" {
		t.raise("IndexError", "index out of range")
	}
	t.raise("IndexError", name+what+" out of range")
	return 0
}

// asIndex is operator.index, or nil for a value that has no __index__.
func (t *tracer) asIndex(v object) object {
	if v.Kind == boundary.Int || v.Kind == boundary.Bool || isNumPyInteger(v) {
		return boundary.NewInt(t.known(v).Int)
	}
	if m := t.special(v, "__index__"); m != nil {
		if v = t.call(m, arguments{}); !v.Is(boundary.IntType) {
			t.unmodelled()
		}
		return t.known(v)
	}
	if !isPlain(v) && v.Kind != boundary.Float {
		t.unmodelled()
	}
	return nil
}

func (t *tracer) index(v object) object {
	index := t.asIndex(v)
	if index == nil {
		t.typeError("'" + v.TypeName() + "' object cannot be interpreted as an integer")
	}
	return index
}

// bound is a small int, such as a slice's, or the fallback for None.
func (t *tracer) bound(v object, fallback int) int {
	if v == none {
		return fallback
	}
	if t.known(v).Kind != boundary.Int || !v.Int.Fits(32, true) {
		t.unmodelled()
	}
	return smallOf(v)
}

func (t *tracer) sliced(items []object, slice object) (part []object) {
	n, step := len(items), t.bound(slice.Items[2], 1)
	if t.spend(n); step == 0 {
		t.unmodelled()
	}
	low, high := 0, n
	if step < 0 {
		low, high = -1, n-1
	}
	ends := [2]int{low, high}
	if step < 0 {
		ends = [2]int{high, low}
	}
	for i, given := range slice.Items[:2] {
		if at := t.bound(given, 0); at < 0 {
			ends[i] = max(at+n, low)
		} else if given != none {
			ends[i] = min(at, high)
		}
	}
	for i := ends[0]; step > 0 && i < ends[1] || step < 0 && i > ends[1]; i += step {
		part = append(part, items[i])
	}
	return part
}

func (t *tracer) setItem(v, key, item object) {
	if m := t.special(v, "__setitem__"); m != nil {
		t.call(m, positional(key, item))
		return
	}
	switch {
	case t.known(v).Kind == boundary.Dict:
		t.setKey(v, key, item)
	case key.Lib == boundary.SliceType || !isPlain(v) || t.overrides(v, "__delitem__ __getitem__"):
		t.unmodelled()
	case v.Kind == boundary.List:
		at := t.position(boundary.ListType, key, len(v.Items), " assignment index")
		t.touch(v)
		v.Items[at] = item
	default:
		t.typeError("'" + v.TypeName() + "' object does not support item assignment")
	}
}
