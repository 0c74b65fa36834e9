package trace

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

var comparisons = [...]struct{ op, method string }{
	{"<", "__lt__"}, {"<=", "__le__"}, {"==", "__eq__"}, {"!=", "__ne__"}, {">", "__gt__"}, {">=", "__ge__"},
}

func (t *tracer) evalCompare(e *syntax.Compare) (result object) {
	if v := t.fusedTest(e); v != nil {
		return v
	}
	left := t.operand(e.X)
	for i, c := range e.Rest {
		if c.Op == "in" || c.Op == "not in" {
			result = boundary.NewBool(t.within(left, c.Y) == (c.Op == "in"))
			if len(e.Rest) > 1 {
				t.unmodelled()
			}
			return result
		}
		right := t.after(left, c.Y)
		if len(e.Rest) > 1 && left.typ != right.typ && (left.Int.Sign() < 0 || right.Int.Sign() < 0 || !left.Int.Fits(24, true) || !right.Int.Fits(24, true)) && !t.allSigned(e) {
			// A chain is compared in one type that spans all of it.
			t.unmodelled()
		}
		if result = t.compareOperands(c.Op, left, right); i < len(e.Rest)-1 && !t.truth(result) {
			break
		}
		left = right
	}
	return result
}

// allSigned reports whether a chain of comparisons has only objects and signed C integers.
func (t *tracer) allSigned(e *syntax.Compare) bool {
	fine := func(x syntax.Expr) bool {
		typ := t.typeOf(x)
		return typ.IsPython() && !isDoubtful(typ) || typ.Kind == resolve.Int && typ.Signed
	}
	return fine(e.X) && !slices.ContainsFunc(e.Rest, func(c syntax.Comparison) bool { return !fine(c.Y) })
}

// fusedTest is `fused is type`, which the compiler answers, or nil.
func (t *tracer) fusedTest(e *syntax.Compare) object {
	s := t.symbolOf(e.X)
	if s == nil || s.Kind != resolve.SymType || s.Type.Kind != resolve.Fused {
		return nil
	}
	chosen, c := t.frame.scope.specialised(s.Type), e.Rest[0]
	other := t.frame.module.TypeExpr(t.frame.file, c.Y)
	if name, ok := c.Y.(*syntax.Name); ok && resolve.BasicType(name.Text) != nil && !t.frame.file.Python {
		other = resolve.BasicType(name.Text)
	}
	if other == nil || chosen == s.Type || len(e.Rest) > 1 || !listed(c.Op, "is == !=") && c.Op != "is not" || !slices.Contains(s.Type.Items, other) {
		t.unmodelled()
	}
	return boundary.NewBool((chosen.Name == other.Name) == (c.Op == "is" || c.Op == "=="))
}

func (t *tracer) compareOperands(op string, a, b operand) object {
	identity := strings.HasPrefix(op, "is")
	if (a.object == nullPointer || a.object == allocated) && b.object == nullPointer && (identity || op == "==" || op == "!=") {
		return boundary.NewBool((a.object == nullPointer) == (op == "is" || op == "=="))
	}
	if a.typ.Kind == resolve.CString || b.typ.Kind == resolve.CString {
		t.unmodelled()
	}
	t.textAs(&a, b.typ)
	t.textAs(&b, a.typ)
	if isCNumber(a.typ) && isCNumber(b.typ) {
		if identity {
			op = map[bool]string{true: "==", false: "!="}[op == "is"]
		}
		x, y := t.cOperands(a, b, arithmeticType(a.typ, b.typ))
		if (a.width() == 32 && b.width() == 32) && (a.Int.Sign() < 0 || b.Int.Sign() < 0) && (a.typ == longType || b.typ == longType) && (x.Int.Cmp(a.Int) != 0 || y.Int.Cmp(b.Int) != 0) {
			t.unmodelled()
		}
		return t.compare(op, x, y)
	}
	x, y := t.python(a), t.python(b)
	loose := func(o operand) bool { return isDoubtful(o.typ) || o.typ.Kind == resolve.Char }
	if (loose(a) || loose(b)) && (loose(a) || !a.typ.IsPython() || isSimple(a.node)) && (loose(b) || !b.typ.IsPython() || isSimple(b.node)) {
		// In C, a character equals its code, and signs and precision may be lost.
		if isReal(x) != isReal(y) && len(x.Text)+len(y.Text) > 0 && len([]rune(x.Text+y.Text)) == 1 || identity && isReal(x) && isReal(y) {
			t.unmodelled()
		}
		if isCNumber(a.typ) && !a.typ.Signed || isCNumber(b.typ) && !b.typ.Signed || loose(a) && loose(b) {
			t.sameInC("+", x, y)
		}
	}
	if identity {
		return boundary.NewBool(t.identical(x, y) == (op == "is"))
	}
	return t.compare(op, x, y)
}

