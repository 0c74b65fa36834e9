package trace

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
)

// callBuiltin calls a builtin function. A call with the wrong number of arguments is not followed.
func (t *tracer) callBuiltin(name string, args arguments) object {
	a := args.values
	switch {
	case name == "print" && args.between(0, len(a)):
		for _, v := range a {
			if v.Class != nil || v.Kind == boundary.Opaque || len(v.Items) > 0 {
				t.str(v)
			}
		}
		return none
	case (name == "min" || name == "max") && args.between(1, len(a)):
		return t.extreme(name, a)
	case name == "zip" && args.between(1, len(a)):
		return t.zip(a)
	case name == "enumerate" && args.between(1, 2), name == "sum" && args.between(1, 2):
		return t.accumulate(name, a[0], append(a[1:len(a):len(a)], integer(0))[0])
	case name == "next" && args.between(1, 2):
		return t.next(a)
	case name == "setattr" && args.between(3, 3) && a[1].Is(boundary.StrType):
		t.setAttr(a[0], t.known(a[1]).Text, a[2])
		return none
	case (name == "getattr" && args.between(2, 3) || name == "hasattr" && args.between(2, 2)) && a[1].Is(boundary.StrType):
		return t.probeAttr(name == "hasattr", a)
	case name == "isinstance" && args.between(2, 2):
		return boundary.NewBool(t.isInstance(a[0], a[1]))
	case name == "issubclass" && args.between(2, 2) && a[0].Kind == boundary.ClassObject:
		return boundary.NewBool(t.isInstance(&boundary.Value{Kind: a[0].Denotes.Lib.Kind, Type: a[0].Denotes}, a[1]))
	case name == "map" && args.between(2, 2) && t.iterable(a[1]):
		return newIterator(name, func(t *tracer, each func(object) bool) {
			t.iterate(a[1], func(item object) bool { return each(t.call(a[0], positional(item))) })
		})
	case args.between(1, 1):
		return t.callUnaryBuiltin(name, a[0])
	}
	return t.unmodelled()
}

func (t *tracer) callUnaryBuiltin(name string, v object) object {
	switch name {
	case "len":
		return integer(t.length(v))
	case "repr":
		return boundary.NewStr(t.repr(v))
	case "abs":
		return t.unary(name, v)
	case "callable":
		return boundary.NewBool(t.isCallable(v))
	case "any", "all":
		decided := false
		t.iterate(v, func(item object) bool {
			decided = t.truth(item) == (name == "any")
			return !decided
		})
		return boundary.NewBool(decided == (name == "any"))
	case "sorted":
		return boundary.NewItems(boundary.ListType, t.sorted(t.unordered(v))...)
	case "iter":
		if _, isIterator := v.Data.(*iterator); isIterator {
			return v
		}
		class := ""
		if v.Is(boundary.ListType) || v.Is(boundary.TupleType) || v.Is(boundary.RangeType) {
			class = v.Lib.Name + "_iterator"
		}
		return t.lazily(class, v, func(item object) object { return item })
	case "reversed":
		if v.Class == nil && (isSequence(v) || v.Lib == boundary.RangeType) {
			items := t.items(v)
			slices.Reverse(items)
			return t.lazily("", tuple(items...), func(item object) object { return item })
		}
	case "__import__":
		if v.Is(boundary.StrType) && !strings.Contains(t.known(v).Text, ".") {
			return t.importModule(v.Text)
		}
	case "ord":
		if r, size := utf8.DecodeRuneInString(v.Text); v.Kind == boundary.Str && size == len(v.Text) && r != utf8.RuneError {
			return integer(int(r))
		}
	case "chr":
		if v.Is(boundary.IntType) && t.known(v).Int.Fits(15, false) {
			return boundary.NewStr(string(rune(smallOf(v))))
		}
	case "round":
		if v.Class == nil && isReal(v) {
			rounded := *v
			rounded.Real = math.RoundToEven(v.Real)
			return t.toInt(&rounded)
		}
	}
	return t.unmodelled()
}

// lazily is an iterator over a function of each of v's items.
func (t *tracer) lazily(class string, v object, f func(object) object) object {
	if !t.iterable(v) {
		t.iterate(v, nil)
	}
	return newIterator(class, func(t *tracer, each func(object) bool) {
		t.iterate(v, func(item object) bool { return each(f(item)) })
	})
}

// accumulate is enumerate or sum.
func (t *tracer) accumulate(name string, v, total object) object {
	if !total.Is(boundary.IntType) && (name != "sum" || !total.Is(boundary.FloatType)) {
		t.unmodelled()
	}
	if name == "enumerate" {
		n := t.known(total).Int.Add(boundary.Small(-1))
		return t.lazily(name, v, func(item object) object {
			n = n.Add(boundary.Small(1))
			return tuple(boundary.NewInt(n), item)
		})
	}
	_, lazy := v.Data.(*iterator)
	t.iterate(v, func(item object) bool {
		before := total
		if h := t.catch(func() { total = t.arithmetic("+", total, item) }); h != nil && lazy {
			// Cython may inline the loop, with += in place of +.
			t.unmodelled()
		} else if h != nil {
			panic(h)
		}
		// Python 3.12 compensates for rounding, so only exact sums are followed.
		if total.Kind == boundary.Float && (total.Real-floatOf(before) != floatOf(item) || total.Real-floatOf(item) != floatOf(before)) {
			t.unmodelled()
		}
		return true
	})
	return total
}

