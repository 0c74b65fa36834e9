package trace

import (
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// eval gives an expression's value, in the form that its static type holds it.
func (t *tracer) eval(e syntax.Expr) object {
	v := t.evalReceiver(e)
	// A library's attribute that is not known may not exist.
	if ext, ok := v.Data.(*external); ok && !t.importing && !isKnownExternal(ext.path) {
		if _, dotted := e.(*syntax.Attribute); dotted {
			t.stopAt(v)
		}
	}
	return v
}

// evalReceiver is eval for what is about to be called or selected from.
func (t *tracer) evalReceiver(e syntax.Expr) object {
	outer := t.frame.at
	t.frame.at = e.Range()
	t.descend()
	v := t.evalNode(e)
	t.nesting--
	t.frame.at = outer
	return v
}

// value gives an expression's value as a Python object.
func (t *tracer) value(e syntax.Expr) object { return t.toPython(t.eval(e), t.typeOf(e)) }

func (t *tracer) operand(e syntax.Expr) operand { return operand{t.eval(e), t.typeOf(e), e} }

func (t *tracer) python(o operand) object { return t.toPython(o.object, o.typ) }

func (t *tracer) evalNode(e syntax.Expr) object {
	switch e := e.(type) {
	case *syntax.Name:
		return t.load(t.mangled(e.Text))
	case *syntax.Const:
		return [...]object{none, boundary.True, boundary.False, opaque(&external{"builtins.Ellipsis"})}[e.Kind]
	case *syntax.Number:
		return t.number(e)
	case *syntax.String:
		return t.evalString(e)
	case *syntax.Attribute:
		if e.Name.Text == "compiled" && t.pathOf(e) == "cython.compiled" {
			return boundary.NewBool(!t.frame.python)
		}
		if s := t.compiledMember(e); s != nil {
			if v := t.compileTime(s); v != nil {
				return v
			}
		}
		return t.loadAttribute(e, operand{t.evalReceiver(e.X), t.typeOf(e.X), e.X})
	case *syntax.Subscript:
		base := t.operand(e.X)
		if _, isCall := e.Index.(*syntax.Call); isCall && base.object == none && base.typ.Kind == resolve.Builtin {
			// Releases differ on whether None is refused before the index is worked out.
			t.unmodelled()
		}
		return t.loadItem(base, t.operand(e.Index), t.typeOf(e))
	case *syntax.Slice:
		return boundary.NewItems(boundary.SliceType, t.optional(e.Low), t.optional(e.High), t.optional(e.Step))
	case *syntax.Call:
		return t.evalCall(e)
	case *syntax.Unary:
		return t.evalUnary(e)
	case *syntax.Binary:
		return t.evalBinary(e)
	case *syntax.Compare:
		return t.evalCompare(e)
	case *syntax.Conditional:
		if t.test(e.Cond) {
			return t.chosen(t.operand(e.Then), t.typeOf(e))
		}
		return t.chosen(t.operand(e.Else), t.typeOf(e))
	case *syntax.Walrus:
		t.assign(e.Target, t.operand(e.Value))
		return t.load(e.Target.Text)
	case *syntax.Cast:
		return t.cast(t.typeOf(e), e.Checked, e.X)
	case *syntax.Tuple:
		return tuple(t.values(e.Items)...)
	case *syntax.List:
		return boundary.NewItems(boundary.ListType, t.values(e.Items)...)
	case *syntax.Set:
		return t.newSet(boundary.SetType, t.values(e.Items))
	case *syntax.Dict:
		return t.evalDict(e)
	case *syntax.Comprehension:
		return t.evalComprehension(e)
	case *syntax.Lambda:
		return t.closure(e, e.Params, []syntax.Stmt{&syntax.Return{Span: e.Body.Range(), Value: e.Body}})
	case *syntax.Yield:
		if e.From && t.frame.yield != nil {
			t.iterate(t.value(e.X), func(item object) bool {
				t.frame.yield(item)
				return true
			})
			return boundary.Anything()
		} else if t.frame.yield != nil {
			t.frame.yield(t.optional(e.X))
			return none
		}
	}
	return t.unmodelled()
}

func (t *tracer) optional(e syntax.Expr) object {
	if e == nil {
		return none
	}
	return t.value(e)
}

func (t *tracer) values(items []syntax.Expr) []object {
	values := make([]object, 0, len(items))
	for i, item := range items {
		before := t.overwrites
		if starred, ok := item.(*syntax.Starred); ok {
			values = append(values, t.spreadItems(t.value(starred.X))...)
		} else {
			values = append(values, t.value(item))
		}
		for j := 0; j < i && t.overwrites != before; j++ {
			t.checkUnchanged(before, items[j])
		}
	}
	return values
}

// spreadItems is `*v`, whose error for a value that is not iterable varies.
func (t *tracer) spreadItems(v object) []object {
	if !t.iterable(v) {
		t.unmodelled()
	}
	return t.items(v)
}

func (t *tracer) number(e *syntax.Number) object {
	const maxDigits = 400
	if e.Kind == syntax.Int && len(e.Text) < maxDigits && (e.Text[0] != '0' || len(e.Text) == 1 || e.Text[1] > '9') {
		if n, ok := boundary.ParseInteger(e.Text); ok {
			return boundary.NewInt(n)
		}
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimRight(e.Text, "jJ"), "_", ""), 64)
	switch {
	case e.Kind == syntax.Int || err != nil && f == 0:
		t.unmodelled()
	case e.Kind == syntax.Imaginary:
		return boundary.NewComplex(0, f)
	}
	return boundary.NewFloat(f)
}