func (t *tracer) identical(x, y object) bool {
	switch {
	case x == y && !x.Vague && x.Kind != boundary.Float:
		return true
	case x == y && x.Data != nil:
		return true
	case x.Data != nil && x.Kind == boundary.Opaque && y == none, y.Data != nil && y.Kind == boundary.Opaque && x == none:
		if ext, ok := cmp.Or(x.Data, y.Data).(*external); ok && !isKnownExternal(ext.path) {
			t.stopAt(opaque(ext))
		}
		return false
	case x == notImplemented && y.Kind != boundary.Opaque, y == notImplemented && x.Kind != boundary.Opaque:
		return false
	case x.Kind == boundary.Opaque:
		t.stopAt(x)
	case y.Kind == boundary.Opaque:
		t.stopAt(y)
	case x.Kind == boundary.ClassObject && y.Kind == boundary.ClassObject:
		return sameClass(x.Denotes, y.Denotes)
	case !sameClass(x.Type, y.Type) && x.Kind != boundary.Array:
		return false
	case x.Member != "" && y.Member != "" && !x.Vague:
		return x.Member == y.Member || x.Kind == boundary.Int && x.Int.Cmp(y.Int) == 0
	case x.Kind == boundary.Bool:
		return t.known(x).Int.Sign() == t.known(y).Int.Sign()
	case x.Is(boundary.IntType) && x.Int.Cmp(y.Int) == 0 && x.Int.Fits(8, false):
		return t.known(x) != nil && t.known(y) != nil
	case x.Kind == boundary.Array && y.Kind == boundary.Array, !mutable(x) && x.Kind != boundary.Object && x.Class == nil && t.equal(x, y):
		t.stop("whether equal values are the same object in " + t.code() + " is not known")
	}
	return false
}

func sameClass(a, b boundary.Type) bool {
	return a.Class == b.Class && (a.Class != nil || a.Lib.Extends(b.Lib) && b.Lib.Extends(a.Lib))
}

// equal is the truth of x == y.
func (t *tracer) equal(x, y object) bool {
	if x.Is(boundary.StrType) && y.Is(boundary.StrType) {
		return t.known(x).Text == t.known(y).Text
	}
	return t.truth(t.compare("==", x, y))
}

// compare is Python's rich comparison.
func (t *tracer) compare(op string, x, y object) object {
	if x.Kind == boundary.ClassObject && y.Kind == boundary.ClassObject && !x.Unseen && !y.Unseen && (op == "==" || op == "!=") {
		return boundary.NewBool(sameClass(x.Denotes, y.Denotes) == (op == "=="))
	}
	t.descend()
	defer func(nesting int) { t.nesting = nesting }(t.nesting - 1)
	if t.typed(y); t.typed(x).Class != nil || y.Class != nil {
		if x.Class != y.Class && y.Class != nil && y.Extends(x.Type) == boundary.Yes && t.comparesItself(y) || x.Class == nil && !isPlain(x) {
			t.unmodelled()
		}
		swapped := strings.NewReplacer("<", ">", ">", "<").Replace(op)
		if v := t.ownComparison(op, x, y); v != nil {
			return v
		}
		if x.Kind != boundary.Object && x.Kind != boundary.None && y.Kind != boundary.Object && t.comparesItself(y) {
			t.unmodelled()
		}
		if v := t.ownComparison(swapped, y, x); v != nil {
			return v
		}
	}
	order, comparable := t.order(op, x, y)
	switch {
	case comparable:
		return boundary.NewBool(holds(op, order))
	case op == "==" || op == "!=":
		return boundary.NewBool((x == y) == (op == "=="))
	}
	return t.typeError("'" + op + "' not supported between instances of '" + x.TypeName() + "' and '" + y.TypeName() + "'")
}

