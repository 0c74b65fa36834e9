package compare

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/trace"
)

// pairFuncs matches the functions of the two sides. One of a pair is nil if it has no counterpart.
func (c *comparer) pairFuncs() (pairs [][2]*resolve.Func) {
	paired := map[*resolve.Func]bool{}
	for _, f := range c.modules[older].Funcs {
		twin := c.counterpart(f, newer)
		if twin != nil && (f.Class == nil || twin.Class != nil && twin.Class.QualName() == f.Class.QualName()) {
			paired[twin] = true
		}
		pairs = append(pairs, [2]*resolve.Func{f, twin})
	}
	for _, f := range c.modules[newer].Funcs {
		if !paired[f] {
			pairs = append(pairs, [2]*resolve.Func{c.counterpart(f, older), f})
		}
	}
	return pairs
}

// counterpart finds what a call to f would reach on the other side: its namesake,
// one that its class now inherits, or another kind of constructor.
func (c *comparer) counterpart(f *resolve.Func, in version) *resolve.Func {
	m := c.modules[in]
	if twin := m.Func(f.ID()); twin != nil || f.Class == nil {
		return twin
	}
	for _, class := range lineage(c.classes[in][f.Class.QualName()]) {
		name := class.QualName()
		if twin := class.Module.Func(name + strings.TrimPrefix(f.ID(), f.Class.QualName())); twin != nil {
			return twin
		}
		if !isConstructor(f) {
			continue
		}
		for _, other := range [...]string{".__init__", ".__cinit__"} {
			if twin := class.Module.Func(name + other); twin != nil {
				return twin
			}
		}
	}
	return nil
}

// lineage lists a class, which may be nil, and the ancestors that can be seen, the nearest first.
func lineage(class *resolve.Class) (classes []*resolve.Class) {
	const farthest = 64
	if class != nil {
		classes = append(classes, class)
	}
	for i := 0; i < len(classes) && len(classes) < farthest; i++ {
		for _, parent := range classes[i].Parents() {
			if !slices.Contains(classes, parent) {
				classes = append(classes, parent)
			}
		}
	}
	return classes
}

// sameMeaning reports whether Cython reads the same types into both functions.
// Their text may be the same while a directive, a cimport or the release is not.
func sameMeaning(pair [2]*resolve.Func) bool {
	was, is := pair[older], pair[newer]
	return was.Kind == is.Kind && was.Role == is.Role && was.Dormant == is.Dormant &&
		slices.EqualFunc(was.Params, is.Params, boundary.Same) &&
		was.Directives.AlwaysAllowKeywords == is.Directives.AlwaysAllowKeywords &&
		sameSemantics(was.BodyDirectives, is.BodyDirectives) && retyped(pair) == ""
}

func sameSemantics(a, b resolve.Directives) bool {
	// What annotation_typing does shows in the types.
	a.AnnotationTyping, a.TypingSetAt = b.AnnotationTyping, b.TypingSetAt
	return a == b
}

// retyped names a local or the result if Cython now types it differently, or returns "".
func retyped(pair [2]*resolve.Func) string {
	was, is := pair[older], pair[newer]
	if !boundary.SameVar(was.Module, &was.Returns, is.Module, &is.Returns) {
		return "its result"
	}
	for v, f := range pair {
		twin := pair[version(v).other()]
		for _, local := range f.Locals() {
			other := twin.Local(local.Name)
			if other == nil && local.Type.Kind != resolve.Object ||
				other != nil && !boundary.SameVar(f.Module, local, twin.Module, other) {
				return "the local " + quoted(local.Name)
			}
		}
	}
	return ""
}

func callable(f *resolve.Func) bool {
	return f != nil && f.Reachable() && !f.Dormant && !f.Overload && !f.Damaged
}

// A target is a function that both sides have, while it is being compared.
type target struct {
	funcs [2]*resolve.Func
	name  string
	// plain is each side's plainest call that works, or else its plainest.
	plain [2]string
	// values are the arguments that make each side's plain call work.
	values [2]map[string]string
	// tried counts the trials, and stopped is one that could not be followed to its end.
	tried   int
	stopped *trial
}

