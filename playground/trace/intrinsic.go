package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// compiledCall evaluates a call that the compiler itself gives meaning to, or returns nil.
func (t *tracer) compiledCall(e *syntax.Call) object {
	path := t.pathOf(e.Func)
	switch {
	case path == "builtins.super" && len(e.Args) == 0:
		f := t.frame.fn
		if f == nil || f.Class == nil || f.Kind != resolve.Def || len(f.Params) == 0 || !f.Params[0].Self && f.Name != "__new__" || t.frame.outer != nil {
			t.unmodelled()
		}
		return opaque(&superProxy{f.Class, t.load(f.Params[0].Name)})
	case t.frame.python:
	case t.sizeOf(e) != nil:
		return t.sizeOf(e)
	case listed(path, allocators) && len(e.Args) == 1:
		// A small allocation is taken to succeed, as that of any Python object is.
		if size := t.valueAs(e.Args[0].Value, resolve.BasicType("size_t"), &Refusal{}); t.known(size).Int.Sign() > 0 && size.Int.Fits(24, false) {
			return allocated
		}
		return t.unmodelled()
	case path == "cython.cast" && len(e.Args) >= 2:
		return t.cast(t.typeOf(e), len(e.Args) > 2 && t.test(e.Args[2].Value), e.Args[1].Value)
	case path == "cython.declare" && len(e.Args) > 0 && e.Args[0].Name.Text != "":
		return none
	case path == "cython.typeof" && len(e.Args) == 1:
		if typ := t.typeOf(e.Args[0].Value); isCNumber(typ) && typ.Kind != resolve.Enum && typ.Typedef == nil && isSimple(e.Args[0].Value) {
			return boundary.NewStr(typ.Name)
		}
		return t.unmodelled()
	case listed(path, "builtins.min builtins.max") && len(e.Args) > 1 && !slices.ContainsFunc(e.Args, func(a syntax.Arg) bool { return a.Star != syntax.NoStar || a.Name.Text != "" }):
		return t.cExtreme(e, path == "builtins.min")
	case path == "builtins.isinstance" && len(e.Args) == 2:
		if s := t.symbolOf(e.Args[1].Value); s != nil && s.Kind == resolve.SymType && s.Type.Enum == nil {
			t.unmodelled()
		}
	case listed(path, "builtins.len builtins.abs builtins.int builtins.float builtins.dict builtins.set builtins.frozenset builtins.tuple builtins.sorted") && len(e.Args) == 1:
		return t.specialisedBuiltin(e, path)
	case strings.HasPrefix(path, "libc.") && (path == "libc.string.strlen" || mathFunction(path) != nil) && len(e.Args) == 1:
		return t.libcCall(path, t.operand(e.Args[0].Value))
	}
	return nil
}

const allocators = "libc.stdlib.malloc cpython.mem.PyMem_Malloc"

// sizeOf is the value of sizeof for a basic C number, or nil.
func (t *tracer) sizeOf(e *syntax.Call) object {
	if name, ok := e.Func.(*syntax.Name); ok && name.Text == "sizeof" && len(e.Args) == 1 && !t.frame.file.Python {
		if typ := resolve.BasicType(t.frame.file.Text(e.Args[0].Span)); typ != nil && (typ.Kind == resolve.Int || typ.Kind == resolve.Float) {
			return integer(int(typ.Bits / 8))
		}
	}
	return nil
}

// specialisedBuiltin calls a builtin for which Cython has its own code when it knows the argument's type.
func (t *tracer) specialisedBuiltin(e *syntax.Call, path string) object {
	arg := e.Args[0]
	typ := t.typeOf(arg.Value)
	if typ == resolve.AnyObject || arg.Star != syntax.NoStar || arg.Name.Text != "" {
		return nil
	}
	o := t.operand(arg.Value)
	isLen := path == "builtins.len"
	switch {
	case o.object == none && (!isLen || !o.typ.IsPython() || isArrayType(o.typ)), typ.Kind == resolve.Char && !isLen,
		path == "builtins.abs" && isCInteger(typ) && !o.Int.Fits(max(typ.Bits, 32)-1, true) && o.Int.Sign() < 0,
		typ.Kind == resolve.Bint && (path == "builtins.abs" || !o.Int.Fits(1, false)), isDoubtful(typ) && o.Kind == boundary.Str && len(o.Text) == 1 && !isLen:
		t.unmodelled()
	case isCNumber(typ) && typ.Kind != resolve.Bint:
		o.typ = resolve.AnyObject
	}
	return t.call(builtin(lastName(path)), positional(t.python(o)))
}

// cExtreme is min or max of several values, which Cython makes a chain of conditional expressions.
func (t *tracer) cExtreme(e *syntax.Call, least bool) object {
	operands := make([]operand, len(e.Args))
	for i, arg := range e.Args {
		if h := t.catch(func() { operands[i] = t.operand(arg.Value) }); h != nil {
			// Cython does not evaluate the arguments from left to right.
			if slices.ContainsFunc(e.Args[i+1:], func(later syntax.Arg) bool { return !isSimple(later.Value) }) {
				t.unmodelled()
			}
			panic(h)
		}
	}
	best, op := operands[0], ">"
	if least {
		op = "<"
	}
	for _, o := range operands[1:] {
		if (o.typ.Kind == resolve.Bint) != (best.typ.Kind == resolve.Bint) || t.typeOf(e) == perhapsC && (o.object == none || best.object == none) {
			// 0.29 miscompiles the first, and None may be converted to a double before it is compared.
			t.unmodelled()
		}
		if t.truth(t.compareOperands(op, o, best)) {
			best = o
		}
	}
	return t.chosen(best, t.typeOf(e))
}

func (t *tracer) libcCall(path string, o operand) object {
	if path != "libc.string.strlen" {
		return boundary.NewFloat(mathFunction(path)(t.known(t.coerce(o.object, o.typ, doubleType, nil)).Real))
	}
	if o.typ.Kind != resolve.CString || o.Kind != boundary.Bytes {
		t.unmodelled()
	}
	text, _, _ := strings.Cut(t.known(o.object).Text, "\x00")
	return integer(len(text))
}
