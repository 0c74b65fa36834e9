package trace

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pyxlens/playground/boundary"
)

// callMethod calls a method that a builtin class provides, or the wrapper of a cdef class's slot.
func (t *tracer) callMethod(self object, name string, args arguments) object {
	name, viaSuper := strings.CutPrefix(name, "super.")
	if isDunder(name) {
		return t.callSlot(self, name, args, viaSuper)
	}
	var v object
	switch t.known(self).Kind {
	case boundary.List, boundary.Tuple:
		v = t.listMethod(self, name, args)
	case boundary.Dict:
		v = t.dictMethod(self, name, args)
	case boundary.Set:
		v = t.setMethod(self, name, args)
	case boundary.Str, boundary.Bytes:
		v = t.textMethod(self, name, args)
	case boundary.Array:
		if len(args.keywords) == 0 {
			v = self.ArrayMember(name, append([]object{}, args.values...))
		}
	case boundary.Int, boundary.Bool:
		if name == "bit_length" && args.empty() && self.Int.Fits(63, false) {
			n, _ := self.Int.Int64()
			v = integer(len(strings.TrimLeft(strconv.FormatInt(n, 2), "0")))
		}
	}
	if v == nil {
		t.unmodelled()
	}
	return v
}

func (t *tracer) callSlot(self object, name string, args arguments, viaSuper bool) object {
	a := args.values
	isClass := self.Kind == boundary.ClassObject
	switch {
	case name == "__new__" && len(a) > 0 && a[0].Kind == boundary.ClassObject && !a[0].Unseen && a[0].Denotes.Class != nil:
		c, rest := a[0].Denotes.Class, arguments{a[1:], args.keywords}
		sameLayout := self.Denotes.Class == c || self.Denotes.Class == nil && t.cdefBase(c) == nil && self.Denotes.Lib == a[0].Denotes.Lib
		if sameLayout && !t.classFor(c).opaque() && !isEnumClass(a[0]) && (rest.empty() || t.cdefBase(c) != nil || a[0].Denotes.Lib != boundary.ObjectType) {
			return t.allocate(c, rest)
		}
	case name == "__setattr__" && isClass && args.between(3, 3):
		return t.callSlot(a[0], name, positional(a[1:]...), true)
	case isClass:
	case name == "__init__" && self.Class != nil:
		t.builtinInit(self, args, true)
		return none
	case name == "__setattr__" && viaSuper && args.between(2, 2) && a[0].Is(boundary.StrType) && self.Class != nil && t.cdefBase(self.Class) == nil:
		t.setPlainly(self, t.known(a[0]).Text, a[1])
		return none
	case name == "__len__" && args.empty():
		return integer(t.length(self))
	case name == "__contains__" && args.between(1, 1):
		return boundary.NewBool(t.contains(self, a[0]))
	case listed(name, "__getitem__ __eq__ __lt__ __add__ __sub__ __mul__") && args.between(1, 1), name == "__setitem__" && args.between(2, 2),
		listed(name, "__repr__ __str__ __iter__") && args.empty():
		if v := t.call(t.special(self, name), args); v != notImplemented && name != "__setitem__" {
			return v
		} else if name == "__setitem__" {
			return none
		}
	}
	return t.unmodelled()
}

func (t *tracer) listMethod(list object, name string, args arguments) object {
	a := args.values
	switch {
	case name == "count" && args.between(1, 1):
		return integer(len(slices.DeleteFunc(t.items(tuple(list.Items...)), func(v object) bool { return v != a[0] && !t.equal(v, a[0]) })))
	case (name == "index" || name == "remove") && args.between(1, 1):
		at := slices.IndexFunc(t.items(tuple(list.Items...)), func(v object) bool { return v == a[0] || t.equal(v, a[0]) })
		if at < 0 {
			return nil
		} else if name == "index" {
			return integer(at)
		}
		t.removeAt(list, at)
		return none
	case name == "copy" && args.empty():
		return boundary.NewItems(boundary.ListType, t.items(tuple(list.Items...))...)
	case name == "pop" && args.between(0, 1):
		if len(list.Items) == 0 {
			t.raise("IndexError", "pop from empty list")
		}
		at := -1
		if len(a) == 1 && a[0] != none {
			at = t.bound(a[0], 0)
		}
		if at < -len(list.Items) || at >= len(list.Items) || len(a) == 1 && a[0] == none {
			return nil
		}
		return t.removeAt(list, (at+len(list.Items))%len(list.Items))
	}
	t.touch(list)
	switch {
	case name == "append" && args.between(1, 1):
		list.Items = append(list.Items, a[0])
	case name == "extend" && args.between(1, 1):
		more := t.items(a[0])
		list.Items = append(list.Items, more...)
	case name == "insert" && args.between(2, 2) && a[0] != none:
		at := t.bound(a[0], 0)
		if t.spend(len(list.Items)); at < 0 {
			at += len(list.Items)
		}
		list.Items = slices.Insert(list.Items, min(max(at, 0), len(list.Items)), a[1])
	case name == "clear" && args.empty():
		list.Items = nil
	case name == "reverse" && args.empty():
		t.spend(len(list.Items))
		slices.Reverse(list.Items)
	case name == "sort" && args.empty():
		list.Items = t.sorted(list.Items)
	default:
		return nil
	}
	return none
}

