package flow

import (
	"slices"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// split gives the states in which a condition holds and fails.
func (w *walker) split(cond syntax.Expr) (holds, fails state) {
	if !w.at.live {
		return holds, fails
	}
	switch e := cond.(type) {
	case *syntax.Unary:
		if e.Op == "not" {
			fails, holds = w.split(e.X)
			return holds, fails
		}
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" {
			return w.splitBoth(e)
		}
	}
	return w.branch(w.tested(w.eval(cond)))
}

func (w *walker) splitBoth(e *syntax.Binary) (holds, fails state) {
	entry := w.at
	holds, fails = w.split(e.X)
	if e.Op == "and" {
		w.at = holds
		both, second := w.split(e.Y)
		holds, fails = both, join(fails, second)
	} else {
		w.at = fails
		second, neither := w.split(e.Y)
		holds, fails = join(holds, second), neither
	}
	if holds.live != fails.live {
		holds.doubt, fails.doubt = entry.doubt, entry.doubt
	}
	w.at = entry
	return holds, fails
}

// tested is the truth of h, as something derived from the value.
func (w *walker) tested(h held) held {
	if h.content != theValue {
		return h
	}
	switch {
	case w.value.is(None):
		return held{content: derived, truth: no, maybe: h.maybe}
	case w.value.is(Dict):
		return held{content: derived, truth: yes, maybe: h.maybe}
	}
	return held{content: derived}
}

func (w *walker) branch(h held) (holds, fails state) {
	if h.test != nil && w.at.live {
		w.at.named = true
		w.handle(*h.test, h)
	}
	holds, fails = w.at, w.at
	switch {
	case h.truth == undecided:
		holds.doubt, fails.doubt = true, true
		if h.content == derived && w.value.is(None) {
			// A test of None that is not understood is taken to be a guard.
			holds.holders, fails.holders = nil, nil
		}
	case h.maybe:
		// The other way is taken on the paths where the variable holds something else.
		decided := w.at
		w.stop(h)
		holds, fails = decided, w.at
		if holds.doubt, fails.doubt = true, true; h.truth == no {
			holds, fails = fails, holds
		}
	case h.truth == yes:
		fails.live = false
	default:
		holds.live = false
	}
	return holds, fails
}

func (w *walker) compare(e *syntax.Compare) held {
	op, left, right := e.Rest[0].Op, e.X, e.Rest[0].Y
	if len(e.Rest) > 1 {
		h := w.keep(left)
		for _, c := range e.Rest {
			h = h.or(w.keep(c.Y))
		}
		return held{content: h.content}
	}
	if syntax.IsNone(left) {
		left, right = right, left
	}
	negated := op == "is not" || op == "!=" || op == "not in"
	equality := op == "is" || op == "is not" || op == "==" || op == "!="
	var h held
	switch subject := w.typeArgument(left); {
	case subject != nil && (equality || op == "in" || op == "not in"):
		h = w.instanceTest(w.eval(subject), right, e)
	case syntax.IsNone(right) && equality:
		h = w.noneTest(w.eval(left), e)
	case equality:
		return held{content: min(derived, max(w.eval(left).content, w.eval(right).content))}
	default:
		return held{content: min(derived, max(w.eval(left).content, w.use(right).content))}
	}
	if negated {
		h.truth = h.truth.not()
	}
	return h
}

// typeArgument is x in `type(x)` or `x.__class__`, or nil.
func (w *walker) typeArgument(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Call:
		if len(e.Args) == 1 && w.scope.path(e.Func) == "builtins.type" {
			return e.Args[0].Value
		}
	case *syntax.Attribute:
		if e.Name.Text == "__class__" {
			return e.X
		}
	}
	return nil
}

func (w *walker) noneTest(subject held, at syntax.Node) held {
	switch {
	case subject.content == built:
		return held{truth: no, maybe: subject.maybe}
	case subject.content != theValue:
		return held{}
	case w.value.Stranger && w.value.Kind&None == 0:
		return held{content: derived}
	}
	return w.kindTest(subject, None, at)
}

