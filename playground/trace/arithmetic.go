package trace

import (
	"math"
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// binary is `a op b` in compiled code, or `a op= b`, for a result of the static type.
func (t *tracer) binary(op string, a, b operand, typ *resolve.Type) object {
	plain := strings.TrimSuffix(op, "=")
	if isCNumber(a.typ) && isCNumber(b.typ) {
		return t.cBinary(plain, a, b, typ)
	}
	x, y := t.python(a), t.python(b)
	if t.frame.python {
		return t.arithmetic(op, x, y)
	}
	inDoubt := (isDoubtful(a.typ) || isDoubtful(b.typ)) && mayBeNumber(a.typ) && mayBeNumber(b.typ)
	var v object
	h := t.catch(func() { v = t.arithmetic(op, x, y) })
	switch {
	case a.typ.Kind == resolve.Char || b.typ.Kind == resolve.Char || inDoubt && (x.Kind == boundary.Str || y.Kind == boundary.Str) && mayBeC(x) && mayBeC(y):
		// Before 3.0, a character adds as a number.
		if h != nil || x.Kind != y.Kind || a.typ.Kind != resolve.Builtin && b.typ.Kind != resolve.Builtin {
			t.unmodelled()
		}
	case h == nil:
		if v.Kind == boundary.Float && v.Real == 0 && isReal(x) && isReal(y) && (plain != "+" && plain != "-" || floatOf(x) == 0) &&
			(math.Signbit(floatOf(x)) || math.Signbit(floatOf(y)) || plain == "-") {
			t.stop("Cython's shortcuts may change the sign of the zero in " + t.code())
		}
	case h.exception.Lib.Name == "ZeroDivisionError" && (inDoubt || a.typ != resolve.AnyObject && !isCInteger(a.typ) || b.typ != resolve.AnyObject || x.Kind != boundary.Int && y.Kind == boundary.Int || a.typ != resolve.AnyObject && y.Kind != boundary.Int),
		(x == none && a.typ.Kind == resolve.Builtin || y == none && b.typ.Kind == resolve.Builtin) && (plain != "+" || isTextType(a.typ) && op != plain),
		plain == "*" && (isSequenceType(a.typ) || isSequenceType(b.typ)), plain == "%" && x.Kind == boundary.Str:
		// Cython has its own code for these, with its own words.
		t.unmodelled()
	default:
		panic(h)
	}
	if inDoubt {
		t.sameInC(plain, x, y, v)
	}
	if typ.Kind == resolve.Builtin && !v.Is(boundary.RuntimeType(typ).Lib) || isCInteger(typ) {
		t.stop("Cython infers a type for " + t.code() + " that its value does not have")
	}
	return t.trusted(v, typ)
}

func isSequenceType(typ *resolve.Type) bool {
	return isTextType(typ) || isBuiltin(typ, "list") || isBuiltin(typ, "tuple")
}

func operatorName(op string) string {
	const operators, names = "+ - * / // % ** @ & | ^ << >>", "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift"
	return strings.Fields(names)[slices.Index(strings.Fields(operators), op)]
}

// arithmetic is Python's binary operator protocol.
func (t *tracer) arithmetic(op string, x, y object) object {
	plain := strings.TrimSuffix(op, "=")
	if t.typed(y); t.typed(x).Class != nil || y.Class != nil {
		if v := t.overloaded(plain, plain != op, x, y); v != nil {
			return v
		}
	}
	if isReal(x) && isReal(y) {
		if v := t.numberBinary(plain, t.known(x), t.known(y)); v != nil {
			return v
		}
	} else if v := t.containerBinary(op, x, y); v != nil {
		return v
	}
	if op == "**" {
		op = "** or pow()"
	}
	return t.typeError("unsupported operand type(s) for " + op + ": '" + x.TypeName() + "' and '" + y.TypeName() + "'")
}

// isReal reports whether the value does arithmetic as an int or a float does.
func isReal(v object) bool {
	return v.Kind >= boundary.Bool && v.Kind <= boundary.Float && v.Lib.Dtype == nil
}

var notImplemented = opaque(&external{"builtins.NotImplemented"})

// overloaded tries the operands' own methods, and returns nil if none gives a result.
func (t *tracer) overloaded(op string, inPlace bool, x, y object) object {
	name := operatorName(op) + "__"
	if y.Class != nil && t.cdefBase(y.Class) != nil && !t.has(release.ReflectedOperators) && t.overrides(y, "__"+name+" __r"+name) && !t.overrides(x, "__"+name) ||
		op == "**" || x.Class != y.Class && y.Class != nil && y.Extends(x.Type) == boundary.Yes && t.overrides(y, "__r"+name) ||
		x.Class == nil && (isReal(x) && isReal(y) || !isPlain(x) || x.Kind == boundary.Str && op == "%") && t.overrides(y, "__r"+name) {
		t.unmodelled()
	}
	attempts := []struct {
		self, other object
		name        string
	}{{x, y, "__i" + name}, {x, y, "__" + name}, {y, x, "__r" + name}}
	for i, a := range attempts {
		if i == 0 && !inPlace || i == 2 && x.Type == y.Type {
			continue
		}
		if m := t.special(a.self, a.name); m != nil {
			if v := t.call(m, positional(a.other)); v != notImplemented {
				return t.typedOrCallable(v)
			}
			if a.self.Lib != boundary.ObjectType || x.Type == y.Type && t.cdefBase(x.Class) != nil {
				t.unmodelled()
			}
		}
	}
	return nil
}

// typedOrCallable stops at a result that could be NotImplemented.
func (t *tracer) typedOrCallable(v object) object {
	if v.Kind == boundary.Opaque && v.Data == nil {
		t.stopAt(v)
	}
	return v
}

func (t *tracer) numberBinary(op string, x, y object) object {
	floats := x.Kind == boundary.Float || y.Kind == boundary.Float
	if op == "@" || floats && listed(op, "& | ^ << >>") {
		return nil
	}
	if listed(op, "& | ^") && (x.Member != "" && isFlag(x.Type) || y.Member != "" && isFlag(y.Type)) {
		t.unmodelled()
	}
	if floatOf(y) == 0 && listed(op, "/ // %") {
		messages := [...]string{"division by zero", "integer division or modulo by zero", "integer modulo by zero"}
		if floats {
			messages = [...]string{"float division by zero", "float floor division by zero", "float modulo"}
		}
		t.raise("ZeroDivisionError", messages[slices.Index([]string{"/", "//", "%"}, op)])
	}
	if floats || op == "/" || op == "**" && y.Int.Sign() < 0 {
		if !floats && (!x.Int.Fits(54, true) || !y.Int.Fits(54, true)) || math.IsInf(x.Int.Float()+y.Int.Float(), 0) {
			t.unmodelled()
		}
		return boundary.NewFloat(t.floatBinary(op, floatOf(x), floatOf(y)))
	}
	n := t.intBinary(op, x.Int, y.Int)
	if x.Kind == boundary.Bool && y.Kind == boundary.Bool && listed(op, "& | ^") {
		return boundary.NewBool(n.Sign() != 0)
	}
	return boundary.NewInt(n)
}

func (t *tracer) floatBinary(op string, x, y float64) float64 {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	case "**":
		return t.exactPower(x, y)
	}
	rest := math.Mod(x, y)
	whole := (x - rest) / y
	if rest == 0 {
		rest = math.Copysign(0, y)
	} else if rest < 0 != (y < 0) {
		rest, whole = rest+y, whole-1
	}
	if op == "%" {
		return rest
	}
	if whole == 0 {
		return math.Copysign(0, x/y)
	}
	return math.Round(whole)
}

