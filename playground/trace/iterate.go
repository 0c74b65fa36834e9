package trace

import (
	"strings"
	"unicode/utf8"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
)

// An iterator pushes its items to a consumer, so it can be run only once, and
// not resumed after the consumer has had enough.
type iterator struct {
	run  func(t *tracer, each func(object) bool)
	used bool
}

// A view is a dict's keys, values or items.
type view struct {
	dict object
	part string
}

// newIterator makes an iterator of the named class, or of one that is not known.
func newIterator(class string, run func(t *tracer, each func(object) bool)) object {
	if class == "" {
		return opaque(&iterator{run: run})
	}
	return foreign(class, &iterator{run: run})
}

// newGenerator wraps a body that yields through its frame.
func (t *tracer) newGenerator(inner *frame, body func(), isExpression bool) object {
	maker, class := t, "generator"
	if !inner.python && t.has(release.NamesSharedTypes) {
		class = "_cython_" + strings.ReplaceAll(t.main.Release.Patch(), ".", "_") + ".generator"
	}
	return newIterator(class, func(t *tracer, each func(object) bool) {
		if t != maker {
			t.unmodelled()
		}
		consumer := t.frame
		// What ends the consumer must not look, to the body, like its own exception.
		var ended *halt
		abandoned := &halt{}
		inner.yield = func(item object) {
			more := false
			ended = t.try(func() { t.in(consumer, func() { more = each(item) }) })
			if more {
				return
			}
			if inner.guards > 0 && !isExpression && (ended == nil || ended.decided()) {
				t.stop("a generator is left inside `try` or `with`")
			}
			panic(abandoned)
		}
		switch h := t.try(func() { t.in(inner, body) }); {
		case h == abandoned && ended != nil:
			panic(ended)
		case h == nil || h == abandoned:
		case h.exception != nil && h.exception.Lib.Name == "StopIteration":
			t.unmodelled()
		default:
			panic(h)
		}
	})
}

// iterable reports whether iter(v) works.
func (t *tracer) iterable(v object) bool {
	switch v.Data.(type) {
	case *iterator, *view:
		return true
	}
	if isEnumClass(v) || t.overrides(v, "__iter__ __getitem__") || v.Kind >= boundary.Str && v.Kind <= boundary.Dict || v.Lib == boundary.RangeType {
		return true
	}
	if v.Kind == boundary.Array && v.Buffer != nil && len(v.Buffer.Shape) > 0 {
		return true
	}
	if !isPlain(v) && v.Lib.Dtype == nil {
		t.unmodelled()
	}
	return false
}

// iterate hands each item to each, while that returns true.
func (t *tracer) iterate(v object, each func(object) bool) {
	if !t.iterable(v) {
		t.typeError("'" + v.TypeName() + "' object is not iterable")
	}
	t.descend()
	switch data := v.Data.(type) {
	case *iterator:
		if data.used {
			t.unmodelled()
		}
		data.used = true
		t.undo = append(t.undo, func() { data.used = false })
		data.run(t, each)
	case *view:
		t.iterateDict(data.dict, data.part, each)
	default:
		t.iterateObject(v, each)
	}
	t.nesting--
}

func (t *tracer) iterateObject(v object, each func(object) bool) {
	var items []object
	switch {
	case isEnumClass(v) && !isFlag(v.Denotes):
		items = t.enumOf(v).members
	case t.overrides(v, "__iter__"):
		inner := t.call(t.special(v, "__iter__"), arguments{})
		if _, ok := inner.Data.(*iterator); ok {
			t.iterate(inner, each)
		} else {
			t.iterateByNext(inner, each)
		}
		return
	case t.known(v).Kind == boundary.Dict:
		t.iterateDict(v, "keys", each)
		return
	case v.Kind == boundary.List:
		// The list may change as it is read.
		for i := 0; i < len(v.Items) && t.step() && each(v.Items[i]); i++ {
			t.known(v)
		}
		return
	case v.Kind == boundary.Set || v.Kind == boundary.FrozenSet:
		if items = v.Items; len(items) > 1 {
			t.stop("the order of a set's items is not known")
		}
	case v.Kind == boundary.Array:
		if items = v.Items; len(v.Buffer.Shape) != 1 || len(items) != v.Buffer.Shape[0] || t.writtenArray != nil {
			t.stop("the content of the array is not known")
		}
	case v.Kind == boundary.Object && v.Lib != boundary.RangeType, v.Kind < boundary.Str:
		t.unmodelled()
	default:
		items = t.sequenceItems(v)
	}
	for i := 0; i < len(items) && t.step() && each(items[i]); i++ {
		if len(v.Items) != len(items) && v.Kind == boundary.Set || t.writtenArray != nil && v.Kind == boundary.Array {
			t.unmodelled()
		}
	}
}