// kindTest asks whether the value, which subject holds, is of one kind.
func (w *walker) kindTest(subject held, k Kind, at syntax.Node) held {
	h := held{content: derived, maybe: subject.maybe, via: subject.via}
	switch {
	case w.value == Anything:
		w.out.Kinds |= k
	case w.value.Stranger:
		if w.value.Kind&k != 0 {
			h.truth = no
		}
	case w.value.Kind == k:
		h.truth, h.test = yes, w.branchAt(at)
	case w.value.Class == nil || k == None || !extendsBuiltin(w.value.Class):
		h.truth = no
	}
	return h
}

func (w *walker) classTest(subject held, class *resolve.Class, at syntax.Node) held {
	h := held{content: derived, maybe: subject.maybe, via: subject.via}
	switch v := w.value; {
	case v == Anything:
		if len(w.out.Classes) < maxHolders && !slices.Contains(w.out.Classes, class) {
			w.out.Classes = append(w.out.Classes, class)
		}
	case v.Stranger:
		if v.Class != nil && class.Extends(v.Class) {
			h.truth = no
		}
	case v.Class == class:
		h.truth, h.test = yes, w.branchAt(at)
	case v.Class != nil:
		h.truth = truthOf(v.Class.Extends(class))
	default:
		h.truth, w.at.outside = no, class
	}
	return h
}

func (w *walker) branchAt(test syntax.Node) *Handling {
	return &Handling{How: Branch, Func: w.scope.Func, Loc: w.loc(test), Target: w.scope.Hinted(Slot(w.param))}
}

// instanceTest is isinstance(subject, classes).
func (w *walker) instanceTest(subject held, classes syntax.Expr, at syntax.Node) held {
	if subject.content != theValue {
		return held{}
	}
	var choices []syntax.Expr
	switch e := classes.(type) {
	case *syntax.Tuple:
		choices = e.Items
	case *syntax.List:
		choices = e.Items
	case *syntax.Set:
		choices = e.Items
	case *syntax.Binary:
		choices = []syntax.Expr{e.X, e.Y}
	default:
		return w.singleTest(subject, classes, at)
	}
	result := held{content: derived, truth: no, maybe: subject.maybe}
	for _, choice := range choices {
		if h := w.instanceTest(subject, choice, at); h.truth != no && result.truth != yes {
			result = h
		}
	}
	return result
}

func (w *walker) singleTest(subject held, class syntax.Expr, at syntax.Node) held {
	if syntax.IsNone(class) || syntax.IsNone(w.typeArgument(class)) {
		return w.noneTest(subject, at)
	}
	if c := w.classNamed(class); c != nil {
		return w.classTest(subject, c, at)
	}
	path := w.scope.path(class)
	if k := kindAt(path); k != 0 {
		return w.kindTest(subject, k, at)
	}
	h := held{content: derived, maybe: subject.maybe}
	switch {
	case path == "builtins.object":
		h.truth = yes
	case w.value.is(None):
		h.truth = no
	}
	return h
}

// pattern is the test that one case of a match statement makes.
func (w *walker) pattern(subject held, pattern syntax.Expr) held {
	if name, ok := pattern.(*syntax.Name); ok {
		w.at.set("", name.Text, subject)
		return held{truth: yes}
	}
	if subject.content != theValue {
		return held{}
	}
	switch p := pattern.(type) {
	case *syntax.Const:
		if p.Kind == syntax.None {
			return w.noneTest(subject, p)
		}
	case *syntax.Call:
		if h := w.instanceTest(subject, p.Func, p); len(p.Args) == 0 || h.truth == no {
			return h
		}
	case *syntax.Dict:
		if h := w.kindTest(subject, Dict, p); len(p.Items) == 0 || h.truth == no {
			return h
		}
	case *syntax.Binary:
		if p.Op == "as" {
			w.pattern(subject, p.Y)
			return w.pattern(subject, p.X)
		}
	}
	return held{content: derived}
}