func (t *tracer) dictMethod(dict object, name string, args arguments) object {
	a := args.values
	switch {
	case !isPlain(dict) && !listed(name, "get keys values items"):
	case listed(name, "keys values items") && args.empty():
		if dict.Lib == boundary.OrderedDictType {
			return foreign("odict_"+name, &view{dict, name})
		}
		return foreign("dict_"+name, &view{dict, name})
	case name == "copy" && args.empty() && dict.Is(boundary.DictType):
		return t.newDict(boundary.DictType, positional(dict))
	case name == "clear" && args.empty():
		t.touch(dict)
		dict.Keys, dict.Items = nil, nil
		return none
	case name == "update" && len(a) <= 1 && !t.overrides(dict, "__setitem__"):
		if len(a) == 1 {
			t.update(dict, a[0])
		}
		t.updateFromKeywords(dict, args.keywords)
		return none
	case listed(name, "get pop setdefault") && args.between(1, 2) && (name != "pop" || len(dict.Keys) > 0 || t.unhashable(a[0]) == nil):
		at, fallback := t.find(dict.Keys, a[0]), append(a[1:len(a):len(a)], none)[0]
		switch {
		case at >= 0 && name == "pop":
			return t.removeAt(dict, at)
		case at >= 0:
			return dict.Items[at]
		case name == "pop" && len(a) == 1:
			t.raiseKeyError(a[0])
		case name == "setdefault":
			t.setKey(dict, a[0], fallback)
		}
		return fallback
	}
	return nil
}

func (t *tracer) setMethod(set object, name string, args arguments) object {
	if !args.between(1, 1) || args.values[0].Kind == boundary.Set && name != "update" {
		return nil
	}
	switch item := args.values[0]; name {
	case "add":
		t.addToSet(set, item)
	case "update":
		for _, each := range t.unordered(item) {
			t.addToSet(set, each)
		}
	case "discard", "remove":
		if at := t.find(set.Items, item); at >= 0 {
			t.removeAt(set, at)
		} else if name == "remove" {
			t.raiseKeyError(item)
		}
	default:
		return nil
	}
	return none
}

func (t *tracer) textMethod(self object, name string, args arguments) object {
	text, lib := self.Text, rootOf(self.Lib)
	t.spend(len(text))
	switch {
	case name == "format" && lib == boundary.StrType:
		return boundary.NewStr(t.braces(text, args))
	case name == "join" && args.between(1, 1):
		return t.join(self, args.values[0])
	case len(args.keywords) > 0:
		return nil
	case name == "encode" || name == "decode":
		return t.recode(self, args.values)
	}
	var words []string
	for _, v := range args.values {
		if t.known(v).Kind != self.Kind {
			return nil
		}
		words = append(words, v.Text)
	}
	// Case and white space beyond ASCII follow tables that differ from Go's.
	simple := !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' && r != '\n' })
	switch n := len(words); {
	case n == 1 && name == "startswith":
		return boundary.NewBool(strings.HasPrefix(text, words[0]))
	case n == 1 && name == "endswith":
		return boundary.NewBool(strings.HasSuffix(text, words[0]))
	case n == 2 && name == "replace" && words[0] != "":
		t.spend(len(text) * len(words[1]))
		return boundary.NewText(lib, strings.ReplaceAll(text, words[0], words[1]))
	case n == 1 && name == "split" && words[0] != "":
		return textList(lib, strings.Split(text, words[0]))
	case !simple:
	case n == 0 && name == "split":
		return textList(lib, strings.Fields(text))
	case n == 0 && name == "upper":
		return boundary.NewText(lib, strings.ToUpper(text))
	case n == 0 && name == "lower":
		return boundary.NewText(lib, strings.ToLower(text))
	case n == 0 && name == "isdigit":
		return boundary.NewBool(text != "" && strings.Trim(text, "0123456789") == "")
	case n == 1 && name == "count":
		return integer(strings.Count(text, words[0]))
	case n == 1 && name == "find":
		return integer(strings.Index(text, words[0]))
	case n <= 1 && listed(name, "strip lstrip rstrip"):
		cut := append(words, " \t\n")[0]
		if name != "rstrip" {
			text = strings.TrimLeft(text, cut)
		}
		if name != "lstrip" {
			text = strings.TrimRight(text, cut)
		}
		return boundary.NewText(lib, text)
	}
	return nil
}

func textList(lib *boundary.LibType, parts []string) object {
	list := boundary.New(boundary.ListType)
	for _, part := range parts {
		list.Items = append(list.Items, boundary.NewText(lib, part))
	}
	return list
}

func (t *tracer) join(separator, source object) object {
	if !t.iterable(source) {
		t.typeError("can only join an iterable")
	}
	var parts []string
	for i, item := range t.items(source) {
		if t.typed(item).Kind != separator.Kind {
			if separator.Kind != boundary.Str {
				return nil
			}
			t.typeError("sequence item " + strconv.Itoa(i) + ": expected str instance, " + item.TypeName() + " found")
		}
		t.spend(len(t.known(item).Text) + len(separator.Text))
		parts = append(parts, item.Text)
	}
	return boundary.NewText(rootOf(separator.Lib), strings.Join(parts, separator.Text))
}

// recode is encode or decode, where it succeeds and the bytes stay as they are.
func (t *tracer) recode(self object, args []object) object {
	encoding := "utf-8"
	if len(args) > 0 {
		encoding = strings.ToLower(args[0].Text)
	}
	ascii := utf8.RuneCountInString(self.Text) == len(self.Text)
	if len(args) > 1 || len(args) == 1 && args[0].Kind != boundary.Str || !utf8.ValidString(self.Text) ||
		!listed(encoding, "utf-8 utf8") && (!ascii || !listed(encoding, "ascii latin-1 latin1")) {
		return nil
	}
	if self.Kind == boundary.Str {
		return boundary.NewText(boundary.BytesType, self.Text)
	}
	return boundary.NewStr(self.Text)
}
