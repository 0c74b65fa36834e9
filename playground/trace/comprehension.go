package trace

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (t *tracer) evalComprehension(e *syntax.Comprehension) object {
	t.spendOn(e)
	inner := *t.frame
	inner.outer, inner.scope, inner.vars, inner.yield = t.frame, newScope(), table{}, nil
	if t.frame.scope != nil {
		inner.scope.fused = t.frame.scope.fused
	}
	var loops []syntax.Stmt
	for _, loop := range e.Loops {
		if loop.Async {
			t.unmodelled()
		}
		loops = append(loops, &syntax.For{Target: loop.Target, Iter: loop.Iter, Body: conditions(loop.Conds, e)})
	}
	// The first iterable belongs to the scope outside, which matters if a target hides one of its names.
	boundNames(loops, func(name string) {
		if t.owner(name) != nil && (t.owner(name).scope.locals[name].declared != nil && t.owner(name).scope.locals[name].Kind != resolve.Object) || mentions(e.Loops[0].Iter, name) {
			t.unmodelled()
		}
	})
	t.in(&inner, func() { t.infer(loops) })
	if e.Kind == syntax.Generator {
		return t.newGenerator(&inner, func() { t.comprehend(e, e.Loops, func() { inner.yield(t.value(e.Value)) }) }, true)
	}
	result := boundary.New([...]*boundary.LibType{nil, boundary.ListType, boundary.SetType, boundary.DictType}[e.Kind])
	t.in(&inner, func() {
		t.comprehend(e, e.Loops, func() {
			switch e.Kind {
			case syntax.DictComp:
				t.setKey(result, t.value(e.Key), t.value(e.Value))
			case syntax.SetComp:
				t.addToSet(result, t.value(e.Value))
			default:
				result.Items = append(result.Items, t.value(e.Value))
			}
		})
	})
	return result
}

// conditions wraps what a comprehension evaluates as statements, for inference to survey.
func conditions(tests []syntax.Expr, e *syntax.Comprehension) (body []syntax.Stmt) {
	for _, x := range append([]syntax.Expr{e.Key, e.Value}, tests...) {
		if x != nil {
			body = append(body, &syntax.ExprStmt{X: x})
		}
	}
	return body
}

func mentions(e syntax.Node, name string) (found bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		if x, ok := n.(*syntax.Name); ok && x.Text == name {
			found = true
		}
		return !found
	})
	return found
}

func (t *tracer) comprehend(e *syntax.Comprehension, loops []syntax.Loop, emit func()) {
	if len(loops) == 0 {
		emit()
		return
	}
	t.descend()
	t.loop(loops[0].Target, loops[0].Iter, func() bool {
		for _, cond := range loops[0].Conds {
			if !t.test(cond) {
				return true
			}
		}
		t.comprehend(e, loops[1:], emit)
		return true
	})
	t.nesting--
}