// exactPower keeps to the powers that every C library rounds alike.
func (t *tracer) exactPower(x, y float64) float64 {
	power := math.Pow(x, y)
	switch short := float64(float32(power)) == power && float64(float32(x)) == x; {
	case math.IsInf(power, 0) || math.IsNaN(power) || power == 0 && x != 0:
	case y == 2:
		return x * x
	case y == 1 || y == 0 || short && (y == math.Trunc(y) || y == 0.5 && x > 0):
		return power
	}
	t.stop("the last digit of " + t.code() + " depends on the C library")
	return 0
}

// intBinary is arithmetic on ints. The divisor is not zero, and an exponent not negative.
func (t *tracer) intBinary(op string, x, y boundary.Integer) boundary.Integer {
	a, smallA := x.Int64()
	b, smallB := y.Int64()
	result, ok := x, false
	if !smallA || !smallB {
		t.spend(64 * bulkRate)
	}
	switch {
	case op == "+":
		return x.Add(y)
	case op == "-":
		return x.Add(y.Neg())
	case op == "*":
		result, ok = x.Mul(y)
	case op == "**" && smallB:
		result, ok = x.Pow(uint64(b))
	case op == "<<" && smallB && b >= 0:
		if result, ok = boundary.Small(2).Pow(uint64(b)); ok {
			result, ok = result.Mul(x)
		}
	case !smallA || !smallB || a == math.MinInt64 || op == ">>" && b < 0:
	case op == "//" || op == "%":
		quotient, rest := a/b, a%b
		if rest != 0 && rest < 0 != (b < 0) {
			quotient, rest = quotient-1, rest+b
		}
		if op == "%" {
			return boundary.Small(rest)
		}
		return boundary.Small(quotient)
	case op == "&":
		return boundary.Small(a & b)
	case op == "|":
		return boundary.Small(a | b)
	case op == "^":
		return boundary.Small(a ^ b)
	case op == ">>":
		return boundary.Small(a >> b)
	}
	if !ok {
		t.unmodelled()
	}
	return result
}

