package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

// A shape is one way of passing arguments that a side's signature allows and
// the other's may not.
type shape struct {
	// positional is how many parameters it passes by position; keyword is one more that it names.
	positional int
	keyword    *resolve.Param
	// extra is an argument that only *args or **kwargs takes.
	extra string
	// text says what changed, for a call that only this side takes.
	text string
}

// compareShapes finds parameters that were removed, added, renamed or moved.
func (c *comparer) compareShapes(t *target) {
	if f := t.funcs[newer]; f.Role >= resolve.Getter || f.Special && !isConstructor(f) && f.Name != "__call__" {
		return
	}
	for v := range t.funcs {
		written := version(v)
		var seen []string
		for _, s := range shapesOf(t.funcs, written) {
			tried := c.tryShape(t, s, written)
			ok := tried != nil
			if !ok {
				tried = &trial{}
			}
			other := tried.results[written.other()]
			if ok && written == older && tried.verdict != broke && binds(tried.results[older], t.funcs[older]) && cannotBind(other, t.funcs[newer]) {
				// Binding goes by the shape alone, so the values that do work are refused too.
				tried.verdict = broke
				s.text += " Every call of this shape is refused now, whatever its values; the ones here are only samples."
			}
			switch {
			case ok && tried.verdict == altered && written == older && s.positional > 0:
				c.report(t, t.funcs[newer].Loc, s.text+" Passed by position, "+tried.how+".", tried, nil)
			case ok && tried.verdict == [2]verdict{broke, mended}[written] && refusedAtBoundary(other):
				// One fault, such as a new required parameter, turns every shape down alike.
				if !slices.Contains(seen, other.Message) && (written == older || !c.settled[t.name]) {
					c.report(t, t.funcs[newer].Loc, s.text, tried, nil)
				}
				seen = append(seen, other.Message)
			case written == older && !c.settled[t.name] && !sameSignature(t.funcs) && (!ok || !works(tried.results[older]) || !works(other)):
				c.report(t, t.funcs[newer].Loc, s.text+" No call that works could be written to show the effect.", nil, nil)
			}
		}
	}
}

func binds(r *trace.Result, f *resolve.Func) bool {
	return slices.ContainsFunc(r.Entries, func(e trace.Entry) bool { return e.Func == f && e.Bound })
}

func cannotBind(r *trace.Result, f *resolve.Func) bool {
	return fails(r) && slices.ContainsFunc(r.Entries, func(e trace.Entry) bool { return e.Func == f && !e.Bound })
}

func sameSignature(pair [2]*resolve.Func) bool {
	return slices.EqualFunc(pair[older].Params, pair[newer].Params, func(a, b *resolve.Param) bool {
		return a.Name == b.Name && a.Kind == b.Kind && a.Optional == b.Optional
	})
}

// shapesOf lists the shapes worth trying. Those of the older side may have
// broken, and those of the newer may have started to work.
func shapesOf(pair [2]*resolve.Func, written version) (shapes []shape) {
	own, other := arguments(pair[written]), arguments(pair[written.other()])
	say := func(ifOlder, ifNewer string) string { return [2]string{ifOlder, ifNewer}[written] }
	ownAt, otherAt := positions(own), positions(other)

	var required []string
	for i, p := range other {
		at, kept := ownAt[p.Name]
		if !kept && isRenamed(other, own, otherAt, i) {
			at, kept = i, true
		}
		if !p.Optional && (!kept || own[at].Optional) {
			required = append(required, quoted(p.Name))
		}
	}
	if names := strings.Join(required, ", "); names != "" {
		shapes = append(shapes, shape{text: say("It now requires "+names+".", "It no longer requires "+names+".")})
	}

	moved := false
	for i, p := range own {
		name := quoted(p.Name)
		at, kept := otherAt[p.Name]
		renamed := !kept && isRenamed(own, other, ownAt, i)
		if p.Kind != resolve.PositionalOnly {
			keyword := shape{keyword: p}
			switch {
			case renamed:
				keyword.text = say(name+" is renamed to "+quoted(other[i].Name)+".", "")
			case !kept:
				keyword.text = say("It no longer has the parameter "+name+".", "It has a new parameter, "+name+".")
			case other[at].Kind == resolve.PositionalOnly || len(own) == 1 &&
				pair[older].Directives.AlwaysAllowKeywords != pair[newer].Directives.AlwaysAllowKeywords:
				keyword.text = name + say(" can no longer be passed by keyword.", " can now be passed by keyword.")
			}
			if keyword.text != "" {
				shapes = append(shapes, keyword)
			}
		}
		if p.Kind == resolve.KeywordOnly || moved {
			continue
		}
		position := shape{positional: i + 1}
		switch {
		case renamed && other[i].Kind == resolve.KeywordOnly, kept && other[at].Kind == resolve.KeywordOnly:
			position.text = name + say(" can no longer be passed by position.", " can now be passed by position.")
		case kept && at != i:
			position.positional = max(i, min(at, countPositional(own)-1)) + 1
			position.text = say(name+" moved from position "+strconv.Itoa(i+1)+" to "+strconv.Itoa(at+1)+".", "")
		case !kept && !renamed && (p.Kind == resolve.PositionalOnly || hasKind(pair[written.other()], resolve.StarStarArgs)):
			position.text = say("It no longer has the parameter "+name+".", "It has a new parameter, "+name+".")
		}
		if position.text != "" {
			shapes, moved = append(shapes, position), true
		}
	}

	if hasKind(pair[written], resolve.StarArgs) && !hasKind(pair[written.other()], resolve.StarArgs) {
		extra := strings.Repeat("None, ", max(0, len(other)-len(own))) + "None"
		text := "It " + say("no longer", "now") + " takes further positional arguments."
		shapes = append(shapes, shape{positional: countPositional(own), extra: extra, text: text})
	}
	if hasKind(pair[written], resolve.StarStarArgs) && !hasKind(pair[written.other()], resolve.StarStarArgs) {
		shapes = append(shapes, shape{extra: "any_other=None", text: "It " + say("no longer", "now") + " takes further keywords."})
	}
	return shapes
}