func (c *comparer) compareFunc(pair [2]*resolve.Func) {
	was, is := pair[older], pair[newer]
	switch {
	case was != nil && is != nil && !c.everything && !c.reach.reachesFunc(was) && !c.reach.reachesFunc(is):
	case callable(was) && callable(is):
		t := &target{funcs: pair, name: is.QualName()}
		if was.Class != nil && c.modules[older].Func(was.ID()) == was && c.modules[newer].Func(was.ID()) != is {
			t.name = was.QualName()
		}
		for v := range pair {
			c.findPlainCall(t, version(v))
		}
		c.compareShapes(t)
		c.compareParams(t)
		c.comparePlainCall(t)
		c.noteUnseen(t)
	case callable(was):
		c.compareLone(was, older)
	case callable(is):
		c.compareLone(is, newer)
	case was != nil && is != nil:
		c.noteUnseen(&target{funcs: pair, name: is.QualName()})
	}
}

// findPlainCall looks for a call that works, since a body may turn the first samples down.
func (c *comparer) findPlainCall(t *target, v version) {
	const attempts = 24
	f := t.funcs[v]
	t.plain[v], _ = trace.CallOf(f, nil)
	if t.plain[v] == "" {
		return
	}
	if result := c.run(v, t.plain[v]); !fails(result) {
		return
	}
	left := attempts
	for _, p := range arguments(f) {
		for _, value := range trace.Probes(c.modules[v], p.Variable()) {
			values := map[string]string{p.Name: value}
			if call, ok := trace.CallOf(f, values); ok {
				if result := c.run(v, call); works(result) {
					t.plain[v], t.values[v] = call, values
					return
				}
			}
			if left--; left == 0 {
				return
			}
		}
	}
}

// arguments are the parameters that take one value each from a caller.
func arguments(f *resolve.Func) (params []*resolve.Param) {
	for _, p := range f.Params {
		if !p.Self && p.Kind != resolve.StarArgs && p.Kind != resolve.StarStarArgs {
			params = append(params, p)
		}
	}
	return params
}

// tryOn runs a trial for a target.
func (c *comparer) tryOn(t *target, calls [2]string) *trial {
	tried := c.try(calls, t.funcs[newer])
	t.tried++
	if tried.verdict == unfollowed && t.stopped == nil {
		t.stopped = tried
	}
	return tried
}

// onBoth spells for both sides a call that was written for one. If the instance
// that it starts with cannot be built on the other, that side builds its own: a
// changed constructor is reported once, not for each method.
func (c *comparer) onBoth(call string, written version, class *resolve.Class) [2]string {
	calls := [2]string{call, call}
	other := written.other()
	if class == nil || c.classes[other][class.QualName()] == nil {
		return calls
	}
	instance, ok := trace.Instance(c.modules[written], class)
	if !ok || instance == call || !strings.Contains(call, instance) {
		return calls
	}
	if result := c.run(other, instance); fails(result) {
		if own, ok := trace.Instance(c.modules[other], c.classes[other][class.QualName()]); ok {
			calls[other] = strings.Replace(call, instance, own, 1)
		}
	}
	return calls
}

// receiverOf is the class whose instance a call to f starts with, or nil.
func receiverOf(f *resolve.Func) *resolve.Class {
	if isConstructor(f) {
		return nil
	}
	return f.Class
}

func (c *comparer) report(t *target, at resolve.Loc, text string, shown *trial, also []string) {
	change := report.Change{Tone: report.ToneUnknown, Callable: t.name, Text: text, Place: placeOf(at), Also: also}
	change.Hidden = shown != nil && c.hidden(t.funcs)
	c.add(change, shown)
}