func isSequence(v object) bool {
	return v.Kind == boundary.Str || v.Kind == boundary.Bytes || v.Kind == boundary.List || v.Kind == boundary.Tuple
}

// containerBinary returns nil where Python finds no operator.
func (t *tracer) containerBinary(op string, x, y object) object {
	plain := strings.TrimSuffix(op, "=")
	if plain == "%" && x.Kind == boundary.Str && y.Extends(boundary.Type{Lib: boundary.StrType}) == boundary.No || plain == "%" && x.Kind == boundary.Str && y.Is(boundary.StrType) {
		return boundary.NewStr(t.percent(t.known(x).Text, y))
	}
	if op == "|" && x.Is(boundary.DictType) && y.Is(boundary.DictType) {
		merged := t.newDict(boundary.DictType, positional(x))
		t.update(merged, y)
		return merged
	}
	if op == "-" && x.Is(boundary.SetType) && y.Is(boundary.SetType) {
		return t.difference(x, y)
	}
	if !isPlain(x) || !isPlain(y) || plain == "%" && (x.Kind == boundary.Str || x.Kind == boundary.Bytes) ||
		x.Kind >= boundary.Set && x.Kind <= boundary.Dict && listed(plain, "| & ^ -") && (y.Kind >= boundary.Set && y.Kind <= boundary.Dict || op != plain) {
		t.unmodelled()
	}
	switch {
	case op == "+=" && x.Kind == boundary.List:
		t.callMethod(x, "extend", positional(y))
		return x
	case plain == "+" && isSequence(x):
		lib := rootOf(x.Lib)
		if x.Kind == boundary.Bytes && y.Kind != x.Kind {
			t.typeError("can't concat " + y.TypeName() + " to " + x.TypeName())
		} else if y.Kind != x.Kind {
			t.typeError("can only concatenate " + lib.Name + ` (not "` + y.TypeName() + `") to ` + lib.Name)
		}
		t.spend(len(t.known(x).Items) + len(t.known(y).Items) + len(x.Text) + len(y.Text))
		v := boundary.NewItems(lib, slices.Concat(x.Items, y.Items)...)
		v.Text = x.Text + y.Text
		return v
	case plain == "*" && (isSequence(x) || isSequence(y)):
		if op != plain && (x.Kind == boundary.List || !isSequence(x) && !isReal(x)) {
			t.unmodelled()
		}
		if !isSequence(x) {
			x, y = y, x
		}
		count := t.asIndex(y)
		if count == nil {
			t.typeError("can't multiply sequence by non-int of type '" + y.TypeName() + "'")
		}
		n := max(t.bound(count, 0), 0)
		t.spend(n + n*(len(t.known(x).Items)+len(x.Text)))
		v := boundary.NewItems(rootOf(x.Lib), slices.Repeat(x.Items, n)...)
		v.Text = strings.Repeat(x.Text, n)
		return v
	}
	return nil
}

// unary is Python's -v, +v, ~v, or abs(v) for the operator "abs".
func (t *tracer) unary(op string, v object) object {
	name := [...]string{"__neg__", "__pos__", "__invert__", "__abs__"}[strings.IndexByte("-+~a", op[0])]
	if m := t.special(v, name); m != nil {
		return t.call(m, arguments{})
	}
	switch {
	case v.Is(boundary.ComplexType) && op == "-":
		return boundary.NewComplex(-t.known(v).Real, -v.Imag)
	case !isPlain(v):
		t.unmodelled()
	case v.Kind == boundary.Float && op != "~":
		f := t.known(v).Real
		if op == "-" || op == "abs" && math.Signbit(f) {
			f = -f
		}
		return boundary.NewFloat(f)
	case v.Kind == boundary.Int || v.Kind == boundary.Bool:
		n := t.known(v).Int
		if op == "~" {
			n = n.Add(boundary.Small(1))
		}
		if op == "-" || op == "~" || op == "abs" && n.Sign() < 0 {
			n = n.Neg()
		}
		return boundary.NewInt(n)
	case op == "abs":
		t.typeError("bad operand type for abs(): '" + v.TypeName() + "'")
	}
	return t.typeError("bad operand type for unary " + op + ": '" + v.TypeName() + "'")
}