func positions(params []*resolve.Param) map[string]int {
	at := make(map[string]int, len(params))
	for i, p := range params {
		at[p.Name] = i
	}
	return at
}

// isRenamed reports whether own[i], whose name the other side lacks, has a newly named parameter in its place.
func isRenamed(own, other []*resolve.Param, ownAt map[string]int, i int) bool {
	if i >= len(other) || own[i].Kind == resolve.KeywordOnly && len(own) != len(other) {
		return false
	}
	_, known := ownAt[other[i].Name]
	return !known
}

func countPositional(params []*resolve.Param) int {
	if at := slices.IndexFunc(params, func(p *resolve.Param) bool { return p.Kind == resolve.KeywordOnly }); at >= 0 {
		return at
	}
	return len(params)
}

func hasKind(f *resolve.Func, kind resolve.ParamKind) bool {
	return slices.ContainsFunc(f.Params, func(p *resolve.Param) bool { return p.Kind == kind })
}

// A filling says which values a shape is tried with.
type filling uint8

const (
	// distinctValues show a swap.
	distinctValues filling = iota
	// safeValues are the likeliest to get through the body.
	safeValues
	// noValues are all None, which at least binds.
	noValues
)

// tryShape writes a call of that shape, or returns nil if there is nothing to call it on.
func (c *comparer) tryShape(t *target, s shape, written version) (tried *trial) {
	f := t.funcs[written]
	callee := calleeOf(f)
	if callee == "" {
		return nil
	}
	for _, fill := range [...]filling{distinctValues, safeValues, noValues} {
		if fill == distinctValues && s.positional == 0 {
			continue
		}
		if tried != nil && (works(tried.results[written]) || fill == noValues && binds(tried.results[written], f)) {
			break
		}
		tried = c.tryOn(t, c.onBoth(callee+"("+c.argumentsFor(t, s, written, fill)+")", written, receiverOf(f)))
	}
	return tried
}

func (c *comparer) argumentsFor(t *target, s shape, v version, fill filling) string {
	var args []string
	used := map[string]bool{}
	byPosition := true
	for i, p := range arguments(t.funcs[v]) {
		if _, needed := t.values[v][p.Name]; i >= s.positional && p != s.keyword && p.Optional && !needed {
			byPosition = false
			continue
		}
		value := "None"
		if fill != noValues {
			value = c.sampleFor(t, v, p, fill == distinctValues, used)
		}
		if byPosition = byPosition && p != s.keyword && p.Kind != resolve.KeywordOnly; !byPosition {
			value = p.Name + "=" + value
		}
		args = append(args, value)
	}
	switch {
	case strings.Contains(s.extra, "="):
		args = append(args, s.extra)
	case s.extra != "":
		args = slices.Insert(args, s.positional, s.extra)
	}
	return strings.Join(args, ", ")
}

// calleeOf is what stands before the arguments in a call to f, or "" if no instance can be built for it.
func calleeOf(f *resolve.Func) string {
	values := map[string]string{}
	for _, p := range arguments(f) {
		values[p.Name] = "None"
	}
	call, written := trace.CallOf(f, values)
	file, e := syntax.ParseExpr(call)
	if whole, ok := e.(*syntax.Call); ok && written {
		return file.Text(whole.Func.Range())
	}
	return ""
}

func (c *comparer) sampleFor(t *target, v version, p *resolve.Param, distinct bool, used map[string]bool) string {
	sample, known := t.values[v][p.Name]
	if !known {
		sample, _ = trace.SampleFor(c.modules[v], p.Variable())
		if _, literal := p.Default.(*syntax.Const); literal && (!distinct || sample == "") {
			sample = p.Loc.File.Text(p.Default.Range())
		}
	}
	if distinct && used[sample] {
		number := strconv.Itoa(len(used) + 2)
		for _, other := range append([]string{number, number + ".5", `"` + p.Name + `"`}, trace.Probes(c.modules[v], p.Variable())...) {
			if !used[other] && trace.Try(p, other).Tone == report.TonePasses {
				sample = other
				break
			}
		}
	}
	used[sample] = true
	return cmp.Or(sample, "None")
}
