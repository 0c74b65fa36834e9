package flow

import (
	"slices"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (w *walker) call(e *syntax.Call) held {
	path := w.scope.path(e.Func)
	if h, ok := w.special(e, path); ok {
		return h
	}
	var receiver held
	if method, ok := e.Func.(*syntax.Attribute); ok && method.Name.Text == "copy" {
		if receiver = w.eval(method.X); w.copies(receiver) {
			return receiver
		} else if receiver.content == theValue {
			w.member(method, receiver)
		}
	} else {
		receiver = w.use(e.Func)
	}

	result := held{content: min(receiver.content, derived)}
	for i := range e.Args {
		arg := &e.Args[i]
		h := w.eval(arg.Value)
		switch {
		case !w.at.live:
			return held{}
		case h.content != theValue:
			result.content = max(result.content, min(h.content, derived))
		case arg.Star == syntax.DoubleStar:
			return w.unpacked(e, h)
		case arg.Star == syntax.SingleStar:
			w.used(h)
		default:
			// The rest of the arguments are evaluated before the callee runs.
			for _, later := range e.Args[i+1:] {
				w.keep(later.Value)
			}
			return w.pass(e, i, h, path)
		}
	}
	return w.construction(e, result)
}

// special covers the calls that test or convert their argument.
func (w *walker) special(e *syntax.Call, path string) (held, bool) {
	args := e.Args
	switch {
	case path == "builtins.sizeof" || path == "cython.sizeof" || path == "cython.typeof" || CalleeName(e) == "sizeof":
		return held{}, true
	case len(args) == 2 && (path == "builtins.isinstance" || CalleeName(e) == "PyObject_TypeCheck"):
		return w.instanceTest(w.eval(args[0].Value), args[1].Value, e), true
	case len(args) == 2 && path == "builtins.hasattr":
		subject := w.eval(args[0].Value)
		h := held{content: min(subject.content, derived), maybe: subject.maybe}
		if name, ok := args[1].Value.(*syntax.String); ok && subject.content == theValue {
			h.truth = w.value.hasAttribute(name.Value(), nil)
		}
		return h, true
	case len(args) >= 2 && path == "cython.cast":
		if t := w.scope.Func.Module.TypeExpr(w.scope.Func.Loc.File, args[0].Value); t != nil {
			return w.cast(e, args[1].Value, t, len(args) > 2), true
		}
	case len(args) == 2 && (path == "typing.cast" || path == "cython.declare"):
		return w.eval(args[1].Value), true
	case len(args) == 1 && path == "builtins.dict":
		h := w.eval(args[0].Value)
		if !w.copies(h) {
			h = w.used(h)
		}
		return h, true
	case len(args) == 1 && kindCheckedBy(CalleeName(e)) != 0:
		if subject := w.eval(args[0].Value); subject.content == theValue {
			return w.kindTest(subject, kindCheckedBy(CalleeName(e)), e), true
		}
		return held{}, true
	}
	return held{}, false
}

// CalleeName is the last name in what a call calls, or "".
func CalleeName(e *syntax.Call) string {
	switch f := e.Func.(type) {
	case *syntax.Name:
		return f.Text
	case *syntax.Attribute:
		return f.Name.Text
	}
	return ""
}

// classNamed is the class that an expression stands for, or nil.
func (w *walker) classNamed(e syntax.Expr) *resolve.Class {
	if name, ok := e.(*syntax.Name); ok && name.Text == w.cls {
		return w.class
	}
	return w.scope.classNamed(e)
}

// pass hands the value to a callee, as its argument number i.
func (w *walker) pass(e *syntax.Call, i int, h held, path string) held {
	if w.raising {
		return held{}
	}
	callees := w.scope.callees(e, w.classNamed(e.Func))
	result, seen, obstacles := held{}, false, len(w.out.Obstacles)
	for _, callee := range callees {
		p := callee.param(e.Args, i)
		if p == nil || !w.at.live {
			continue
		}
		if w.value == Anything && slices.Contains(w.out.Classes, callee.Func.Class) {
			w.out.Kinds |= wanted(p)
		}
		if body := callee.Func.Implementation(); body != nil || p.Field != nil {
			if body != nil && body != callee.Func {
				callee.Func = body
				p = callee.param(e.Args, i)
			}
			if p != nil {
				result, seen = w.forward(p, h, e, w.context(callee, e.Args)), true
			}
		} else if w.refuses(p) {
			w.obstruct(p.Func.QualName(), p.Type, e, h)
			seen = true
		}
	}
	if !seen {
		result = w.unseen(e, h, path)
	}
	if result.content == built || result.content == theValue && len(callees) == 1 {
		return result
	}
	if len(w.out.Obstacles) > obstacles {
		return held{}
	}
	return w.construction(e, held{content: derived, via: h.via})
}

// context is what else a call tells its callee. Flags such as keep_none=True
// decide what becomes of None.
func (w *walker) context(c callee, args []syntax.Arg) question {
	q := w.classArgument(c, args)
	if !w.value.is(None) {
		return q
	}
	given := make([]syntax.Expr, len(c.Func.Params))
	for i, p := range c.Func.Params {
		given[i] = p.Default
	}
	for i, arg := range args {
		if arg.Star != syntax.NoStar {
			return q
		}
		if p := c.param(args, i); p != nil {
			given[slices.Index(c.Func.Params, p)] = arg.Value
		}
	}
	for i, value := range given {
		if flag, ok := value.(*syntax.Const); ok && flag.Kind == syntax.True {
			q.on |= 1 << i
		} else if ok && flag.Kind == syntax.False {
			q.off |= 1 << i
		}
	}
	return q
}

// classArgument finds the class that a call passes along with the value.
func (w *walker) classArgument(c callee, args []syntax.Arg) (q question) {
	for i, arg := range args {
		if class := w.classNamed(arg.Value); class != nil {
			if p := c.param(args, i); p != nil {
				return question{cls: p.Name, class: class}
			}
		}
	}
	if c.through != nil && c.Func.Role == resolve.ClassMethod && len(c.Func.Params) > 0 {
		return question{cls: c.Func.Params[0].Name, class: c.through}
	}
	return q
}

func (w *walker) refuses(p *resolve.Param) bool {
	if w.value.is(None) && !p.AcceptsNone && !p.Self {
		return true
	}
	return w.value.RefusedBy(Slot(p).Type)
}

// forward follows the value into a parameter of a function whose body is seen.
func (w *walker) forward(p *resolve.Param, h held, call syntax.Node, q question) held {
	slot, refused := Slot(p), w.refuses(p)
	if refused && (w.value.Stranger || w.value.is(None) || w.a.Deliberate(slot)) {
		w.stop(h)
		return held{}
	}
	if !refused && !slot.Type.CanBeNone() && w.value != Anything {
		return w.used(h)
	}
	q.param, q.value = p, w.value
	s := w.a.summary(q)
	if s == nil {
		w.out.Mishandled = true
		return held{}
	}
	w.out.Kinds |= s.Kinds &^ None
	w.out.Mishandled = w.out.Mishandled || s.Mishandled
	if s.Crash != nil {
		w.crash(*s.Crash, h)
	}
	if refused && s.Handles(slot.Type) == nil {
		w.obstruct(p.Func.QualName(), slot.Type, call, h)
		return held{}
	}
	w.out.Escapes = w.out.Escapes || s.Escapes
	w.out.Snagged = w.out.Snagged || !refused && (s.Snagged || len(s.Obstacles) > 0)
	if !w.value.is(None) {
		w.adopt(s, q, h, call)
	}
	switch {
	case !s.Survives && w.value != Anything && !w.at.handled:
		w.stop(h)
	case s.converts:
		return held{content: built}
	case s.returnsValue && (!s.returnsOther || !w.value.is(None)):
		h.maybe = h.maybe || s.returnsOther
		return h
	}
	return held{}
}

// unseen hands the value to a function whose body cannot be followed.
func (w *walker) unseen(e *syntax.Call, h held, path string) held {
	if builtin, ok := strings.CutPrefix(path, "builtins."); ok {
		switch builtin {
		case "print", "repr", "str", "id", "type", "format", "getattr", "callable":
			return held{content: derived}
		case "len", "iter", "list", "tuple", "set", "sorted", "int", "float", "vars", "enumerate", "zip":
			return w.used(h)
		}
	}
	key, isHelper := "", false
	if _, local := w.scope.bound[CalleeName(e)]; !local {
		key, isHelper = w.a.Helper(CalleeName(e), w.loc(e.Func))
	}
	switch {
	case !isHelper:
		w.out.Mishandled = true
		if w.escape(h); w.value.is(None) {
			w.at.doubt = true
			w.jumps++
		}
		return held{content: derived}
	case w.value == Anything:
		w.out.Kinds |= Dict
	case w.value.is(Dict):
		at := Handling{How: Unpacks, Loc: w.loc(e), Through: CalleeName(e), Call: w.loc(e), Direct: true, Assumed: key}
		for _, arg := range e.Args {
			if at.Target == nil {
				at.Target = w.classNamed(arg.Value)
			}
		}
		w.handle(at, h)
		return held{content: built}
	case !w.value.is(None):
		w.stop(h)
	}
	return held{}
}
