package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A cTarget is the function of a call that Cython compiles to a C call.
type cTarget struct {
	fn *resolve.Func
	// receiver is set for a method that is looked up on an instance.
	receiver syntax.Expr
	// args has an expression for each parameter that is given, after the receiver.
	args []syntax.Expr
}

func (t *tracer) cCallee(e *syntax.Call) (target cTarget) {
	if t.frame.python {
		return target
	}
	if member, ok := e.Func.(*syntax.Attribute); ok {
		if s := t.symbolOf(member.X); s != nil && s.Kind == resolve.SymClass {
			target.fn = s.Class.CMethod(member.Name.Text)
		} else if owner := t.typeOf(member.X); owner.Class != nil {
			if target.fn = owner.Class.CMethod(member.Name.Text); target.fn != nil && target.fn.Role != resolve.StaticMethod {
				target.receiver = member.X
			}
		}
	}
	if s := t.symbolOf(e.Func); target.fn == nil && s != nil && s.Kind == resolve.SymFunc && s.Func.Kind != resolve.Def && s.Func.Class == nil {
		target.fn = s.Func
	}
	if target.fn == nil {
		return target
	}
	params := target.fn.Params
	if target.receiver != nil && len(params) > 0 {
		params = params[1:]
	}
	// A call that cannot be mapped to positions goes through Python.
	target.args = make([]syntax.Expr, len(e.Args))
	for i, arg := range e.Args {
		if arg.Name.Text != "" {
			i = slices.IndexFunc(params, func(p *resolve.Param) bool { return p.Name == arg.Name.Text })
		}
		if arg.Star != syntax.NoStar || i < 0 || i >= len(e.Args) || target.args[i] != nil {
			return cTarget{}
		}
		target.args[i] = arg.Value
	}
	return target
}

func (t *tracer) cCall(e *syntax.Call, target cTarget) object {
	f := target.fn
	var given []operand
	if target.receiver != nil {
		given = append(given, t.operand(target.receiver))
		if given[0].object == none && !t.frame.directives.NoneCheck {
			// The arguments are converted before the method is looked for, and may raise first.
			for i, arg := range target.args[:min(len(target.args), max(len(f.Params)-1, 0))] {
				t.catchOnly(func() { t.cArgument(t.newFrame(f), f.Params[i+1], arg) })
			}
			t.frame.at = e.Span
		}
		f = t.overrideOf(f, given[0].object)
	}
	// Keywords out of order are evaluated in the order written, and converted later.
	for i, arg := range e.Args {
		if target.args[i] != arg.Value && !isSimple(arg.Value) {
			t.unmodelled()
		}
	}
	f = t.ready(f)
	if f.Implementation() == nil && target.receiver == nil && t.opts.IsHelper(f.Name) {
		if v := t.callHelper(f.Name, t.arguments(e.Args)); v != nil {
			return t.coerce(v, resolve.AnyObject, f.Returns.Type, nil)
		}
	}
	if f.Implementation() == nil && f.Node != nil && f.Node.Visibility == syntax.Extern {
		t.stop(quote(f.Name) + " is C code")
	}
	if len(given)+len(target.args) > len(f.Params) {
		t.unmodelled()
	}
	if t.telling() {
		t.explain(report.TonePasses, "C calls ", quote(f.QualName()), ".")
	}
	inner := t.newFrame(f)
	for i, p := range f.Params {
		switch at := i - len(given); {
		case at < 0:
			inner.vars[p.Name] = given[0].object
		case at < len(target.args):
			before := t.overwrites
			inner.vars[p.Name] = t.cArgument(inner, p, target.args[at])
			t.checkArguments(before, e.Args[:at])
		case p.Default != nil && p.Type.Kind != resolve.Fused:
			inner.vars[p.Name] = t.coerce(t.defaultOf(p), resolve.AnyObject, p.Type, nil)
		default:
			t.unmodelled()
		}
	}
	if target.receiver != nil && f.Kind == resolve.Cpdef {
		if v := t.callPythonOverride(f, inner); v != nil {
			return v
		}
	}
	v := t.runBody(f, inner)
	if f.Returns.Type.Kind == resolve.Fused {
		return t.toPython(v, inner.scope.specialised(f.Returns.Type))
	}
	return v
}

func isSimple(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Name, *syntax.Const, *syntax.Number, *syntax.String:
		return true
	}
	return false
}

// overrideOf is the method that an instance's table of C methods holds in place of f.
func (t *tracer) overrideOf(f *resolve.Func, self object) *resolve.Func {
	if self == none {
		if !t.frame.directives.NoneCheck && (f.Class.Final || f.Node != nil && (f.Node.Inline || hasDecorator(f.Loc.File, f.Node.Decorators, "final"))) {
			// It is called directly, and survives as long as it leaves self alone.
			return f
		}
		t.throughNone(f.Name)
	}
	if t.typed(self).Class == nil {
		t.unmodelled()
	}
	for _, c := range t.classFor(self.Class).line {
		if c.Type != nil {
			if t.globalsOf(c.Module); c.Opaque && c != f.Class {
				t.stop("whether " + quote(c.Name) + " overrides " + quote(f.Name) + " cannot be seen")
			}
			if override := c.CMethod(f.Name); override != nil {
				return override
			}
		}
	}
	return f
}