func (t *tracer) evalString(e *syntax.String) object {
	t.spendOn(e)
	switch e.Kind {
	case syntax.FString:
		return boundary.NewStr(t.interpolate(e.Parts))
	case syntax.Bytes:
		return boundary.NewText(boundary.BytesType, e.Value())
	case syntax.Char:
		if text := e.Value(); len(text) == 1 && text[0] < 0x80 {
			return integer(int(text[0]))
		}
	case syntax.Str, syntax.Unicode:
		// Named escapes are not decoded.
		if !strings.Contains(t.frame.file.Text(e.Span), `\N`) {
			return boundary.NewStr(e.Value())
		}
	}
	return t.unmodelled()
}

func (t *tracer) evalDict(e *syntax.Dict) object {
	dict := boundary.New(boundary.DictType)
	for _, item := range e.Items {
		if item.Key != nil {
			t.setKey(dict, t.value(item.Key), t.value(item.Value))
		} else if source := t.value(item.Value); source.Kind == boundary.Dict {
			t.update(dict, source)
		} else {
			t.unmodelled()
		}
	}
	return dict
}

func (t *tracer) evalBinary(e *syntax.Binary) object {
	if e.Op == "and" || e.Op == "or" {
		o := t.operand(e.X)
		if t.truthOf(o) == (e.Op == "and") {
			o = t.operand(e.Y)
		}
		return t.chosen(o, t.typeOf(e))
	}
	if !t.frame.python {
		if v := t.folded(e); v != nil {
			return v
		}
	}
	left := t.operand(e.X)
	return t.binary(e.Op, left, t.after(left, e.Y), t.typeOf(e))
}

// after evaluates a right operand.
func (t *tracer) after(left operand, e syntax.Expr) operand {
	before := t.overwrites
	right := t.operand(e)
	t.checkUnchanged(before, left.node)
	return right
}

// checkUnchanged stops if C attributes or globals have been overwritten since an
// operand was evaluated: C may read it only when all the operands are ready.
func (t *tracer) checkUnchanged(overwrites int, earlier syntax.Expr) {
	if t.overwrites == overwrites || t.frame.python {
		return
	}
	if _, isCall := earlier.(*syntax.Call); !isCall && (!isSimple(earlier) || t.symbolOf(earlier) != nil && t.typeOf(earlier) != resolve.AnyObject) {
		t.stop("C may read " + quote(t.frame.file.Text(earlier.Range())) + " after a later operand has changed it")
	}
}

