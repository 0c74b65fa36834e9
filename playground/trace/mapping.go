package trace

import (
	"slices"

	"pyxlens/playground/boundary"
)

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

func (t *tracer) difference(set, other object) object {
	inOther := func(item object) bool { return t.find(t.known(other).Items, item) >= 0 }
	return boundary.NewItems(boundary.SetType, slices.DeleteFunc(slices.Clone(t.known(set).Items), inOther)...)
}