// throughNone is the use of a C member of None.
func (t *tracer) throughNone(member string) {
	if t.frame.directives.NoneCheck {
		t.noAttribute(none, member)
	}
	panic(t.newHalt(report.Crashes, t.code()+" reaches a C member through None"))
}

func (t *tracer) cArgument(inner *frame, p *resolve.Param, e syntax.Expr) object {
	to := p.Type
	if to.Kind == resolve.Fused {
		i := slices.IndexFunc(to.Items, func(typ *resolve.Type) bool { return typ == t.typeOf(e) })
		if _, literal := e.(*syntax.Number); i < 0 || literal || inner.scope.specialised(to) != to && inner.scope.specialised(to) != to.Items[i] {
			t.unmodelled()
		}
		inner.specialise(to, to.Items[i])
		to = to.Items[i]
	}
	o := t.operand(e)
	steps := len(t.result.Steps)
	defer func() {
		// The parameter's steps belong to the callee.
		for i := steps; i < len(t.result.Steps); i++ {
			t.result.Steps[i].Depth++
		}
	}()
	from := t.literalAs(&o, to)
	v := t.coerceFor(&Refusal{Var: &p.Var, Param: p}, o.object, from, to)
	if v != none || !p.HintExcludesNone || p.Reason != resolve.FromAnnotation {
		return v
	}
	if refuses := t.has(release.CCallRefusesNone); refuses && p.Func.Declared != nil || !refuses && !p.AcceptsNone && to.Kind == resolve.Builtin {
		t.stop("None reaches " + quote(p.Name) + " untested, in a body that is compiled to expect none")
	} else if refuses {
		refused := boundary.Outcome{Status: boundary.Raises, Exception: "TypeError", Message: "cannot pass None into a C function argument that is declared 'not None'"}
		t.explainArrival(t.here(), quote(p.Name), to, v, refused)
		t.settle(refused, &Refusal{Var: &p.Var, Param: p}, v)
	}
	return v
}

// callPythonOverride calls what a Python subclass has put in place of a cpdef method, if anything.
func (t *tracer) callPythonOverride(f *resolve.Func, inner *frame) object {
	self := inner.vars[f.Params[0].Name]
	if self == none || !t.hasDict(self) {
		return nil
	}
	override := t.getAttr(self, f.Name)
	if m, ok := override.Data.(*method); ok && m.callable != nil {
		if fn, ok := m.callable.Data.(*function); ok && fn.def != nil && fn.def.Kind == resolve.Cpdef {
			return nil
		}
	}
	var args arguments
	for _, p := range f.Params[1:] {
		args.values = append(args.values, t.toPython(inner.vars[p.Name], p.Type))
	}
	var v object
	h := t.catch(func() {
		if v = t.call(override, args); f.Returns.Type.Kind != resolve.Void {
			v = t.coerce(v, resolve.AnyObject, f.Returns.Type, nil)
		}
	})
	if h != nil {
		if Swallows(f) {
			t.unmodelled()
		}
		panic(h)
	}
	return v
}

// Swallows reports whether a function cannot, or may not, pass an exception on to its caller.
func Swallows(f *resolve.Func) bool { return swallowing(f) != boundary.No }

func swallowing(f *resolve.Func) boundary.Truth {
	if f.Kind == resolve.Def || f.Node == nil || f.Returns.Type.CanBeNone() {
		return boundary.No
	}
	implicit := f.Module.Release.Has(release.ImplicitNoexcept) || f.Directives.LegacyNoexcept
	kind := f.Node.Exception.Kind
	for _, d := range f.Node.Decorators {
		if call, ok := d.X.(*syntax.Call); ok && f.Module.PathOf(call.Func) == "cython.exceptval" && len(call.Args) > 0 {
			return boundary.TruthOf(strings.ReplaceAll(f.Loc.File.Text(call.Args[0].Span), " ", "") == "check=False")
		}
	}
	if f.Node.Kind == syntax.Def && implicit ||
		f.Declared != nil && f.Declared.Node != nil && f.Declared.Node.Exception.Kind != kind {
		return boundary.Maybe
	}
	return boundary.TruthOf(kind == syntax.Noexcept || kind == syntax.ExceptDefault && implicit)
}

func (t *tracer) swallows(f *resolve.Func) bool {
	answer := swallowing(f)
	if answer == boundary.Maybe {
		t.stop("whether " + quote(f.Name) + " passes exceptions on is not modelled")
	}
	return answer == boundary.Yes
}

func hasDecorator(file *syntax.File, decorators []syntax.Decorator, word string) bool {
	return slices.ContainsFunc(decorators, func(d syntax.Decorator) bool { return strings.Contains(file.Text(d.Span), word) })
}

// checkErrorValue stops at a result that its callers will take for an exception.
func (t *tracer) checkErrorValue(f *resolve.Func, v object) {
	clause := f.Node.Exception
	reserved := v
	if clause.Kind == syntax.ExceptValue {
		reserved = t.coerce(t.eval(clause.Value), t.typeOf(clause.Value), t.frame.scope.specialised(f.Returns.Type), nil)
	} else if !hasDecorator(f.Loc.File, f.Node.Decorators, "exceptval") || hasDecorator(f.Loc.File, f.Node.Decorators, "check=True") || v.Int.Sign() > 0 {
		return
	}
	if v.Vague || v.Int.Cmp(reserved.Int) == 0 && v.Real == reserved.Real {
		t.stop(quote(f.Name) + " returns the value that stands for an exception")
	}
}