// unequal stands for the order of values that differ and have none, such as NaN.
const unequal = 2

func holds(op string, order int) bool {
	if op == "!=" {
		return order != 0
	}
	return order != unequal && strings.Contains(op, [...]string{"<", "=", ">"}[order+1])
}

func (t *tracer) comparesItself(v object) bool {
	return t.overrides(v, "__eq__ __ne__ __lt__ __le__ __gt__ __ge__ __richcmp__") || t.generatedBy(v, "eq") != nil
}

// ownComparison tries a class's own method, and returns nil if that gives no result.
func (t *tracer) ownComparison(op string, self, other object) object {
	if self.Class == nil || !t.comparesItself(self) {
		return nil
	}
	code := slices.IndexFunc(comparisons[:], func(c struct{ op, method string }) bool { return c.op == op })
	line := t.classFor(self.Class).line
	equality, v := op == "==" || op == "!=", notImplemented
	if len(line) > 1 && t.cdefBase(self.Class) != nil && t.generatedBy(self, "eq") == nil {
		// A cdef class's comparisons share one slot, and are inherited as a whole.
		t.unmodelled()
	}
	if m := t.special(self, "__richcmp__"); m != nil && self.Class.Type != nil {
		v = t.call(m, positional(other, integer(code)))
	} else if c := t.generatedBy(self, "eq"); c != nil && !t.overrides(self, comparisons[code].method) && (equality || t.hasOption(c, "order")) {
		if other.Class == self.Class {
			_, mine := t.fieldValues(c, self)
			_, theirs := t.fieldValues(c, other)
			if c.Type != nil && slices.ContainsFunc(mine, func(v object) bool { return math.IsNaN(v.Real) || v.Kind == boundary.Array }) {
				t.unmodelled()
			}
			v = t.compare(op, tuple(mine...), tuple(theirs...))
		}
	} else if m := t.special(self, comparisons[code].method); m != nil {
		v = t.call(m, positional(other))
	} else if m := t.special(self, "__eq__"); m != nil && op == "!=" {
		if v = t.call(m, positional(other)); v != notImplemented {
			v = boundary.NewBool(!t.truth(v))
		}
	} else if !equality && slices.ContainsFunc(line, func(c *resolve.Class) bool {
		return c.Node != nil && hasDecorator(c.Loc.File, c.Node.Decorators, "order")
	}) {
		t.unmodelled()
	}
	if v == notImplemented {
		return nil
	}
	return t.typedOrCallable(v)
}

// order compares two builtin values, if Python has a way to.
func (t *tracer) order(op string, x, y object) (order int, comparable bool) {
	equality := op == "==" || op == "!="
	if (x.Lib.Dtype != nil || y.Lib.Dtype != nil) || !isPlain(x) && !isReal(x) && x.Kind != boundary.ClassObject || !isPlain(y) && !isReal(y) && y.Kind != boundary.ClassObject {
		t.unmodelled()
	}
	switch sets := x.Kind >= boundary.Set && x.Kind <= boundary.FrozenSet && y.Kind >= boundary.Set && y.Kind <= boundary.FrozenSet; {
	case isReal(x) && isReal(y):
		return t.orderNumbers(t.known(x), t.known(y)), true
	case sets, x.Kind == boundary.Dict && y.Kind == boundary.Dict && equality:
		return t.orderUnordered(equality, t.known(x), t.known(y)), true
	case x.Kind != y.Kind || !isSequence(x):
		return 0, false
	case t.known(x).Kind == boundary.Str || x.Kind == boundary.Bytes:
		return strings.Compare(x.Text, t.known(y).Text), true
	case equality && len(x.Items) != len(t.known(y).Items) && x.Kind == boundary.List:
		return unequal, true
	}
	for i, a := range x.Items[:min(len(x.Items), len(t.known(y).Items))] {
		if b := y.Items[i]; a != b && !t.equal(a, b) {
			if !equality && t.truth(t.compare(op, a, b)) {
				return map[bool]int{true: -1, false: 1}[op[0] == '<'], true
			}
			return unequal, true
		}
	}
	return cmp.Compare(len(x.Items), len(y.Items)), true
}

