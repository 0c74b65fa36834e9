package boundary

import (
	"strconv"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// This file converts to the C and C++ types that are made of other types.

func unknownContent(v *Value) Outcome {
	return unknown("The content of " + v.Brief() + " is not known.")
}

// iteratesMembers reports whether the value is an enum class or a flag, which hold their members.
func iteratesMembers(v *Value) bool {
	return v.Lib == enumMetaType || v.Lib.has(isEnum) && v.Lib.has(iterable) && v.Kind != Str
}

// items is what iterating gives. If the outcome is not OK, there are none.
func items(v *Value) ([]*Value, Outcome) {
	if iteratesMembers(v) || !v.lacks("__iter__", "__getitem__", "__len__") {
		return nil, unknownContent(v)
	}
	if !v.Lib.has(iterable) {
		return nil, typeError("'" + v.TypeName() + "' object is not iterable")
	}
	var list []*Value
	switch {
	case v.Vague:
		return nil, unknownContent(v)
	case v.Kind == Str:
		for _, r := range v.Text {
			list = append(list, NewStr(string(r)))
		}
	case v.Kind == Bytes || v.Kind == ByteArray:
		for i := range len(v.Text) {
			list = append(list, NewInt(Small(int64(v.Text[i]))))
		}
	case v.Kind == Dict:
		list = v.Keys
	case v.Is(NDArrayType) && v.Buffer != nil && len(v.Buffer.Shape) == 0:
		return nil, typeError("iteration over a 0-d array")
	case v.Is(NDArrayType) && v.Buffer != nil && len(v.Buffer.Shape) > 1 && v.Buffer.Shape[0] <= maxKnownItems:
		row := *v.Buffer
		row.Shape, row.Strides = row.Shape[1:], row.Strides[1:]
		for range v.Buffer.Shape[0] {
			list = append(list, newArray(&row, nil))
		}
	case v.Kind == Array && (v.Buffer == nil || len(v.Buffer.Shape) != 1 || len(v.Items) != v.Buffer.Shape[0]):
		return nil, unknownContent(v)
	default:
		list = v.Items
	}
	return list, Outcome{}
}

// convertEach converts items to one type, or each to its own, and collects them in a new container.
func (c Context) convertEach(container *LibType, types []*resolve.Type, list []*Value) Outcome {
	result := converts(NewItems(container))
	for i, item := range list {
		one := c.Assign(types[min(i, len(types)-1)], item)
		if one.OK() {
			// A compound is held as the Python object that it will become.
			assumed := one.Assumed
			if one = c.ToPython(types[min(i, len(types)-1)], one.Value); assumed != nil {
				result.Assumed = assumed
			}
		}
		if !one.OK() {
			return one
		}
		result.Value.Items = append(result.Value.Items, one.Value)
	}
	return result
}

// convertIterable is convertEach for the items of any iterable.
func (c Context) convertIterable(container *LibType, item *resolve.Type, v *Value) Outcome {
	list, problem := items(v)
	if !problem.OK() {
		return problem
	}
	result := c.convertEach(container, []*resolve.Type{item}, list)
	if (v.Kind == Set || v.Kind == FrozenSet) && len(list) > 1 {
		if !result.OK() {
			return unknown("Which item fails first depends on the set's order.")
		}
		result.Value = Some(container)
	}
	return result
}

func (c Context) toCTuple(t *resolve.Type, v *Value) Outcome {
	size := strconv.Itoa(len(t.Items))
	switch {
	case v.Kind == Tuple && !v.Vague && len(v.Items) == len(t.Items):
		return c.convertEach(TupleType, t.Items, v.Items)
	case v.Unseen || v.Kind == Tuple && v.Vague:
		return unknownContent(v)
	case !c.has(release.CTupleTakesSequences):
		return typeError("Expected a tuple of size " + size + ", got " + v.TypeName())
	case v.Lib == enumMetaType || v.Kind != Dict && !v.lacks("__getitem__"):
		return unknownContent(v)
	case !v.Lib.has(sequence):
		return typeError("Expected a sequence of size " + size + ", got " + v.TypeName())
	}
	list, problem := items(v)
	length := len(list)
	switch {
	case v.Buffer != nil && len(v.Buffer.Shape) == 0:
		length = -1
	case v.Buffer != nil && v.Buffer.Shape[0] != len(t.Items):
		length = v.Buffer.Shape[0]
	case !problem.OK():
		return problem
	}
	if length != len(t.Items) {
		return typeError("Expected a sequence of size " + size + ", got size " + strconv.Itoa(length))
	}
	return c.convertEach(TupleType, t.Items, list)
}

func (c Context) toStruct(t *resolve.Type, v *Value) Outcome {
	switch {
	case v.Lib == enumMetaType || !v.lacks("__getitem__", "__missing__", "__setitem__"):
		return unknownContent(v)
	case !v.Lib.has(subscriptable) && v.Lib.Dtype == nil:
		return typeError("Expected a mapping, got " + v.TypeName())
	case t.Union || len(t.Fields) == 0:
		return notModelled(t)
	case v.Kind != Dict:
		return indexByName(v)
	case v.Vague:
		return unknownContent(v)
	}
	var types []*resolve.Type
	var keys, given []*Value
	var missing Outcome
	for _, field := range t.Fields {
		item := v.Entry(field.Name)
		if item == nil {
			missing = raises("ValueError", "No value specified for struct attribute '"+field.Name+"'")
			if v.Lib != DictType && v.Lib != OrderedDictType {
				missing = unknownContent(v)
			}
			if c.has(release.StructFetchesFirst) {
				return missing
			}
			break
		}
		types, keys, given = append(types, field.Type), append(keys, NewStr(field.Name)), append(given, item)
	}
	result := c.convertEach(DictType, types, given)
	if !result.OK() {
		return result
	}
	if !missing.OK() {
		return missing
	}
	result.Value.Keys = keys
	return result
}

// indexByName is v["field"] for a value that has subscripts but is no dict.
func indexByName(v *Value) Outcome {
	name := ""
	switch {
	case v.Kind == Str:
		return typeError("string indices must be integers, not 'str'")
	case v.Lib.Dtype != nil:
		return raises("IndexError", "invalid index to scalar variable.")
	case v.Lib == NDArrayType && v.Buffer != nil:
		return raises("IndexError", "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices")
	case v.Kind == Bytes:
		name = "byte"
	case v.Lib == ListType || v.Lib == TupleType || v.Lib == ByteArrayType || v.Lib == RangeType:
		name = v.Lib.Name
	default:
		return unknownContent(v)
	}
	return typeError(name + " indices must be integers or slices, not str")
}

func (c Context) toCArray(t *resolve.Type, v *Value) Outcome {
	if t.Length == 0 || t.Elem.Kind == resolve.Int && t.Elem.Bits == 8 {
		return notModelled(t)
	}
	list, problem := items(v)
	switch expected := strconv.Itoa(t.Length); {
	case !problem.OK():
		return problem
	case len(list) > t.Length:
		return raises("IndexError", "too many values found during array assignment, expected "+expected)
	case len(list) < t.Length:
		return raises("IndexError", "not enough values found during array assignment, expected "+expected+", got "+strconv.Itoa(len(list)))
	}
	return c.convertIterable(ListType, t.Elem, v)
}

func (c Context) toCppClass(t *resolve.Type, v *Value) Outcome {
	if isCppString(t) {
		return c.toCString(v, false)
	}
	if t = t.Underlying(); !t.Library || len(t.Items) == 0 {
		return notModelled(t)
	}
	switch t.Name {
	case "vector", "list":
		return c.convertIterable(ListType, t.Items[0], v)
	case "set", "unordered_set":
		return merged(c.convertIterable(SetType, t.Items[0], v))
	case "pair":
		return c.toCppPair(t, v)
	case "map", "unordered_map":
		return c.toCppMap(t, v)
	}
	return notModelled(t)
}

// merged forgets the content of a set or map: C++ has sorted it, and equal keys have merged.
func merged(result Outcome) Outcome {
	if result.OK() && len(result.Value.Items) > 1 {
		result.Value = Some(result.Value.Lib)
	}
	return result
}

func (c Context) toCppPair(t *resolve.Type, v *Value) Outcome {
	list, problem := items(v)
	switch {
	case !problem.OK():
		return problem
	case len(list) > 2:
		return raises("ValueError", "too many values to unpack (expected 2)")
	case len(list) < 2:
		return raises("ValueError", "need more than "+plural(len(list), "value")+" to unpack")
	case v.Kind == Set || v.Kind == FrozenSet:
		return unknownContent(v)
	}
	return c.convertEach(TupleType, t.Items, list)
}

func (c Context) toCppMap(t *resolve.Type, v *Value) Outcome {
	mappings := c.has(release.MapTakesMappings)
	switch {
	case !mappings && v.Kind == None:
		return raises("AttributeError", "'NoneType' object has no attribute 'iteritems'")
	case !mappings && !v.Is(DictType):
		return typeError("Expected dict, got " + v.TypeName())
	case v.Class != nil || v.Kind == ClassObject || v.Lib.has(isEnum) || v.Kind == Dict && v.Vague:
		return unknownContent(v)
	case v.Kind != Dict:
		return raises("AttributeError", "'"+v.TypeName()+"' object has no attribute 'items'")
	}
	result := converts(New(DictType))
	for i, key := range v.Keys {
		pair := c.convertEach(TupleType, t.Items, []*Value{key, v.Items[i]})
		if !pair.OK() {
			return pair
		}
		result.Value.Keys = append(result.Value.Keys, pair.Value.Items[0])
		result.Value.Items = append(result.Value.Items, pair.Value.Items[1])
	}
	return merged(result)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
