package trace

import (
	"math"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

var (
	bintType   = resolve.BasicType("bint")
	intType    = resolve.BasicType("int")
	longType   = resolve.BasicType("long")
	ssizeType  = resolve.BasicType("Py_ssize_t")
	doubleType = resolve.BasicType("double")
)

func isCInteger(typ *resolve.Type) bool {
	return typ.Kind == resolve.Int || typ.Kind == resolve.Bint || typ.Kind == resolve.Enum
}

func isCNumber(typ *resolve.Type) bool { return isCInteger(typ) || typ.Kind == resolve.Float }

// rank orders the C numbers as Cython does, which is not always as C does.
func rank(typ *resolve.Type) int {
	switch base := typ.Underlying(); {
	case typ.Kind == resolve.Enum:
		return 0
	case typ.Kind == resolve.Float:
		return 1000 + int(typ.Bits)
	case listed(base.Name, "Py_ssize_t ssize_t size_t Py_hash_t"):
		return 65
	case base.Name == "long long" || base.Name == "unsigned long long":
		return 66
	}
	return int(typ.Bits)
}

func isUnsigned(typ *resolve.Type) bool { return typ.Kind == resolve.Int && !typ.Signed }

func widest(a, b *resolve.Type) *resolve.Type {
	if rank(a) > rank(b) || rank(a) == rank(b) && (isUnsigned(a) && !isUnsigned(b) || isUnsigned(a) == isUnsigned(b) && a.Typedef != nil && b.Typedef == nil) {
		return a
	}
	return b
}

// arithmeticType is the type that C arithmetic on the two is done in.
func arithmeticType(a, b *resolve.Type) *resolve.Type {
	if wide := widest(widest(a, b), intType); wide.Kind != resolve.Bint {
		return wide
	}
	return intType
}

func (t *tracer) cResultType(op string, a, b *resolve.Type, right syntax.Expr) *resolve.Type {
	typ := arithmeticType(a, b)
	switch {
	case widest(a, b).Kind == resolve.Bint && listed(op, "& | ^"):
		return bintType
	case op == "/" && typ.Kind != resolve.Float && !t.frame.directives.CDivision && t.frame.directives.LanguageLevel != "2":
		return doubleType
	case op != "**" || !t.has(release.PowerWidens):
		return typ
	case t.frame.directives.CPow:
		return unknownType
	}
	exponent := t.folded(right)
	switch {
	case exponent != nil && exponent.Kind == boundary.Int && exponent.Int.Sign() >= 0, isCInteger(b) && !b.Signed:
		return typ
	case isCInteger(b):
		return widest(typ, doubleType)
	}
	// A power that may be complex.
	return perhapsC
}

// cConvert is C's conversion of a number from one type to another.
func (t *tracer) cConvert(v object, to *resolve.Type) object {
	t.known(v)
	switch {
	case to.Kind == resolve.Float && to.Bits > 64:
		t.stop("`long double` arithmetic is not modelled")
	case to.Kind == resolve.Float && to.Bits == 32 && v.Kind != boundary.Float && !v.Int.Fits(53, true):
		t.unmodelled()
	case to.Kind == resolve.Float && to.Bits == 32:
		return boundary.NewFloat(float64(float32(floatOf(v))))
	case to.Kind == resolve.Float:
		return boundary.NewFloat(floatOf(v))
	}
	n := v.Int
	if v.Kind == boundary.Float {
		if !(math.Abs(v.Real) < 1<<63) || !boundary.Small(int64(v.Real)).Fits(to.Bits, to.Signed) {
			t.stop("C does not define the conversion of " + brief(v) + " to " + quote(to.Name))
		}
		n = boundary.Small(int64(v.Real))
	}
	if to.Kind == resolve.Enum && !n.Fits(31, false) {
		t.stop("whether the enum is signed is up to the C compiler")
	}
	if to.Kind != resolve.Int {
		return boundary.NewInt(n.Wrap(32, true))
	}
	return boundary.NewInt(n.Wrap(to.Bits, to.Signed))
}

func floatOf(v object) float64 {
	if v.Kind == boundary.Float {
		return v.Real
	}
	return v.Int.Float()
}

// cOperands converts two C numbers to the type that an operation is done in.
func (t *tracer) cOperands(a, b operand, typ *resolve.Type) (x, y object) {
	x, y = t.cConvert(a.object, typ), t.cConvert(b.object, typ)
	if typ.Kind == resolve.Float {
		return x, y
	}
	// Cython writes no casts, so C may pick another type: a literal is an int, not
	// a long, an enum may be unsigned, and C ranks the 64-bit types differently.
	negative := a.Int.Sign() < 0 || b.Int.Sign() < 0
	for _, o := range [...]operand{a, b} {
		unsigned := o.typ.Kind == resolve.Enum || isUnsigned(o.typ) && o.typ.Bits >= 32
		if unsigned && negative && typ.Signed {
			t.stop("C's mix of signed and unsigned in " + t.code() + " is not modelled")
		}
	}
	return x, y
}

func (t *tracer) cBinary(op string, a, b operand, typ *resolve.Type) object {
	if typ == perhapsC {
		// Only a power has this type.
		if floatOf(t.known(a.object)) < 0 || typ.Bits == 32 || a.typ.Bits == 32 && a.typ.Kind == resolve.Float {
			t.unmodelled()
		}
		typ = doubleType
	}
	if !isCNumber(typ) {
		t.unmodelled()
	}
	if written := t.writtenType(op, a.node, b.node); written != nil {
		x, y := t.cConvert(a.object, written), t.cConvert(b.object, written)
		return t.cConvert(t.cConvert(boundary.NewInt(t.intBinary(op, x.Int, y.Int)), written), typ)
	}
	x, y := t.cOperands(a, b, typ)
	divides, checked := listed(op, "/ // %"), !t.frame.directives.CDivision
	inSinglePrecision := typ.Kind == resolve.Float && (a.typ.Bits == 32 && a.typ.Kind == resolve.Float || b.typ.Bits == 32 && b.typ.Kind == resolve.Float)
	if op == "//" && inSinglePrecision || divides && (floatOf(y) == 0 || op != "/") && (t.fromPython(a.node) || t.fromPython(b.node)) {
		t.stop("whether Cython computes " + t.code() + " in C is not known")
	}
	if divides && floatOf(y) == 0 {
		switch {
		case !checked:
			t.stop("with `cdivision`, C divides by zero")
		case typ.Kind != resolve.Float:
			t.raise("ZeroDivisionError", "integer division or modulo by zero")
		case op == "%":
			t.raise("ZeroDivisionError", "float divmod()")
		}
		t.raise("ZeroDivisionError", "float division")
	}
	if typ.Kind == resolve.Float {
		exact := t.cFloat(op, x.Real, y.Real, typ)
		v := t.cConvert(boundary.NewFloat(exact), typ)
		if v.Real != exact && (!isVariable(a.node) || !isVariable(b.node) || op == "//") && !math.IsNaN(exact) {
			// C reads a literal as a double, whatever type Cython gave it.
			t.stop("the precision that C computes " + t.code() + " in is not known")
		}
		return v
	}
	if op == "/" {
		op = "//"
	}
	if (op == "<<" || op == ">>") && (b.Int.Sign() < 0 || b.Int.Cmp(boundary.Small(int64(max(a.typ.Bits, 32)))) >= 0) || op == "**" && y.Int.Sign() < 0 ||
		op == "<<" && x.Int.Sign() < 0 && t.frame.directives.OverflowCheck {
		t.stop("C does not define " + t.code() + " for these values")
	}
	exact := t.intBinary(op, x.Int, y.Int)
	if divides && !checked && x.Int.Sign()*y.Int.Sign() < 0 && t.intBinary("%", x.Int, y.Int).Sign() != 0 {
		// C rounds towards zero.
		if op == "%" {
			exact = exact.Add(y.Int.Neg())
		} else {
			exact = exact.Add(boundary.Small(1))
		}
	}
	return t.cIntegerResult(op, exact, a, b, typ)
}

// fromPython reports whether an expression with a C type is arithmetic on a
// Python number, whose result some releases leave as an object.
func (t *tracer) fromPython(e syntax.Expr) bool {
	found := false
	if _, isBinary := e.(*syntax.Binary); isBinary {
		t.spendOn(e)
		syntax.Inspect(e, func(n syntax.Node) bool {
			inner, ok := n.(*syntax.Binary)
			found = found || ok && (t.typeOf(inner.X).IsPython() || t.typeOf(inner.Y).IsPython())
			return ok && !found
		})
	}
	return found
}

// writtenType is the type in which C does integer arithmetic that Cython writes
// out as it stands, or nil. A literal is then an int, though Cython types it as
// long. Python builds extensions with signed overflow defined to wrap.
func (t *tracer) writtenType(op string, left, right syntax.Expr) *resolve.Type {
	if !listed(op, "+ - *") || t.frame.directives.OverflowCheck {
		return nil
	}
	var types [2]*resolve.Type
	for i, e := range [...]syntax.Expr{left, right} {
		if inner, ok := e.(*syntax.Binary); ok && t.folded(e) == nil {
			t.descend()
			types[i] = t.writtenType(inner.Op, inner.X, inner.Y)
			t.nesting--
		} else if n, ok := e.(*syntax.Number); ok && n.Suffix == "" && t.typeOf(e) == longType {
			types[i] = intType
		} else if isVariable(e) && t.symbolOf(e) == nil && t.typeOf(e).Kind == resolve.Int && t.pathOfCall(e) == "" {
			types[i] = t.typeOf(e)
		}
		if types[i] == nil {
			return nil
		}
	}
	wide := arithmeticType(types[0], types[1])
	if types[0].Bits == 64 && types[1].Bits == 64 && types[0].Signed != types[1].Signed && wide.Signed {
		return nil
	}
	return wide
}

// pathOfCall is the builtin that an expression calls, which Cython may have turned into other C.
func (t *tracer) pathOfCall(e syntax.Expr) string {
	if call, ok := e.(*syntax.Call); ok {
		return t.pathOf(call.Func)
	}
	return ""
}

func isVariable(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Call, *syntax.Cast:
		return true
	}
	return false
}