func (t *tracer) orderNumbers(x, y object) int {
	switch {
	case x.Kind != boundary.Float && y.Kind != boundary.Float:
		return x.Int.Cmp(y.Int)
	case math.IsNaN(x.Real) || math.IsNaN(y.Real):
		return unequal
	case floatOf(x) == floatOf(y) && !x.Int.Add(y.Int).Fits(54, true):
		t.unmodelled()
	}
	return cmp.Compare(floatOf(x), floatOf(y))
}

func (t *tracer) orderUnordered(equality bool, x, y object) int {
	if !equality || x.Lib == boundary.OrderedDictType && y.Lib == x.Lib {
		t.unmodelled()
	}
	if len(x.Items) != len(y.Items) {
		return unequal
	}
	for i, item := range x.Items {
		if x.Kind != boundary.Dict {
			if t.find(y.Items, item) < 0 {
				return unequal
			}
		} else if at := t.find(y.Keys, x.Keys[i]); at < 0 || item != y.Items[at] && !t.equal(item, y.Items[at]) {
			return unequal
		}
	}
	return 0
}

// within is `item in container`.
func (t *tracer) within(item operand, e syntax.Expr) bool {
	options, isSequence := displayItems(e)
	if set, ok := e.(*syntax.Set); ok {
		options, isSequence = set.Items, true
	}
	if isSequence && !t.frame.python && !hasStarred(options) {
		// Cython turns this into a run of ==, after evaluating every option.
		operands := make([]operand, len(options))
		for i, option := range options {
			operands[i] = t.operand(option)
		}
		return slices.ContainsFunc(operands, func(o operand) bool {
			if item.Class != nil && t.comparesItself(item.object) || math.IsNaN(item.Real) {
				t.unmodelled()
			}
			return t.truth(t.compareOperands("==", item, o))
		})
	}
	container := t.operand(e)
	switch {
	case container.object == none && (isBuiltin(container.typ, "dict") || isBuiltin(container.typ, "set")):
		t.typeError("'NoneType' object is not iterable")
	case container.object == none && container.typ.Kind == resolve.Builtin && !isSequenceType(container.typ),
		isTextType(container.typ) && (container.object == none || item.Kind != container.Kind), !container.typ.IsPython():
		t.unmodelled()
	}
	return t.contains(container.object, t.python(item))
}

func (t *tracer) contains(container, item object) (found bool) {
	if data, ok := container.Data.(*view); ok && data.part == "keys" {
		return t.find(t.known(data.dict).Keys, item) >= 0
	} else if ok || container.Kind == boundary.ClassObject || container.Kind == boundary.Array {
		t.unmodelled()
	}
	if m := t.special(container, "__contains__"); m != nil {
		return t.truth(t.call(m, positional(item)))
	}
	switch t.known(container).Kind {
	case boundary.Dict:
		return t.find(container.Keys, item) >= 0
	case boundary.Set, boundary.FrozenSet:
		if item.Kind == boundary.Set {
			t.unmodelled()
		}
		return t.find(container.Items, item) >= 0
	case boundary.Str, boundary.Bytes, boundary.ByteArray:
		if t.typed(item).Kind == container.Kind {
			return strings.Contains(container.Text, t.known(item).Text)
		} else if container.Kind != boundary.Str {
			t.unmodelled()
		}
		t.typeError("'in <string>' requires string as left operand, not " + item.TypeName())
	}
	if !t.iterable(container) {
		t.typeError("argument of type '" + container.TypeName() + "' is not iterable")
	}
	t.iterate(container, func(candidate object) bool {
		found = candidate == item && !item.Vague || t.equal(candidate, item)
		return !found
	})
	return found
}