// intOrFloat marks a C float that would be an int if it went straight to Python.
type intOrFloat struct{}

// chosen gives one side of a choice the type of the whole. Cython does not
// always convert it, so the conversion must make no difference.
func (t *tracer) chosen(o operand, typ *resolve.Type) object {
	if !isCNumber(typ) || typ == o.typ {
		v := t.coerce(o.object, o.typ, typ, nil)
		if typ == perhapsC && (v.Is(boundary.IntType) || v == none && o.typ.Kind == resolve.Builtin) {
			t.stop("whether Cython makes " + t.code() + " a float is not known")
		}
		return v
	}
	v := t.cConvert(o.object, typ)
	if v.Kind == boundary.Float && o.Kind == boundary.Int && o.Int.Fits(24, true) {
		v.Data = intOrFloat{}
	} else if v.Kind != o.Kind || v.Int.Cmp(o.Int) != 0 {
		t.stop("whether Cython converts " + t.code() + " to " + quote(typ.Name) + " is not known")
	}
	return v
}

func (t *tracer) evalUnary(e *syntax.Unary) object {
	if e.Op == "not" {
		return boundary.NewBool(!t.test(e.X))
	}
	if !listed(e.Op, "- + ~") {
		t.unmodelled()
	}
	o, typ := t.operand(e.X), t.typeOf(e)
	if !isCNumber(o.typ) {
		if o.Kind == boundary.Str && (isDoubtful(o.typ) || o.typ.Kind == resolve.Char) {
			// A character may be a C integer.
			t.unmodelled()
		}
		v := t.unary(e.Op, t.python(o))
		if isDoubtful(o.typ) && o.Kind == boundary.Int && !o.Int.Fits(31, true) {
			t.sameInC(e.Op, o.object)
		}
		return v
	}
	v := t.unary(e.Op, t.cConvert(o.object, arithmeticType(o.typ, intType)))
	if !isCNumber(typ) || t.folded(e) != nil {
		return v
	}
	wrapped := t.cConvert(v, typ)
	if wrapped.Int.Cmp(v.Int) != 0 && (typ.Signed || t.frame.directives.OverflowCheck) || o.typ.Kind == resolve.Enum || o.width() < typ.Bits && !v.Int.Fits(32, true) {
		t.unmodelled()
	}
	return wrapped
}

// test is an expression's truth.
func (t *tracer) test(e syntax.Expr) (holds bool) {
	if both, ok := e.(*syntax.Binary); ok && (both.Op == "and" || both.Op == "or") {
		t.descend()
		if holds = t.test(both.X); holds == (both.Op == "and") {
			holds = t.test(both.Y)
		}
		t.nesting--
		return holds
	}
	t.frame.at = e.Range()
	return t.truthOf(t.operand(e))
}

func (t *tracer) truthOf(o operand) bool {
	switch {
	case o.object == nullPointer || o.object == allocated:
		return o.object == allocated
	case o.typ.Kind == resolve.Char || isDoubtful(o.typ) && o.Text == "\x00":
		if t.known(o.object).Text == "\x00" {
			t.unmodelled()
		}
	case !o.typ.IsPython() && !isCNumber(o.typ):
		t.unmodelled()
	}
	return t.truth(o.object)
}

func (t *tracer) truth(v object) bool {
	switch v.Data.(type) {
	case *function, *method, moduleValue, *iterator:
		return true
	case *view:
		return t.length(v) > 0
	}
	return t.known(t.settle(t.context(t.main).Truth(t.typed(v)), nil, v)) == boundary.True
}

func integer(n int) object { return boundary.NewInt(boundary.Small(int64(n))) }

// smallOf is an int that is known to fit.
func smallOf(v object) int {
	n, _ := v.Int.Int64()
	return int(n)
}

func tuple(items ...object) object { return boundary.NewItems(boundary.TupleType, items...) }