// cIntegerResult is what is left of an exact result in C.
func (t *tracer) cIntegerResult(op string, exact boundary.Integer, a, b operand, typ *resolve.Type) object {
	bits, signed := max(typ.Bits, 32), typ.Signed || typ.Kind != resolve.Int
	if t.frame.directives.OverflowCheck && listed(op, "+ - * <<") {
		if !exact.Fits(bits, signed) {
			t.raise("OverflowError", "value too large")
		}
		return boundary.NewInt(exact)
	}
	// The width that C really works in is narrower if a literal set the type.
	narrow := max(a.width(), b.width())
	if op == "<<" {
		narrow = a.width()
	}
	if narrow < bits && op != "**" {
		unsigned := isUnsigned(a.typ) && a.typ.Bits >= 32 || isUnsigned(b.typ) && b.typ.Bits >= 32
		if !exact.Fits(32, !unsigned) {
			t.stop(t.code() + " overflows a C int")
		}
	}
	if signed && !exact.Fits(bits, true) && !listed(op, "+ - *") {
		t.stop(t.code() + " overflows " + quote(typ.Name))
	}
	return boundary.NewInt(exact.Wrap(bits, signed))
}

func (t *tracer) cFloat(op string, x, y float64, typ *resolve.Type) float64 {
	switch {
	case op == "//" && typ.Bits == 32:
		return math.Floor(float64(float32(x / y)))
	case op == "//":
		return math.Floor(x / y)
	case op == "%" && t.frame.directives.CDivision:
		return math.Mod(x, y)
	case op == "%":
		r := math.Mod(x, y)
		if r != 0 && r < 0 != (y < 0) {
			return r + y
		}
		return r + 0*y
	}
	return t.floatBinary(op, x, y)
}

