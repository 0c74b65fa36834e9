package trace

import (
	"slices"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

const toneRefuses = report.ToneRefuses

// Of a C pointer, all that is followed is whether it is NULL.
var nullPointer, allocated = integer(0), boundary.Anything()

func (t *tracer) context(m *resolve.Module) boundary.Context {
	return boundary.Context{Module: m, Run: t.runSpecial}
}

// runSpecial lets a conversion call a method such as __index__.
func (t *tracer) runSpecial(method *resolve.Func, self object) boundary.Outcome {
	pending, entries := t.pending, len(t.result.Entries)
	if t.frame.depth == 0 {
		// The boundary is not passed until the conversion is over.
		t.pending++
	}
	v := t.callFunction(method, self, arguments{})
	t.pending, t.result.Entries = pending, t.result.Entries[:entries]
	return boundary.Outcome{Value: v}
}

// settle gives an outcome's value, or halts as the outcome says.
func (t *tracer) settle(o boundary.Outcome, refusal *Refusal, given object) object {
	t.assume(o.Assumed)
	switch o.Status {
	case boundary.Raises:
		h := t.thrown(newException(o.Exception, boundary.NewStr(o.Message)))
		if refusal != nil {
			refusal.Value, refusal.Type = brief(given), given.TypeName()
		}
		h.refusal = refusal
		panic(h)
	case boundary.Unknown:
		t.stop(clause(o.Message))
	}
	return o.Value
}

// toPython gives the Python object for a value of a static type.
func (t *tracer) toPython(v object, from *resolve.Type) object {
	switch from.Kind {
	case resolve.Object, resolve.Builtin, resolve.Extension, resolve.Buffer, resolve.Int, resolve.Char:
		return v
	case resolve.Float:
		if v.Data != nil {
			t.stop("whether Cython makes a float of the int in " + t.code() + " is not known")
		}
		return v
	case resolve.Bint:
		if v.Vague {
			return boundary.Some(boundary.BoolType)
		}
		return boundary.NewBool(v.Int.Sign() != 0)
	case resolve.Unknown, resolve.Pointer, resolve.Fused, resolve.Void:
		if from.Kind == resolve.Void {
			return none
		}
		t.stop("the type that Cython gives " + t.code() + " is not known")
	case resolve.Struct, resolve.Array, resolve.CTuple:
		v = t.copyOf(v)
	}
	if v == nullPointer || v == allocated {
		t.stop(t.code() + " reads memory whose content is not known")
	}
	return t.settle(t.context(t.frame.module).ToPython(from, v), nil, v)
}

// copyOf copies a C aggregate, which has no identity.
func (t *tracer) copyOf(v object) object {
	t.spend(len(t.known(v).Items))
	copied := *v
	copied.Items = slices.Clone(v.Items)
	for i, item := range copied.Items {
		if item.Kind == boundary.Dict || item.Kind == boundary.List {
			copied.Items[i] = t.copyOf(item)
		}
	}
	return &copied
}

// coerce converts a value from one static type to another, as an assignment
// does. declared is the variable that receives it, if it has a declaration.
func (t *tracer) coerce(v object, from, to *resolve.Type, declared *resolve.Var) object {
	return t.coerceFor(&Refusal{Var: declared}, v, from, to)
}

func (t *tracer) coerceFor(target *Refusal, v object, from, to *resolve.Type) object {
	t.assume(to.Assumed)
	switch {
	case to == unknownType:
		t.stop("the type that Cython gives " + t.code() + " is not known")
	case to.Kind == resolve.Object:
		return t.toPython(v, from)
	case from == to && v.Data != (intOrFloat{}) && to.Kind != resolve.Unknown && to.Kind != resolve.Struct && to.Kind != resolve.Array:
		return v
	case from.Kind == resolve.Float && to.Kind == resolve.Bint:
		// Cython refuses this for a true C float, so it has kept an object.
		t.unmodelled()
	case isCNumber(from) && isCNumber(to):
		converted := t.cConvert(v, to)
		if to.Kind != resolve.Bint && v.Kind != boundary.Float && converted.Kind != boundary.Float && converted.Int.Cmp(v.Int) != 0 && target.Var != nil {
			t.explain(report.ToneConverts, brief(v), " wraps around to ", brief(converted), " in ", quote(to.Name), ".")
		}
		return converted
	case (v == nullPointer || v == allocated) && (to.Kind == resolve.Pointer || to.Kind == resolve.CString), from.Kind == resolve.CString && to.Kind == resolve.CString:
		return v
	case from.Kind == resolve.Struct && from.Underlying() == to.Underlying():
		return t.copyOf(v)
	case !from.IsPython() && !to.IsPython() && from.Kind != resolve.Memoryview, isCInteger(from) && isBuiltin(to, "bytes"),
		isBuiltin(from, "float") && isCInteger(to) && to.Kind != resolve.Bint:
		t.unmodelled()
	}
	v = t.toPython(v, from)
	if to == displayType {
		return v
	}
	o := t.context(t.frame.module).Assign(to, v)
	if (isDoubtful(from) && mayBeC(v) || from == displayType) && !to.IsPython() && o.Status != boundary.Passes && (o.Status != boundary.Converts || to.Kind == resolve.Int) {
		t.stop("whether Cython converts " + brief(v) + " in C or from Python is not known")
	}
	if t.telling() && (!o.OK() || target.Var != nil && from.Kind == resolve.Object && v.Kind != boundary.ClassObject) {
		subject := t.code()
		if target.Var != nil && target.Var == t.frame.returns {
			subject = "The return value"
		} else if target.Var != nil {
			subject = quote(target.Var.Name)
		}
		t.explainArrival(t.here(), subject, to, v, o)
	}
	return withContent(t.settle(o, target, v), v)
}

// mayBeC reports whether a C variable could have held the value.
func mayBeC(v object) bool {
	return v.Class == nil && (v.Is(boundary.IntType) || v.Is(boundary.FloatType) || v.Is(boundary.StrType) && len([]rune(v.Text)) == 1)
}

// valueAs evaluates an expression for a target of a static type.
func (t *tracer) valueAs(e syntax.Expr, to *resolve.Type, target *Refusal) object {
	o := t.operand(e)
	if target.Var != nil && target.Var == t.frame.returns && t.frame.fn.Kind == resolve.Def && escapesCheck(&o, to) {
		return t.toPython(o.object, o.typ)
	}
	from := t.literalAs(&o, to)
	return t.coerceFor(target, o.object, from, to)
}

// isNumberLiteral reports whether the compiler sees a constant int, float or bool.
func isNumberLiteral(e syntax.Expr) bool {
	if signed, ok := e.(*syntax.Unary); ok && listed(signed.Op, "- +") {
		e = signed.X
	}
	c, isConst := e.(*syntax.Const)
	_, isNumber := e.(*syntax.Number)
	return isNumber || isConst && (c.Kind == syntax.True || c.Kind == syntax.False)
}

// escapesCheck reports whether an operand is a float or bool literal of another
// Python type than the one wanted. Cython lets those through untested.
func escapesCheck(o *operand, to *resolve.Type) bool {
	return to.IsPython() && to.Kind != resolve.Object && isNumberLiteral(o.node) &&
		(o.Kind == boundary.Float || o.Kind == boundary.Bool) && o.Type != boundary.RuntimeType(to)
}

// literalAs turns a literal into what the compiler assigns to a type, and gives the operand's type.
func (t *tracer) literalAs(o *operand, to *resolve.Type) *resolve.Type {
	switch {
	case escapesCheck(o, to):
		t.stop("Cython takes the literal " + brief(o.object) + " for " + quote(to.Name) + " without a check")
	case isBuiltin(to, "float") && o.Kind == boundary.Int && isNumberLiteral(o.node) && t.has(release.InfersBuiltinResults):
		o.object, o.typ = t.cConvert(o.object, doubleType), doubleType
	}
	return t.textAs(o, to)
}

// textAs turns a string literal into the character code or the bytes that a C type wants.
func (t *tracer) textAs(o *operand, to *resolve.Type) *resolve.Type {
	if s, ok := o.node.(*syntax.String); !ok || s.Kind > syntax.Bytes {
		return o.typ
	}
	switch {
	case to.Kind == resolve.Int && len(o.Text) == 1:
		o.object, o.typ = integer(int(o.Text[0])), intType
	case to.Kind == resolve.CString:
		o.object, o.typ = boundary.NewText(boundary.BytesType, o.Text), to
	case to.Kind == resolve.Int || to.Kind == resolve.Array || to.Kind == resolve.CppClass || to.Kind == resolve.Memoryview || isBuiltin(to, "bytes") && o.Kind == boundary.Str:
		t.unmodelled()
	}
	return o.typ
}

func (t *tracer) cast(to *resolve.Type, checked bool, e syntax.Expr) object {
	o := t.operand(e)
	switch _, isChoice := e.(*syntax.Conditional); {
	case isChoice && isDoubtful(o.typ):
		t.unmodelled()
	case to.Kind == resolve.Bint:
		return boundary.NewBool(t.truthOf(o))
	case !to.IsPython() || to.Kind == resolve.Object || !o.typ.IsPython():
		if isDoubtful(o.typ) && o.Kind == boundary.Float && isCNumber(to) {
			o.typ = doubleType
		}
		from := t.literalAs(&o, to)
		return t.coerce(o.object, from, to, nil)
	}
	wanted := boundary.RuntimeType(to)
	if o.Type == wanted || to.Kind == resolve.Extension && o.Extends(wanted) == boundary.Yes || o.object == none && !checked {
		return o.object
	}
	switch {
	case !checked:
		t.stop("the unchecked cast " + t.code() + " is applied to " + brief(o.object))
	case o.object == none && to.Kind == resolve.Extension:
		t.typeError("Cannot convert NoneType to " + wanted.TypeName())
	case to.Kind == resolve.Extension:
	case !listed(to.Name, "list dict tuple set bytes") || o.Extends(wanted) != boundary.No:
		t.unmodelled()
	case o.object == none:
		t.typeError("Expected " + to.Name + ", got NoneType")
	}
	return t.coerce(o.object, resolve.AnyObject, to, nil)
}

// zero is what an attribute or a module variable of the type holds at first.
func (t *tracer) zero(typ *resolve.Type) object {
	t.assume(typ.Assumed)
	switch {
	case typ.IsPython():
		return none
	case isCInteger(typ):
		return integer(0)
	case typ.Kind == resolve.Float:
		return boundary.NewFloat(0)
	case typ.Kind == resolve.Complex:
		return boundary.NewComplex(0, 0)
	case typ.Kind == resolve.Char:
		return boundary.NewStr("\x00")
	case typ.Kind == resolve.CTuple:
		items := make([]object, len(typ.Items))
		for i, item := range typ.Items {
			items[i] = t.zero(item)
		}
		return tuple(items...)
	case typ.Kind == resolve.Pointer || typ.Kind == resolve.CString:
		return nullPointer
	case typ.Kind == resolve.Struct || typ.Kind == resolve.Array:
		return t.aggregate(typ, t.zero)
	}
	return boundary.Anything()
}

// unset is what a C local holds before it is assigned.
func (t *tracer) unset(typ *resolve.Type) object {
	if typ.Kind == resolve.Struct || typ.Kind == resolve.Array {
		return t.aggregate(typ, t.unset)
	}
	return boundary.Anything()
}

// aggregate makes a struct, held as a dict, or a C array, held as a list.
func (t *tracer) aggregate(typ *resolve.Type, fill func(*resolve.Type) object) object {
	const maxLength = 256
	if typ.Union || typ.Kind == resolve.Array && (typ.Length == 0 || typ.Length > maxLength) {
		return boundary.Anything()
	}
	t.descend()
	v := boundary.New(boundary.DictType)
	for _, field := range typ.Fields {
		v.Keys, v.Items = append(v.Keys, boundary.NewStr(field.Name)), append(v.Items, fill(field.Type))
	}
	if typ.Kind == resolve.Array {
		v = boundary.New(boundary.ListType)
		for range typ.Length {
			v.Items = append(v.Items, fill(typ.Elem))
		}
	}
	t.nesting--
	return v
}
