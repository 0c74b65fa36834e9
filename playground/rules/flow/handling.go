package flow

import (
	"slices"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxHandlings bounds what a summary carries up a chain of calls.
const maxHandlings = 6

// handle records a place that provides for the value, which came there as h.
func (w *walker) handle(at Handling, h held) {
	if w.at.stuck && !at.Direct {
		return
	}
	w.at.handled, at.Late = true, at.Late || w.at.stuck
	for local := h.via; local != nil; local = local.previous {
		local.leads = true
	}
	like := func(other Handling) bool {
		return other.How == at.How && other.Target == at.Target && other.Direct == at.Direct && other.Late == at.Late &&
			(other.Through == "") == (at.Through == "")
	}
	if len(w.out.Handlings) < maxHandlings && !slices.ContainsFunc(w.out.Handlings, like) {
		w.out.Handlings = append(w.out.Handlings, at)
	}
}

// unpacked is a call with **value among its arguments.
func (w *walker) unpacked(e *syntax.Call, h held) held {
	switch class := w.classNamed(e.Func); {
	case w.value == Anything:
		w.out.Kinds |= Dict
	case !w.value.is(Dict):
		if w.value.Class == nil || w.value.Stranger {
			w.stop(h)
		}
	case class != nil:
		how := Builds
		if len(e.Args) == 1 && addsNoKeys(e.Args[0].Value) {
			how = Unpacks
		}
		w.handle(Handling{How: how, Func: w.scope.Func, Loc: w.loc(e), Target: class, Direct: true}, h)
		return held{content: built}
	}
	return held{}
}

func addsNoKeys(e syntax.Expr) bool {
	if fallback, ok := e.(*syntax.Binary); ok && fallback.Op == "or" {
		empty, ok := fallback.Y.(*syntax.Dict)
		return ok && len(empty.Items) == 0 && addsNoKeys(fallback.X)
	}
	return Root(e) != nil
}

// construction recognises an instance being made for the value, by the class
// itself or by one of its factories: in the branch for the value's type, or from
// the value once it is known not to be an instance.
func (w *walker) construction(e *syntax.Call, args held) held {
	if !w.at.named && w.at.outside == nil || !w.at.live || w.value.is(None) || w.raising {
		return args
	}
	class := w.classNamed(e.Func)
	if factory, ok := e.Func.(*syntax.Attribute); ok && class == nil {
		class = w.classNamed(factory.X)
	}
	switch fromValue := args.content != unrelated; {
	case class == nil:
		return args
	case w.at.named && (fromValue || class == w.class || slices.Contains(w.probe().Classes, class)):
	case !fromValue || class != w.at.outside:
		return args
	}
	w.handle(Handling{How: Builds, Func: w.scope.Func, Loc: w.loc(e), Target: class, Direct: true}, args)
	return held{content: built}
}

// wanted is the kind of value that a parameter is evidently written for, or 0.
func wanted(p *resolve.Param) Kind {
	v := Slot(p)
	if hint, ok := v.Annotation.(*syntax.Name); ok {
		return KindNamed(hint.Text)
	}
	switch v.Type.Kind {
	case resolve.Builtin:
		return KindNamed(v.Type.Name)
	case resolve.Int:
		return Int
	case resolve.Float:
		return Float
	}
	switch value := v.Default.(type) {
	case *syntax.String:
		return Str
	case *syntax.Number:
		if value.Kind == syntax.Int {
			return Int
		}
		return Float
	}
	return 0
}

// probe is what the function being walked tests the parameter for.
func (w *walker) probe() *Summary {
	q := w.question
	q.value = Anything
	if s := w.a.summary(q); s != nil {
		return s
	}
	return &Summary{}
}

// adopt takes over the handlings of a callee that say which class the value stands in for.
func (w *walker) adopt(s *Summary, q question, h held, call syntax.Node) {
	adopted := false
	for _, at := range s.Handlings {
		if at.Target == nil && at.Through == "" {
			at.Target = w.soleClass(q)
		}
		if at.Target == nil && at.Assumed == "" || !at.Direct && (!s.Completes || s.blocked()) {
			continue
		}
		at.Through, at.Call = s.Param.Func.QualName(), w.loc(call)
		at.Direct = at.Direct && s.converts && !w.discards(call)
		w.handle(at, h)
		adopted = true
	}
	if adopted {
		w.out.Next = append(w.out.Next, s)
	}
}

// discards reports whether a call is made only for its effect.
func (w *walker) discards(call syntax.Node) bool {
	stmt, ok := w.stmt.(*syntax.ExprStmt)
	return ok && syntax.Node(stmt.X) == call
}

// soleClass is the class of a callee that tells just two things apart: its
// instances and dicts. One that tests for more is no helper, but a general tool.
func (w *walker) soleClass(q question) *resolve.Class {
	q.value = Anything
	if probe := w.a.summary(q); probe != nil && len(probe.Classes) == 1 && probe.Kinds&^None == Dict {
		return probe.Classes[0]
	}
	return nil
}
