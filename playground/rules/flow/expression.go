package flow

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (w *walker) eval(e syntax.Expr) (h held) {
	if e == nil || !w.at.live {
		return h
	}
	w.a.depth++
	switch e := e.(type) {
	case *syntax.Name:
		h = w.at.get("", e.Text)
	case *syntax.Const:
		if e.Kind != syntax.Ellipsis {
			h.truth = truthOf(e.Kind == syntax.True)
		}
	case *syntax.Attribute:
		h = w.attribute(e)
	case *syntax.Call:
		h = w.call(e)
	case *syntax.Cast:
		h = w.cast(e, e.X, w.scope.Func.Module.CType(w.scope.Func.Loc.File, e.Type), e.Checked)
	case *syntax.Compare:
		h = w.compare(e)
	case *syntax.Unary:
		if e.Op != "not" {
			h = w.use(e.X)
			break
		}
		h = w.tested(w.eval(e.X))
		h.truth = h.truth.not()
	case *syntax.Binary:
		h = w.binary(e)
	case *syntax.Conditional:
		h = w.conditional(e)
	case *syntax.Walrus:
		h = w.eval(e.Value)
		w.assign(e.Target, h)
	case *syntax.Subscript:
		h = w.eval(e.X)
		if _, keyed := e.Index.(*syntax.String); keyed {
			w.usedAsDict(h)
		}
		h = w.used(h).or(w.keep(e.Index))
	case *syntax.Slice:
		h = w.keep(e.Low, e.High, e.Step)
	case *syntax.Starred:
		h = w.use(e.X)
	case *syntax.Yield:
		w.keep(e.X)
	case *syntax.Tuple:
		h = w.keep(e.Items...)
	case *syntax.List:
		h = w.keep(e.Items...)
	case *syntax.Set:
		h = w.keep(e.Items...)
	case *syntax.Chain:
		h = w.keep(e.Operands...)
	case *syntax.Dict:
		h = w.dict(e)
	case *syntax.String:
		for _, part := range e.Parts {
			w.eval(part.X)
		}
	case *syntax.Comprehension:
		h = w.comprehension(e)
	case *syntax.Lambda:
		w.capture(e, e.Params, []syntax.Stmt{&syntax.ExprStmt{Span: e.Span, X: e.Body}})
	}
	w.a.depth--
	return h
}

// stop ends the path, if it is the followed value that is at fault on all of it.
func (w *walker) stop(h held) {
	if !h.maybe {
		w.at.live = false
		return
	}
	// The paths on which the variable holds something else go on.
	for _, holder := range w.at.holders {
		if holder.content == theValue && holder.maybe {
			w.at.set(holder.owner, holder.name, held{})
		}
	}
}

// use evaluates an operand that is iterated, indexed or computed with.
func (w *walker) use(e syntax.Expr) held { return w.used(w.eval(e)) }

func (w *walker) used(h held) held {
	if h.content == theValue && !w.raising {
		if w.out.Mishandled = true; w.value.is(None) {
			w.stop(h)
		}
	}
	return held{content: min(h.content, derived)}
}

func (w *walker) usedAsDict(h held) {
	if h.content == theValue && w.value == Anything {
		w.out.Kinds |= Dict
	}
}

// keep evaluates expressions that are put somewhere as they are.
func (w *walker) keep(items ...syntax.Expr) (h held) {
	for _, item := range items {
		h.content = max(h.content, w.escape(w.eval(item)).content)
	}
	return h
}

func (w *walker) escape(h held) held {
	if h.content == theValue && !w.raising && !w.value.is(None) {
		w.out.Escapes = true
	}
	return held{content: min(h.content, derived)}
}

func (w *walker) obstacle(name string, t *resolve.Type, at syntax.Node, h held) Obstacle {
	return Obstacle{Name: name, Type: t, Loc: w.loc(at), Sure: !w.at.doubt && !h.maybe}
}

// obstruct notes a type that refuses the value. A value that is meant to be
// handled is followed past it, to find out whether it would have been.
func (w *walker) obstruct(name string, t *resolve.Type, at syntax.Node, h held) {
	if w.value.Stranger || w.value.is(None) {
		w.stop(h)
		return
	}
	w.out.Obstacles = append(w.out.Obstacles, w.obstacle(name, t, at, h))
}

func (w *walker) attribute(e *syntax.Attribute) held {
	if owner, ok := e.X.(*syntax.Name); ok {
		if h := w.at.get(owner.Text, e.Name.Text); h.content != unrelated {
			return h
		}
	}
	owner := w.eval(e.X)
	if owner.content == theValue {
		w.member(e, owner)
	}
	return held{content: min(owner.content, derived)}
}

// member is an attribute of the value itself.
func (w *walker) member(e *syntax.Attribute, owner held) {
	if !w.at.live {
		return
	}
	if name := e.Name.Text; name == "get" || name == "items" {
		w.usedAsDict(owner)
	}
	if w.value.Stranger && !w.raising {
		w.out.Mishandled = true
	}
	if w.value.is(None) && !w.noneChecked {
		if class := w.scope.ClassOf(e.X); class != nil && w.readsThrough(class, e, owner) {
			return
		}
	}
	if w.value.hasAttribute(e.Name.Text, w.scope.Hinted(Slot(w.param))) == no {
		w.out.Snagged = true
		if w.value.is(Dict) && !owner.maybe {
			// It is followed on, to see whether it was meant to be converted.
			w.at.stuck = true
		} else {
			w.stop(owner)
		}
	}
}

