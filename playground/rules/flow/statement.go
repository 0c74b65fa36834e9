package flow

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// walker answers one question by walking one body.
type walker struct {
	question
	a     *Analysis
	scope *Scope
	loose map[*resolve.Var]bool
	out   *Summary
	at    state
	// stmt is the simple statement being walked.
	stmt syntax.Stmt
	// loopExit joins the states that leave the innermost loop's body early.
	loopExit state
	// jumps counts the returns, breaks and continues so far, and the calls of
	// unseen code that may have refused None.
	jumps int
	// raising is set while an exception is being made, and noneChecked under nonecheck.
	raising, noneChecked bool
	// inArm is set inside an if statement whose test names the value's type.
	inArm  bool
	locals []*Local
}

func (w *walker) function() {
	f, owner, name := w.param.Func, "", w.param.Name
	if w.param.Field != nil {
		f = Method(f.Class, "__post_init__")
		if f != nil && len(f.Params) > 0 && !w.param.Field.InitVar {
			owner = f.Params[0].Name
		}
	}
	if f == nil || f.Node == nil || f.Node.BadBody || f.Damaged {
		w.out.Survives, w.out.Escapes, w.out.returnsOther = true, true, true
		return
	}
	w.scope = w.a.Scope(f)
	if owner == "" && !w.scope.follows(name) {
		w.out.Survives, w.out.returnsOther = true, true
		return
	}
	w.noneChecked = f.BodyDirectives.NoneCheck
	w.at = state{live: true}
	w.at.set(owner, name, held{content: theValue})
	for i, p := range f.Params {
		if bit := uint16(1) << i; (w.on|w.off)&bit != 0 && p != w.param {
			w.at.set("", p.Name, held{content: derived, truth: truthOf(w.on&bit != 0)})
		}
	}
	w.body(f.Node.Body)
	w.leave(held{})

	for _, local := range w.locals {
		if local.leads {
			w.out.Locals = append(w.out.Locals, local)
		} else {
			w.out.Obstacles = append(w.out.Obstacles, local.at)
		}
	}
	if w.scope.Lazy {
		// Calling a generator runs none of its body.
		w.out.Survives, w.out.returnsOther, w.out.converts = true, true, false
		if w.out.Crash != nil {
			w.out.Crash.Sure = false
		}
	}
}

func (w *walker) loc(n syntax.Node) resolve.Loc {
	return resolve.Loc{File: w.scope.Func.Loc.File, Span: n.Range()}
}

func (w *walker) leave(value held) {
	if !w.at.live || w.at.stuck {
		w.at.live = false
		return
	}
	out := w.out
	out.Survives = true
	out.Completes = out.Completes || w.at.handled
	out.converts = out.converts || value.content == built
	out.returnsValue = out.returnsValue || value.content == theValue
	out.returnsOther = out.returnsOther || value.content != theValue || value.maybe
	w.jumps++
	w.at.live = false
}

func (w *walker) body(stmts []syntax.Stmt) {
	w.a.depth++
	for _, s := range stmts {
		if !w.at.live || w.a.postponed != nil {
			break
		}
		w.statement(s)
	}
	w.a.depth--
}

func (w *walker) statement(stmt syntax.Stmt) {
	w.stmt = stmt
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		w.eval(s.X)
		if call, ok := s.X.(*syntax.Call); ok {
			w.effect(call)
		}
	case *syntax.Assign:
		if len(s.Targets) == 1 {
			w.assignFrom(s.Targets[0], s.Value)
			return
		}
		value := w.eval(s.Value)
		for _, target := range s.Targets {
			w.assign(target, value)
		}
	case *syntax.AnnAssign:
		if s.Value != nil {
			w.assignFrom(s.Target, s.Value)
		}
	case *syntax.VarDecl:
		for _, v := range s.Vars {
			if v.Value != nil {
				w.assignName(v.Name.Text, v.Name, w.eval(v.Value))
			}
		}
	case *syntax.AugAssign:
		w.use(s.Target)
		w.use(s.Value)
		w.assign(s.Target, held{})
	case *syntax.Return:
		w.returns(s)
	case *syntax.Raise:
		w.raise(s.Exception)
	case *syntax.Assert:
		holds, fails := w.split(s.Cond)
		holds.doubt = w.at.doubt
		w.out.Mishandled = w.out.Mishandled || fails.live
		w.at = holds
	case *syntax.Branch:
		w.loopExit = join(w.loopExit, w.at)
		w.jumps++
		w.at.live = false
	case *syntax.Del:
		for _, target := range s.Targets {
			w.assign(target, held{})
		}
	case *syntax.With:
		w.with(s)
	case *syntax.If, *syntax.While, *syntax.For, *syntax.Try, *syntax.Match:
		w.compound(stmt)
	case *syntax.FuncDef:
		w.capture(s, s.Params, s.Body)
	case *syntax.ClassDef:
		w.capture(s, nil, nil)
	}
}

// compound walks a statement whose paths meet again at its end, where the doubt
// about which of them was taken is over, unless one jumped elsewhere.
func (w *walker) compound(stmt syntax.Stmt) {
	doubt, jumps := w.at.doubt, w.jumps
	switch s := stmt.(type) {
	case *syntax.If:
		w.choose(s)
	case *syntax.While:
		taken, passed := w.split(s.Cond)
		w.at = taken
		w.loop(passed, s.Body, s.Else)
	case *syntax.For:
		w.use(s.Iter)
		skipped := w.at
		w.at.doubt = true
		w.assign(s.Target, held{})
		w.loop(skipped, s.Body, s.Else)
	case *syntax.Try:
		w.try(s)
	case *syntax.Match:
		w.match(s)
	}
	if w.jumps == jumps {
		w.at.doubt = doubt
	}
}

