package trace

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// loadItem is base[index] in compiled code, for a result of the static type.
func (t *tracer) loadItem(base, index operand, typ *resolve.Type) object {
	switch {
	case isArrayType(base.typ) && base.typ.Kind != resolve.Extension && index.Lib != boundary.SliceType:
		at := t.bufferIndex(base, index)
		if len(base.Items) == 0 || t.writtenArray != nil && t.writtenArray != base.object {
			t.stop("the content of the array is not known")
		}
		return t.coerce(base.Items[at], resolve.AnyObject, typ, nil)
	case base.typ.Kind == resolve.Array || base.typ.Kind == resolve.CTuple:
		return base.Items[t.cIndex(base.object, index)]
	case !base.typ.IsPython():
		t.unmodelled()
	}
	t.checkTypedIndex(base, index)
	if slice, ok := index.node.(*syntax.Slice); ok && slice.Step == nil && !t.frame.python && base.typ.Kind != resolve.Builtin &&
		isPlain(base.object) && (base.Kind < boundary.Str || base.Kind > boundary.Tuple && base.Kind != boundary.Dict) && !t.overrides(base.object, "__getitem__") {
		t.typeError("'" + base.TypeName() + "' object is unsliceable")
	}
	return t.trusted(t.getItem(base.object, t.python(index)), typ)
}

func (t *tracer) storeItem(base, index, o operand) {
	switch {
	case isArrayType(base.typ) && base.typ.Kind != resolve.Extension && index.Lib != boundary.SliceType:
		v := t.coerce(o.object, o.typ, base.typ.Elem, nil)
		at := t.bufferIndex(base, index)
		// Other arrays may share its memory, so from here on only this one is known.
		t.touch(base.object)
		if t.writtenArray != nil && t.writtenArray != base.object {
			base.Items = nil
		}
		if t.writtenArray = base.object; len(base.Items) > 0 {
			base.Items[at] = v
		}
	case base.typ.Kind == resolve.Array:
		v, at := t.coerce(o.object, o.typ, base.typ.Elem, nil), t.cIndex(base.object, index)
		t.touch(base.object)
		base.Items[at] = v
	case !base.typ.IsPython() || isTextType(base.typ):
		t.unmodelled()
	case base.object == none && (isBuiltin(base.typ, "list") || isBuiltin(base.typ, "dict")):
		t.typeError("'NoneType' object is not subscriptable")
	default:
		t.checkTypedIndex(base, index)
		t.setItem(base.object, t.python(index), t.python(o))
	}
}

// checkTypedIndex stops where Cython's own indexing would not do as Python's does.
func (t *tracer) checkTypedIndex(base, index operand) {
	if t.frame.python || base.Kind == boundary.Dict {
		return
	}
	n, d := len(base.Items)+len(base.Text), t.frame.directives
	inC := isCInteger(index.typ) || isDoubtful(index.typ)
	inRange := index.Kind == boundary.Int && index.Int.Sign() >= 0 && index.Int.Cmp(boundary.Small(int64(n))) < 0 && utf8.RuneCountInString(base.Text) == len(base.Text)
	switch {
	case isTextType(base.typ) && (base.object == none || !isBuiltin(base.typ, "str") && !inRange),
		isArrayType(base.typ) && base.object == none,
		inC && !index.Int.Fits(64, true),
		!inRange && base.object != none && index.Kind == boundary.Int && (!d.BoundsCheck || !d.Wraparound),
		index.Lib == boundary.SliceType && !d.Wraparound,
		base.typ == displayType && !inRange && index.Lib != boundary.SliceType:
		t.unmodelled()
	case base.Class != nil && index.Kind == boundary.Int && index.Int.Sign() < 0 && t.overrides(base.object, "__len__") && t.overrides(base.object, "__getitem__ __setitem__"):
		// Some releases go through the sequence slot, which adds the length first.
		t.unmodelled()
	}
}

// cIndex is a position in a C array or tuple, which nothing checks.
func (t *tracer) cIndex(array object, index operand) int {
	if t.known(index.object).Kind != boundary.Int || !index.Int.Fits(31, false) || smallOf(index.object) >= len(t.known(array).Items) {
		t.unmodelled()
	}
	return smallOf(index.object)
}

// bufferIndex checks the indices of a typed buffer, and gives the last one's position.
func (t *tracer) bufferIndex(base, index operand) (at int) {
	indices := []object{index.object}
	if index.typ == displayType {
		indices = index.Items
	}
	if len(indices) != len(base.typ.Axes) || base.Buffer == nil && (base.object != none || t.frame.directives.NoneCheck || base.typ.Kind == resolve.Buffer) {
		t.unmodelled()
	}
	failed, d := -1, t.frame.directives
	for axis, i := range indices {
		if t.known(i).Kind != boundary.Int || !i.Int.Fits(32, true) || base.typ.Kind == resolve.Buffer && !isCInteger(index.typ) && index.typ != displayType {
			t.unmodelled()
		}
		length := 0
		if base.Buffer != nil {
			length = base.Buffer.Shape[axis]
		}
		if at = smallOf(i); at < 0 && d.Wraparound {
			at += length
		}
		if at < 0 || at >= length {
			failed = axis
		}
	}
	if failed >= 0 && !d.BoundsCheck {
		t.stop(t.code() + " is out of bounds, and `boundscheck` is off")
	} else if failed >= 0 {
		t.raise("IndexError", "Out of bounds on buffer access (axis "+strconv.Itoa(failed)+")")
	}
	return at
}