// readsThrough reports whether the attribute is one that C code takes from None unchecked.
func (w *walker) readsThrough(class *resolve.Class, e *syntax.Attribute, owner held) bool {
	method := class.CMethod(e.Name.Text)
	switch {
	case method != nil && method.Role == resolve.StaticMethod:
		return true
	case method != nil && (class.Final || isFinal(method)):
		// The call is direct, so only the method's own use of self can crash.
		if body := method.Implementation(); body != nil && len(body.Params) > 0 && method.Kind == resolve.Cdef {
			w.forward(body.Params[0], owner, e, question{})
		}
		return true
	case method == nil && class.Attr(e.Name.Text) == nil:
		return false
	}
	w.crash(Crash{Func: w.scope.Func, Loc: w.loc(e), Sure: true}, owner)
	w.stop(owner)
	return true
}

func isFinal(method *resolve.Func) bool {
	for _, f := range [...]*resolve.Func{method, method.Implementation()} {
		if f == nil || f.Node == nil {
			continue
		}
		for _, d := range f.Node.Decorators {
			if f.Module.PathOf(d.X) == "cython.final" {
				return true
			}
		}
		if f.Node.Inline {
			return true
		}
	}
	return false
}

func (w *walker) crash(c Crash, h held) {
	// Two undecided tests are often one and the same, so that no path has both.
	if h.maybe && w.at.doubt {
		return
	}
	c.Sure = c.Sure && !w.at.doubt && !h.maybe
	if w.out.Crash == nil || c.Sure && !w.out.Crash.Sure {
		w.out.Crash = &c
	}
}

func (w *walker) cast(whole, operand syntax.Expr, t *resolve.Type, checked bool) held {
	h := w.eval(operand)
	switch {
	case h.content != theValue || w.value == Anything:
	case !t.IsPython():
		w.out.Snagged, w.out.Mishandled = true, true
		return held{content: derived}
	case checked && w.value.is(None) && t.Kind != resolve.Object:
		w.stop(h)
	case checked && w.value.RefusedBy(t):
		w.obstruct(w.loc(whole).Text(), t, whole, h)
	case w.value.RefusedBy(t):
		// An unchecked cast would read the value as something that it is not.
		w.out.Snagged, w.out.Mishandled = true, true
		w.stop(h)
	}
	return h
}

func (w *walker) binary(e *syntax.Binary) held {
	if e.Op != "and" && e.Op != "or" {
		left := w.eval(e.X)
		right := w.eval(e.Y)
		switch {
		case e.Op == "|" && w.copies(left.or(right)):
			return left.or(right)
		case e.Op == "%":
			return w.used(left)
		}
		return w.used(left.or(right))
	}
	doubt := w.at.doubt
	left := w.eval(e.X)
	ends, goesOn := w.branch(w.tested(left))
	if e.Op == "and" {
		ends, goesOn = goesOn, ends
	}
	if e.Op == "or" && w.value.is(None) && left.content == theValue {
		left = held{}
	}
	w.at = goesOn
	right := w.eval(e.Y)
	return w.meet(ends, left, right, doubt)
}

func (w *walker) conditional(e *syntax.Conditional) held {
	doubt := w.at.doubt
	taken, passed := w.split(e.Cond)
	w.at = taken
	then := w.eval(e.Then)
	taken, w.at = w.at, passed
	return w.meet(taken, then, w.eval(e.Else), doubt)
}

// meet joins the other arm of an expression with the current one.
func (w *walker) meet(other state, its, ours held, doubt bool) held {
	switch {
	case !w.at.live:
		ours = its
	case other.live:
		ours = ours.or(its)
	}
	w.at = join(other, w.at)
	w.at.doubt = doubt
	return ours
}

// copies reports whether a copy of h, perhaps with more keys, counts as the followed dict.
func (w *walker) copies(h held) bool {
	return h.content == theValue && (w.value.is(Dict) || w.value == Anything)
}

func (w *walker) dict(e *syntax.Dict) (h held) {
	for _, item := range e.Items {
		if item.Key != nil {
			w.keep(item.Key, item.Value)
		} else if value := w.eval(item.Value); w.copies(value) {
			h = value
		} else {
			w.used(value)
		}
	}
	return h
}

func (w *walker) comprehension(e *syntax.Comprehension) held {
	source := w.use(e.Loops[0].Iter)
	outside := w.at
	w.at.doubt = true
	for i, loop := range e.Loops {
		if i > 0 {
			w.use(loop.Iter)
		}
		w.assign(loop.Target, held{})
		for _, cond := range loop.Conds {
			w.at, _ = w.split(cond)
		}
	}
	w.keep(e.Key, e.Value)
	w.at = outside
	return source
}