func (t *tracer) step() bool {
	t.spend(bulkRate / 2)
	return true
}

func (t *tracer) iterateByNext(v object, each func(object) bool) {
	next := t.special(v, "__next__")
	if next == nil {
		t.unmodelled()
	}
	for more := true; more; {
		var item object
		if h := t.catch(func() { item = t.call(next, arguments{}) }); h != nil {
			if h.exception.Lib.Name != "StopIteration" {
				panic(h)
			}
			return
		}
		more = each(item)
	}
}

func (t *tracer) iterateDict(dict object, part string, each func(object) bool) {
	for i, n := 0, len(t.known(dict).Keys); i < n && t.step(); i++ {
		key, item := dict.Keys[i], dict.Items[i]
		switch part {
		case "keys":
			item = key
		case "items":
			item = tuple(key, item)
		}
		if !each(item) {
			return
		}
		if len(t.known(dict).Keys) != n || dict.Keys[i] != key {
			t.stop("the dict changes while it is iterated")
		}
	}
}

// items is list(v).
func (t *tracer) items(v object) (items []object) {
	t.iterate(v, func(item object) bool {
		items = append(items, item)
		return true
	})
	return items
}

// unordered is items for a use in which their order makes no difference.
func (t *tracer) unordered(v object) []object {
	if v.Class == nil && (v.Kind == boundary.Set || v.Kind == boundary.FrozenSet) {
		return append([]object(nil), t.known(v).Items...)
	}
	return t.items(v)
}

func (t *tracer) newRange(args []object) object {
	const maxLength = 4096
	if len(args) == 0 || len(args) > 3 {
		t.unmodelled()
	}
	bounds := [3]int{0, 0, 1}
	for i, arg := range args {
		bounds[i] = t.bound(t.index(arg), 0)
	}
	if len(args) == 1 {
		bounds[0], bounds[1] = 0, bounds[0]
	}
	start, end, step := bounds[0], bounds[1], bounds[2]
	if step == 0 {
		t.unmodelled()
	}
	if (end-start)/step > maxLength {
		return boundary.Some(boundary.RangeType)
	}
	v := boundary.New(boundary.RangeType)
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		v.Items = append(v.Items, integer(i))
	}
	t.spend(len(v.Items))
	return v
}

// length is len(v).
func (t *tracer) length(v object) int {
	if data, ok := v.Data.(*view); ok {
		v = data.dict
	} else if isEnumClass(v) && !isFlag(v.Denotes) {
		return len(t.enumOf(v).members)
	} else if m := t.special(v, "__len__"); m != nil {
		n := t.index(t.call(m, arguments{}))
		if !n.Int.Fits(31, false) {
			t.unmodelled()
		}
		return smallOf(n)
	}
	switch {
	case v.Kind == boundary.Str:
		return utf8.RuneCountInString(t.known(v).Text)
	case v.Kind >= boundary.Bytes && v.Kind <= boundary.Dict || v.Lib == boundary.RangeType:
		return len(t.known(v).Items) + len(v.Text)
	case v.Kind == boundary.Array && v.Buffer != nil && len(v.Buffer.Shape) > 0:
		return v.Buffer.Shape[0]
	case !isPlain(v) && v.Lib.Dtype == nil:
		t.unmodelled()
	}
	t.typeError("object of type '" + v.TypeName() + "' has no len()")
	return 0
}
