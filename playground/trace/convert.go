package trace

import (
	"math"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
)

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