// An operand is a value with its static type.
type operand struct {
	object
	typ *resolve.Type
	// node is the expression that gave it, if there is one.
	node syntax.Expr
}

// width is the fewest bits that C may hold the operand in. Cython types integer
// literals as long, and so anything computed from one, where C sees an int.
func (o operand) width() uint16 {
	switch o.node.(type) {
	case *syntax.Number, *syntax.Binary, *syntax.Unary, *syntax.Conditional:
		if o.typ == longType {
			return 32
		}
	}
	return max(o.typ.Bits, 32)
}

// sameInC stops unless an operation on values whose type is in doubt, which gave
// the result in Python, would give it in C too.
func (t *tracer) sameInC(op string, values ...object) {
	for _, v := range values {
		plain := v.Kind == boundary.Int && v.Int.Fits(31, false) || v.Kind == boundary.Float && v.Real >= 0 && v.Real == float64(float32(v.Real))
		if v.Kind == boundary.Float && listed(op, "+ - * /") && t.frame.doubleOnly() {
			plain = true
		}
		number := v.Kind == boundary.Int || v.Kind == boundary.Float
		if number && (!plain || op == "**" || op == "/" && t.frame.directives.CDivision) {
			t.stop("whether Cython computes " + t.code() + " in C is not known")
		}
	}
}

// doubleOnly reports whether no local is a C float, so that any float arithmetic is in doubles.
func (f *frame) doubleOnly() bool {
	if f.scope == nil {
		return false
	}
	for _, l := range f.scope.locals {
		if l.Kind == resolve.Float && l.Bits != 64 {
			return false
		}
	}
	return true
}