// withContent carries an array's known items over to the typed view of it.
func withContent(view, source object) object {
	if view != nil && view != source && view.Kind == boundary.Array && source.Kind == boundary.Array {
		view.Items = source.Items
	}
	return view
}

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

func (t *tracer) dictItem(v, key object) object {
	if at := t.find(v.Keys, key); at >= 0 {
		return v.Items[at]
	}
	if m := t.special(v, "__missing__"); m != nil {
		return t.call(m, positional(key))
	}
	if factory := instanceOf(v).fields["default_factory"]; factory != nil && factory != none {
		item := t.call(factory, arguments{})
		t.setKey(v, key, item)
		return item
	}
	if !isPlain(v) {
		t.unmodelled()
	}
	t.raiseKeyError(key)
	return nil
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

func (t *tracer) deleteItem(v, key object) {
	if m := t.special(v, "__delitem__"); m != nil {
		t.call(m, positional(key))
	} else if t.known(v).Kind != boundary.Dict || !isPlain(v) {
		t.unmodelled()
	} else if at := t.find(v.Keys, key); at >= 0 {
		t.removeAt(v, at)
	} else {
		t.raiseKeyError(key)
	}
}

func (t *tracer) removeAt(v object, at int) object {
	t.touch(v)
	t.spend(len(v.Items))
	item := v.Items[at]
	if v.Items = slices.Delete(v.Items, at, at+1); v.Kind == boundary.Dict {
		v.Keys = slices.Delete(v.Keys, at, at+1)
	}
	return item
}

// find is the position of a key among a dict's keys or a set's items, or -1.
func (t *tracer) find(keys []object, key object) int {
	if culprit := t.unhashable(key); culprit != nil {
		t.typeError("unhashable type: '" + culprit.TypeName() + "'")
	}
	t.spend(len(keys))
	if len(keys) > 0 && t.overrides(key, "__hash__ __eq__") {
		t.unmodelled()
	}
	return slices.IndexFunc(keys, func(k object) bool {
		if k.Class != nil && k != key && t.overrides(k, "__hash__ __eq__") {
			t.unmodelled()
		}
		return k == key || t.equal(k, key)
	})
}

// unhashable is the value, or the part of it, that cannot be hashed, or nil.
func (t *tracer) unhashable(v object) object {
	if _, isFunction := v.Data.(*function); isFunction || v.Kind == boundary.ClassObject {
		return nil
	}
	if t.typed(v).Class != nil {
		for _, c := range t.classFor(v.Class).line {
			vars := t.classFor(c).vars
			switch {
			case vars["__hash__"] == none:
				return v
			case vars["__hash__"] != nil:
				t.index(t.call(t.special(v, "__hash__"), arguments{}))
				return nil
			case c.Dataclass != nil && (c.Dataclass.Frozen || t.hasOption(c, "eq") || t.hasOption(c, "unsafe_hash")), vars["__richcmp__"] != nil, c.Type != nil && vars["__lt__"] != nil && vars["__eq__"] == nil:
				t.unmodelled()
			case vars["__eq__"] != nil || c.Dataclass != nil:
				return v
			}
		}
	}
	if mutable(v) && (isPlain(v) || v.Is(boundary.NDArrayType) || v.Kind == boundary.ByteArray) {
		return v
	} else if mutable(v) {
		t.unmodelled()
	}
	if v.Kind == boundary.Tuple {
		t.descend()
		defer func() { t.nesting-- }()
		for _, item := range t.known(v).Items {
			if culprit := t.unhashable(item); culprit != nil {
				return culprit
			}
		}
	}
	return nil
}

func (t *tracer) setKey(dict, key, item object) {
	at := t.find(dict.Keys, key)
	if t.touch(dict); at >= 0 {
		dict.Items[at] = item
	} else {
		dict.Keys, dict.Items = append(dict.Keys, key), append(dict.Items, item)
	}
}

func (t *tracer) addToSet(set, item object) {
	if t.find(set.Items, item) < 0 {
		t.touch(set)
		set.Items = append(set.Items, item)
	}
}

func (t *tracer) newSet(lib *boundary.LibType, items []object) object {
	set := boundary.New(lib)
	for _, item := range items {
		t.addToSet(set, item)
	}
	return set
}

// update is dict.update with a mapping or with pairs.
func (t *tracer) update(dict, source object) {
	if t.overrides(source, "keys __iter__ __getitem__") {
		t.unmodelled()
	}
	if t.known(source).Kind == boundary.Dict {
		for i, key := range source.Keys {
			t.setKey(dict, key, source.Items[i])
		}
		return
	}
	for _, pair := range t.items(source) {
		if pair.Kind != boundary.Tuple && pair.Kind != boundary.List || len(t.known(pair).Items) != 2 {
			t.unmodelled()
		}
		t.setKey(dict, pair.Items[0], pair.Items[1])
	}
}

func (t *tracer) updateFromKeywords(dict object, keywords []boundary.Keyword) {
	for _, k := range keywords {
		t.setKey(dict, boundary.NewStr(k.Name), k.Value)
	}
}