func (w *walker) choose(s *syntax.If) {
	inArm, named := w.inArm, w.at.named
	var end state
	for _, clause := range s.Clauses {
		if !w.at.live {
			break
		}
		w.at.named = false
		taken, passed := w.split(clause.Cond)
		w.inArm = w.inArm || taken.named || passed.named
		taken.named, passed.named = taken.named || named, passed.named || named
		w.at, named = taken, passed.named
		w.body(clause.Body)
		end, w.at = join(end, w.at), passed
	}
	w.body(s.Else)
	w.at, w.inArm = join(end, w.at), inArm
}

// effect is a call that is made for what it does, with the value still on its way.
func (w *walker) effect(call *syntax.Call) {
	w.changesSomething()
	if !w.value.is(None) || !w.inArm {
		return
	}
	// The arm for None often calls a function that only raises.
	switch CalleeName(call) {
	case "print", "warn", "warning", "debug", "info":
		return
	}
	callees := w.scope.callees(call, nil)
	if len(callees) != 1 || callees[0].Func.Implementation() == nil || raises(callees[0].Func.Implementation()) {
		w.at.live = false
	}
}

func raises(f *resolve.Func) (found bool) {
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		_, raise := n.(*syntax.Raise)
		_, isStmt := n.(syntax.Stmt)
		found = found || raise
		return isStmt && !found
	})
	return found
}

// changesSomething notes a side effect, which a stranger should be refused ahead of.
func (w *walker) changesSomething() {
	w.out.Mishandled = w.out.Mishandled || w.at.live
}

func (w *walker) loop(skipped state, body, otherwise []syntax.Stmt) {
	outer := w.loopExit
	w.loopExit = state{}
	w.body(body)
	ran := join(w.at, w.loopExit)
	if w.value.is(None) && !skipped.live {
		// The loop ran because of None, so it is taken to end only without it.
		ran.holders = nil
	}
	w.loopExit = outer
	w.at = join(skipped, ran)
	w.body(otherwise)
	w.at = join(w.at, ran)
}

func (w *walker) try(s *syntax.Try) {
	entry := w.at
	w.body(s.Body)
	caught := join(entry, w.at)
	caught.doubt = true
	w.body(s.Else)
	end := w.at
	for _, handler := range s.Handlers {
		w.at = caught
		w.body(handler.Body)
		end = join(end, w.at)
	}
	w.at = end
	w.body(s.Finally)
}

func (w *walker) with(s *syntax.With) {
	noneChecked := w.noneChecked
	for _, item := range s.Items {
		if call, ok := item.X.(*syntax.Call); ok && w.scope.path(call.Func) == "cython.nonecheck" {
			w.noneChecked = true
		}
		w.use(item.X)
		if item.Target != nil {
			w.assign(item.Target, held{})
		}
	}
	w.body(s.Body)
	w.noneChecked = noneChecked
}

func (w *walker) match(s *syntax.Match) {
	subject := w.eval(s.Subject)
	var end state
	for _, c := range s.Cases {
		if !w.at.live {
			break
		}
		taken, passed := w.branch(w.pattern(subject, c.Pattern))
		if w.at = taken; c.Guard != nil && taken.live {
			var failed state
			w.at, failed = w.split(c.Guard)
			passed = join(passed, failed)
		}
		w.body(c.Body)
		end, w.at = join(end, w.at), passed
	}
	w.at = join(end, w.at)
}

func (w *walker) returns(s *syntax.Return) {
	var result held
	if s.Value != nil {
		result = w.eval(s.Value)
	}
	if w.value.is(None) && w.at.named && (s.Value == nil || syntax.IsNone(s.Value)) {
		result = held{content: theValue}
	}
	if t := w.scope.Func.Returns.Type; result.content == theValue && w.value.RefusedBy(t) {
		w.out.Snagged = true
		w.at.live = w.at.live && result.maybe
		result = held{}
	}
	w.leave(result)
}

func (w *walker) raise(exception syntax.Expr) {
	if exception != nil {
		w.raising = true
		w.eval(exception)
		w.raising = false
		if call, ok := exception.(*syntax.Call); ok {
			exception = call.Func
		}
		w.out.Mishandled = w.out.Mishandled || w.scope.path(exception) != "builtins.TypeError"
	}
	w.at.live = false
}

// capture walks a nested definition that mentions the value, as something that may run later.
func (w *walker) capture(n syntax.Node, params []*syntax.Param, body []syntax.Stmt) {
	if w.value.is(None) {
		return
	}
	outside := w.at
	def, _ := n.(*syntax.FuncDef)
	for _, name := range boundIn(def, params) {
		w.at.set("", name, held{})
	}
	mentioned := false
	syntax.Inspect(n, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		mentioned = mentioned || ok && w.at.get("", name.Text).content == theValue
		return !mentioned
	})
	if mentioned {
		w.out.Escapes, w.out.Mishandled = true, true
		// What it returns is not the function's own result.
		kept, stmt, jumps, handlings := *w.out, w.stmt, w.jumps, len(w.out.Handlings)
		w.at.doubt = true
		w.body(body)
		outside.handled = outside.handled || len(w.out.Handlings) > handlings
		w.out.Survives, w.out.Completes, w.out.result = kept.Survives, kept.Completes, kept.result
		w.stmt, w.jumps = stmt, jumps
	}
	w.at = outside
}