func (t *tracer) zip(sources []object) object {
	columns := make([][]object, len(sources))
	for i, source := range sources {
		if !isSequence(source) && source.Lib != boundary.RangeType || source.Class != nil {
			t.unmodelled()
		}
		columns[i] = t.items(source)
	}
	return newIterator("zip", func(t *tracer, each func(object) bool) {
		for i, more := 0, true; more; i++ {
			var row []object
			for j, column := range columns {
				if sources[j].Kind == boundary.List {
					column = t.known(sources[j]).Items
				}
				if i >= len(column) {
					return
				}
				row = append(row, column[i])
			}
			more = t.step() && each(tuple(row...))
		}
	})
}

func (t *tracer) next(args []object) (first object) {
	if _, isIterator := args[0].Data.(*iterator); !isIterator {
		if m := t.special(args[0], "__next__"); m != nil && len(args) == 1 {
			return t.call(m, arguments{})
		}
		t.unmodelled()
	}
	t.iterate(args[0], func(item object) bool {
		first = item
		return false
	})
	switch {
	case first != nil:
		return first
	case len(args) == 1:
		t.unmodelled()
	}
	return args[1]
}

func (t *tracer) extreme(name string, candidates []object) object {
	if len(candidates) == 1 {
		if candidates = t.items(candidates[0]); len(candidates) == 0 {
			t.raise("ValueError", name+"() iterable argument is empty")
		}
	}
	best, op := candidates[0], map[bool]string{true: "<", false: ">"}[name == "min"]
	for _, v := range candidates[1:] {
		if t.truth(t.compare(op, v, best)) {
			best = v
		}
	}
	return best
}

// sorted keeps to numbers and to strings, where the order of the comparisons does not show.
func (t *tracer) sorted(items []object) []object {
	for _, v := range items {
		if len(items) > 1 && (v.Class != nil || math.IsNaN(v.Real) || isReal(v) != isReal(items[0]) || !isReal(v) && !v.Is(boundary.StrType)) {
			t.unmodelled()
		}
	}
	for i := 1; i < len(items); i++ {
		for j := i; j > 0 && t.truth(t.compare("<", items[j], items[j-1])); j-- {
			items[j], items[j-1] = items[j-1], items[j]
		}
	}
	return items
}

// probeAttr is getattr or hasattr.
func (t *tracer) probeAttr(onlyTest bool, args []object) (v object) {
	h := t.catch(func() { v = t.getAttr(args[0], t.known(args[1]).Text) })
	if ext, ok := args[0].Data.(*external); ok {
		t.stopAt(opaque(ext))
	}
	switch {
	case h != nil && (!h.exception.Lib.Extends(boundary.Library("builtins.AttributeError")) || !onlyTest && len(args) == 2):
		if onlyTest && !t.frame.python {
			// Some releases take any exception for a missing attribute.
			t.unmodelled()
		}
		panic(h)
	case onlyTest:
		return boundary.NewBool(h == nil)
	case h != nil:
		return args[2]
	}
	return v
}

// newBuiltin calls a library class.
func (t *tracer) newBuiltin(lib *boundary.LibType, args arguments) object {
	if r, isRecord := t.records[lib]; isRecord {
		return t.newRecord(lib, r, args)
	}
	a := args.values
	switch {
	case lib.Extends(boundary.BaseExceptionType):
		if len(args.keywords) > 0 || strings.HasPrefix(lib.Name, "Unicode") || len(a) > 1 && lib.Name == "OSError" {
			t.unmodelled()
		}
		e := boundary.New(lib)
		e.Data = &instance{args: a}
		return e
	case lib.Kind == boundary.Dict && lib.Name != "Counter":
		return t.newDict(lib, args)
	case lib == boundary.ObjectType && !args.empty():
		t.typeError("object() takes no arguments")
	case lib.Kind == boundary.Number || lib.Kind == boundary.Array || strings.HasPrefix(lib.Name, "numpy."):
		path := map[string]string{"Fraction": "fractions.", "memoryview": "builtins."}[lib.Name] + lib.Name
		if v := boundary.Make(path, a, args.keywords); v != nil {
			return v
		}
	case lib.Name == "Counter" && len(a) == 0 && len(args.keywords) > 0:
		return t.newDict(lib, args)
	case len(args.keywords) > 0:
	case lib == boundary.RangeType:
		return t.newRange(a)
	case lib == boundary.SliceType && len(a) == 2:
		return boundary.NewItems(lib, a[0], a[1], none)
	case lib == boundary.TypeType && len(a) == 3:
		return t.newClass(a[0], a[1], a[2])
	case lib == boundary.ComplexType && len(a) == 2 && isReal(a[0]) && isReal(a[1]):
		return boundary.NewComplex(floatOf(t.known(a[0])), floatOf(t.known(a[1])))
	case len(a) == 0 && lib == boundary.BoolType:
		return boundary.False
	case len(a) == 0 && lib != boundary.TypeType && lib != boundary.SliceType:
		return boundary.New(lib)
	case len(a) == 1:
		return t.convert(lib, a[0])
	}
	return t.unmodelled()
}

