package trace

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

func (t *tracer) newFrame(f *resolve.Func) *frame {
	return &frame{
		module: f.Module, file: f.Loc.File, at: f.Loc.Span, directives: &f.BodyDirectives,
		fn: f, class: f.Class, vars: make(table, len(f.Params)), depth: t.frame.depth + 1, returns: returnsOf(f),
	}
}

// specialise notes which alternative of a fused type a call chose.
func (f *frame) specialise(declared, chosen *resolve.Type) {
	if f.scope == nil {
		f.scope = newScope()
		f.scope.fused = map[*resolve.Type]*resolve.Type{}
	}
	f.scope.fused[declared] = chosen
	if declared.Elem != nil && chosen.Elem != nil {
		f.scope.fused[declared.Elem] = chosen.Elem
	}
}

// returnsOf is what receives a function's result. A slot's C signature overrides any annotation.
func returnsOf(f *resolve.Func) *resolve.Var {
	switch {
	case !f.Special:
		return &f.Returns
	case listed(f.Name, "__len__ __hash__"):
		return &resolve.Var{Name: f.Name, Loc: f.Loc, Type: ssizeType}
	case listed(f.Name, "__bool__ __nonzero__ __contains__"):
		return &resolve.Var{Name: f.Name, Loc: f.Loc, Type: intType}
	case f.Returns.Type.IsPython():
		return &f.Returns
	}
	return nil
}

// runBody gives the result in the form of the function's return type.
func (t *tracer) runBody(f *resolve.Func, inner *frame) (result object) {
	if f.Node == nil {
		t.in(inner, func() { t.initFields(f) })
		inner.returns = nil
		return none
	}
	t.in(inner, func() {
		switch {
		case f.Node.Body == nil:
			t.stop("the body of " + quote(f.QualName()) + " is not among the files")
		case f.Node.BadBody:
			t.stop("the body of " + quote(f.QualName()) + " has a syntax error")
		}
		t.prepareScope(f)
		switch {
		case f.Node.Async:
			result = opaque(&coroutine{inner})
			t.explain(report.TonePasses, "The body of a coroutine does not run until it is awaited.")
		case inner.scope.generator:
			result = t.newGenerator(inner, func() { t.block(f.Node.Body) }, false)
			t.explain(report.TonePasses, "The body of a generator does not run until it is iterated.")
		default:
			result = t.finish(f)
		}
	})
	return result
}

// A coroutine is an async function's frame, past the boundary.
type coroutine struct{ *frame }

// await runs a coroutine, which is followed as long as it awaits nothing itself.
func (t *tracer) await(v object) (result object) {
	c, ok := v.Data.(*coroutine)
	if !ok || c.frame == nil || c.scope.generator {
		t.unmodelled()
	}
	inner := c.frame
	c.frame = nil
	t.in(inner, func() { result = t.finish(inner.fn) })
	return result
}

func (t *tracer) prepareScope(f *resolve.Func) {
	inner := t.frame
	fused := inner.scope != nil
	if !fused {
		inner.scope = t.scopes[f.Node]
	}
	if fused || inner.scope == nil {
		if fused {
			t.spendOn(f.Node)
		} else {
			inner.scope = newScope()
		}
		for _, p := range f.Params {
			inner.scope.declare(&p.Var)
		}
		for _, v := range f.Locals() {
			if v.Type != resolve.AnyObject || v.Reason < resolve.Undeclared || v.Ignored != nil && v.Default == nil {
				inner.scope.declare(v)
			}
		}
		t.infer(f.Node.Body)
		if !fused {
			t.scopes[f.Node] = inner.scope
		}
	}
	t.spend(len(f.Locals()) + len(f.Params))
	for _, v := range f.Locals() {
		if typ := v.Type; !inner.python && (typ.Kind == resolve.Struct || typ.Kind == resolve.Array) {
			inner.vars[v.Name] = t.unset(v.Type)
		}
	}
}

// finish runs the body, and applies a C function's way of reporting exceptions.
func (t *tracer) finish(f *resolve.Func) object {
	inner := t.frame
	typ := resolve.AnyObject
	if inner.returns != nil {
		typ = inner.scope.specialised(inner.returns.Type)
	}
	if f.Kind == resolve.Def || typ.CanBeNone() {
		t.block(f.Node.Body)
	} else if h := t.catch(func() { t.block(f.Node.Body) }); h != nil {
		if !t.swallows(f) {
			panic(h)
		}
		if !isCNumber(typ) && typ.Kind != resolve.Void {
			t.stop(quote(f.Name) + " loses an exception, and returns NULL or garbage")
		}
		t.explainAt(f.Loc, report.ToneConverts, quote(f.Name), " cannot pass an exception on, so the ", h.exception.ShortName(), " is printed and lost.")
		inner.returned = nil
	} else if inner.returned != nil {
		t.checkErrorValue(f, inner.returned)
	}
	switch {
	case inner.returned != nil:
		return inner.returned
	case typ.Kind == resolve.Void:
		return none
	case typ.IsPython() || isCNumber(typ):
		return t.zero(typ)
	}
	return boundary.Anything()
}
