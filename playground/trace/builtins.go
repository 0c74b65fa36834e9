package trace

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"pyxlens/playground/boundary"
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
	// Cython may inline a sum over a generator: with += for +, and without the
	// compensation for rounding that Python 3.12 makes.
	_, lazy := v.Data.(*iterator)
	var lost float64
	t.iterate(v, func(item object) bool {
		before := total
		if h := t.catch(func() { total = t.arithmetic("+", total, item) }); h != nil && !lazy {
			panic(h)
		} else if h != nil || lost != 0 && (!item.Is(boundary.FloatType) && !item.Int.Fits(63, true) || item.Class != nil) {
			t.unmodelled()
		}
		if before.Is(boundary.FloatType) && item.Is(boundary.FloatType) {
			large, small := before.Real, item.Real
			if math.Abs(large) < math.Abs(small) {
				large, small = small, large
			}
			lost += (large - total.Real) + small
		}
		return true
	})
	if lost == 0 || math.IsNaN(lost) || math.IsInf(lost, 0) {
		return total
	} else if lazy {
		t.unmodelled()
	}
	return boundary.NewFloat(total.Real + lost)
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