// convert calls a library class with one argument.
func (t *tracer) convert(lib *boundary.LibType, v object) object {
	switch lib {
	case boundary.TypeType:
		return t.classOf(v)
	case boundary.BoolType:
		return boundary.NewBool(t.truth(v))
	case boundary.IntType:
		return t.toInt(v)
	case boundary.FloatType:
		return t.toFloat(v)
	case boundary.StrType:
		return boundary.NewStr(t.str(v))
	case boundary.ListType, boundary.TupleType:
		return boundary.NewItems(lib, t.items(v)...)
	case boundary.SetType, boundary.FrozenSetType:
		return t.newSet(lib, t.unordered(v))
	case boundary.BytesType, boundary.ByteArrayType:
		if v.Class == nil && (v.Kind == boundary.Bytes || v.Kind == boundary.ByteArray) {
			return boundary.NewText(lib, t.known(v).Text)
		} else if v.Is(boundary.IntType) && t.known(v).Int.Fits(12, false) {
			return boundary.NewText(lib, strings.Repeat("\x00", smallOf(v)))
		}
	}
	switch {
	case lib.Name == "collections.deque":
		return boundary.NewItems(lib, t.items(v)...)
	case lib.Name == "Counter" && v.Is(boundary.DictType):
		return t.newDict(lib, positional(v))
	case lib.Name == "Counter" && (v.Is(boundary.StrType) || v.Is(boundary.ListType)):
		t.newSet(boundary.SetType, t.items(v))
		return boundary.Some(lib)
	case isMade(lib):
		made := *t.convert(lib.Base, v)
		made.Lib = lib
		return &made
	}
	return t.unmodelled()
}

func (t *tracer) newDict(lib *boundary.LibType, args arguments) object {
	dict, sources := boundary.New(lib), args.values
	if lib == boundary.DefaultDictType && len(sources) > 0 {
		if sources[0] != none && !t.isCallable(sources[0]) {
			t.unmodelled()
		}
		dict.Data, sources = &instance{fields: table{"default_factory": sources[0]}}, sources[1:]
	}
	if len(sources) > 1 {
		t.unmodelled()
	} else if len(sources) == 1 {
		t.update(dict, sources[0])
	}
	t.updateFromKeywords(dict, args.keywords)
	return dict
}

func (t *tracer) toInt(v object) object {
	if m := t.special(v, "__int__"); m != nil {
		if v = t.call(m, arguments{}); !v.Is(boundary.IntType) {
			t.unmodelled()
		}
		return v
	}
	switch {
	case v.Kind == boundary.Float || v.Lib.Name == "numpy.float32":
		if !(math.Abs(t.known(v).Real) < 1<<63) {
			t.unmodelled()
		}
		return boundary.NewInt(boundary.Small(int64(v.Real)))
	case v.Kind == boundary.Str && v.Class == nil:
		text := strings.TrimSpace(t.known(v).Text)
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && isPrintableASCII(v.Text) {
			return boundary.NewInt(boundary.Small(n))
		}
		if !isPrintableASCII(v.Text) || len(text) > 18 || strings.Contains(text, "_") {
			t.unmodelled()
		}
		t.raise("ValueError", "invalid literal for int() with base 10: "+t.repr(v))
	case v.Kind == boundary.Str || v.Kind == boundary.Bytes || t.overrides(v, "__trunc__"):
		t.unmodelled()
	}
	if index := t.asIndex(v); index != nil {
		return index
	}
	return t.typeError("int() argument must be a string, a bytes-like object or a real number, not '" + v.TypeName() + "'")
}

func (t *tracer) toFloat(v object) object {
	switch {
	case t.typed(v).Kind == boundary.Str && v.Class == nil:
		text := strings.TrimSpace(t.known(v).Text)
		if !isPrintableASCII(v.Text) || strings.ContainsAny(text, "_xX") || strings.ContainsAny(text, "+-") && strings.ContainsAny(text, "nN") {
			t.unmodelled()
		}
		f, err := strconv.ParseFloat(text, 64)
		if err != nil && f == 0 {
			t.raise("ValueError", "could not convert string to float: "+t.repr(v))
		}
		return boundary.NewFloat(f)
	case v.Kind == boundary.Str || v.Kind == boundary.Bytes || v.Kind == boundary.Float && t.overrides(v, "__float__"):
		t.unmodelled()
	case isPlain(v) && !isReal(v) && !t.overrides(v, "__float__ __index__"):
		t.typeError("float() argument must be a string or a real number, not '" + v.TypeName() + "'")
	}
	o := t.context(t.main).Assign(resolve.BasicType("double"), v)
	if !o.OK() {
		t.unmodelled()
	}
	return o.Value
}

func isPrintableASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}