// comparePlainCall reports a difference that no one parameter accounts for.
func (c *comparer) comparePlainCall(t *target) {
	if c.settled[t.name] {
		return
	}
	for v, call := range t.plain {
		if call == "" {
			continue
		}
		tried := c.tryOn(t, c.onBoth(call, version(v), receiverOf(t.funcs[v])))
		before, after := tried.results[older], tried.results[newer]
		switch {
		case tried.verdict == broke && version(v) == older:
			c.report(t, t.funcs[newer].Loc, "A plain call now "+ending(after)+c.where(after)+".", tried, nil)
		case tried.verdict == altered:
			c.report(t, t.funcs[newer].Loc, "In a plain call, "+tried.how+".", tried, nil)
		case tried.verdict == mended && !refusedAtBoundary(before):
			c.report(t, t.funcs[newer].Loc, "A plain call failed in the body, and now "+ending(after)+".", tried, nil)
		case tried.verdict == undecided:
			c.report(t, t.funcs[newer].Loc, undecidedText("A plain call", tried), tried, nil)
		default:
			continue
		}
		return
	}
}

func refusedAtBoundary(r *trace.Result) bool {
	return fails(r) && (r.Func == nil || slices.ContainsFunc(r.Entries, func(e trace.Entry) bool { return !e.Entered }))
}

func undecidedText(subject string, t *trial) string {
	at := older
	if outcome := t.results[older].Outcome; outcome != report.Unknown && (outcome != report.Enters || t.results[newer].Outcome == report.Unknown) {
		at = newer
	}
	return subject + " " + ending(t.results[at.other()]) + " on the " + sideName(at.other()) +
		" side, and cannot be followed on the " + sideName(at) + " one. " + t.results[at].Message
}

// where names the place in a body at which a call failed, as a phrase to append.
func (c *comparer) where(r *trace.Result) string {
	if refusedAtBoundary(r) {
		return ""
	}
	return " in " + quoted(r.Func.QualName()) + lineSuffix(r.Loc)
}

// compareLone reports a function that Python can call on one side only.
func (c *comparer) compareLone(f *resolve.Func, has version) {
	if f.Class != nil && (c.classes[has.other()][f.Class.QualName()] == nil || f.Role == resolve.Getter || f.Role == resolve.Setter) {
		return // The class, or its attribute, is reported.
	}
	change := report.Change{Tone: report.ToneUnknown, Callable: f.QualName()}
	if has == newer {
		change.Place = placeOf(f.Loc)
	}
	t := &target{}
	t.funcs[has] = f
	c.findPlainCall(t, has)
	var shown *trial
	for _, call := range [...]string{t.plain[has], reference(f)} {
		if call == "" {
			continue
		}
		tried := c.try(c.onBoth(call, has, receiverOf(f)), f)
		if tried.verdict == broke || tried.verdict == mended || tried.verdict == altered {
			shown = tried
			break
		}
	}
	switch twin := c.modules[has.other()].Func(f.ID()); {
	case isConstructor(f) && c.settled[f.Class.QualName()]:
		return // The class's own trial shows the call that worked.
	case shown == nil && has == older:
		change.Text = "It is no longer defined here, and no call could show what takes its place."
	case shown == nil && (isDunder(f.Name) || f.Class != nil && len(f.Class.Bases) > 0):
		change.Text = "It is new, and may take the place of what the class inherited."
	case shown == nil:
		return
	case shown.verdict == altered:
		change.Text = "It is " + [2]string{"gone", "new"}[has] + ", so " + shown.how + "."
	case has == newer:
		change.Text = "It is new to Python code."
	case twin != nil && twin.Kind == resolve.Cdef:
		change.Text, change.Place = "It is `cdef` now, so Python code cannot call it.", placeOf(twin.Loc)
	default:
		change.Text = "It is gone."
	}
	c.add(change, shown)
}

// reference names a function without calling it, which needs no arguments and no instance.
func reference(f *resolve.Func) string {
	if isDunder(f.Name) || f.Role == resolve.Deleter {
		return ""
	}
	return f.QualName()
}
