package flow

import (
	"pyxlens/playground/syntax"
)

func (w *walker) assignFrom(target, value syntax.Expr) {
	targets, tupled := target.(*syntax.Tuple)
	values, paired := value.(*syntax.Tuple)
	if !tupled || !paired || len(targets.Items) != len(values.Items) {
		w.assign(target, w.eval(value))
		return
	}
	results := make([]held, len(values.Items))
	for i, item := range values.Items {
		results[i] = w.eval(item)
	}
	for i, item := range targets.Items {
		w.assign(item, results[i])
	}
}

func (w *walker) assign(target syntax.Expr, h held) {
	switch t := target.(type) {
	case *syntax.Name:
		w.assignName(t.Text, t, h)
	case *syntax.Attribute:
		w.assignAttribute(t, h)
	case *syntax.Tuple:
		w.unpack(t.Items, h)
	case *syntax.List:
		w.unpack(t.Items, h)
	case *syntax.Starred:
		w.assign(t.X, held{})
	default:
		w.eval(target)
		w.escape(h)
		w.changesSomething()
	}
}

func (w *walker) unpack(targets []syntax.Expr, h held) {
	w.used(h)
	for _, target := range targets {
		w.assign(target, held{})
	}
}

func (w *walker) assignName(name string, at syntax.Node, h held) {
	if !w.scope.Binds(name) {
		w.changesSomething()
	}
	v := w.scope.variable(name)
	switch {
	case v == nil && h.content == theValue && w.scope.Func.Module.InferredAs(&w.param.Var) != w.param.Type:
		if t := w.scope.typeOfName(&syntax.Name{Text: name}); t != nil && w.value.RefusedBy(t) {
			before := len(w.out.Obstacles)
			if w.obstruct(name, t, at, h); len(w.out.Obstacles) > before {
				w.out.Obstacles[before].Inferred = true
			}
		}
	case v == nil || h.content != theValue || w.loose[v]:
	case !w.value.RefusedBy(v.Type):
		if !v.Type.CanBeNone() && w.value != Anything {
			h = held{content: derived}
		}
	case w.value.Stranger || w.value.is(None) || w.a.Deliberate(v):
		w.stop(h)
	case w.scope.Func.Local(name) == nil:
		w.obstruct(name, v.Type, at, h)
	case v != &w.param.Var:
		h.via = &Local{Var: v, Stmt: w.stmt, at: w.obstacle(name, v.Type, at, h), previous: h.via}
		w.locals = append(w.locals, h.via)
	}
	w.at.set("", name, h)
}

func (w *walker) assignAttribute(t *syntax.Attribute, h held) {
	if owner := w.eval(t.X); owner.content == theValue {
		w.member(t, owner)
	}
	// An object that is still being built is thrown away if its constructor raises.
	if name := w.scope.Func.Name; !w.scope.isSelf(t.X) || name != "__init__" && name != "__cinit__" && name != "__post_init__" {
		defer w.changesSomething()
	}
	if h.content == theValue {
		if setter := w.scope.setter(t); setter != nil && len(setter.Params) == 2 {
			w.forward(setter.Params[1], h, t, question{})
			return
		}
		if attr := w.scope.attribute(t); attr != nil && attr != Slot(w.param) && w.value.RefusedBy(attr.Type) {
			w.obstruct(w.loc(t).Text(), attr.Type, t, h)
		}
		w.out.Escapes = w.out.Escapes || !w.value.is(None)
	}
	if owner, ok := t.X.(*syntax.Name); ok && (h.content == theValue || w.at.find(owner.Text, t.Name.Text) >= 0) {
		w.at.set(owner.Text, t.Name.Text, h)
	}
}
