package compare

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/stub"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

const (
	alsoShown = 5
	// literalsTried bounds the values that are taken from an edited body.
	literalsTried = 18
)

// trials are those of one parameter or attribute, by verdict, the most telling first.
type trials [verdictCount][]*trial

func (ts *trials) add(t *trial) { ts[t.verdict] = append(ts[t.verdict], t) }

// compareParams hands each parameter that both sides have the values that either side is about.
func (c *comparer) compareParams(t *target) {
	was, is := arguments(t.funcs[older]), arguments(t.funcs[newer])
	wasAt, isAt := positions(was), positions(is)
	literals := editedLiterals(t.funcs)
	// Where the old plain call no longer fits, each side gets a call of its own.
	shared, plain := false, &trial{}
	if t.plain[older] != "" {
		plain = c.tryOn(t, c.onBoth(t.plain[older], older, receiverOf(t.funcs[older])))
		shared = !refusedAtBoundary(plain.results[newer])
	}
	for i, p := range was {
		at, kept := isAt[p.Name]
		if !kept && isRenamed(was, is, wasAt, i) {
			at, kept = i, true
		}
		if kept {
			c.compareParam(t, [2]*resolve.Param{p, is[at]}, shared && p.Name == is[at].Name && at == i, plain, literals)
		}
	}
}

func (c *comparer) compareParam(t *target, pair [2]*resolve.Param, shared bool, plain *trial, literals []string) {
	was, is := pair[older], pair[newer]
	same := boundary.Same(was, is)
	var found trials
	// shutOut is a value that the new boundary refuses, and that only the old body did.
	shutOut := ""
	// A difference that the plain call shows too is not this parameter's doing.
	if same && (plain.verdict == broke || plain.verdict == mended) && !refusedAtBoundary(plain.results[newer]) {
		return
	}
	for _, value := range c.valuesFor([2]*resolve.Var{was.Variable(), is.Variable()}, literals) {
		tried, ok := c.tryValue(t, pair, value, shared)
		if ok && shared && slices.ContainsFunc(tried.results[newer].Entries, func(e trace.Entry) bool { return !e.Bound }) {
			tried, ok = c.tryValue(t, pair, value, false) // It is the shape that no longer fits.
		}
		// The other arguments may be what keeps this one from being judged.
		if !ok || !same && entryOf(tried.results[older], was.Func) == nil && !refuses(tried.results[older], was) {
			tried = boundaryAlone(t.name, pair, value)
		}
		if !same && is.Field != nil {
			tried.compareRows(is.Name, trace.Try(was, value), trace.Try(is, value))
		}
		if before := tried.results[older]; fails(before) && entryOf(before, was.Func) != nil && refuses(tried.results[newer], is) && before.Refusal == nil {
			shutOut = cmp.Or(shutOut, value)
		}
		if tried.verdict == altered && !strings.HasPrefix(tried.how, quoted(is.Name)) && (plain.verdict == altered || c.settled[t.name]) {
			continue
		}
		tried.value = value
		found.add(tried)
	}
	for _, call := range c.examples[is.ID()] {
		tried := c.tryOn(t, [2]string{call, call})
		if tried.value = givenTo(tried, pair); tried.value != "" && shared && (tried.verdict == broke || tried.verdict == mended) {
			found[tried.verdict] = append([]*trial{tried}, found[tried.verdict]...)
		}
	}
	if !c.terse {
		found[broke] = mostTelling(found[broke], was)
	}

	cause := ""
	if !same {
		cause = boundary.Describe(is).Why.Text
	}
	reported := c.reportValues(t, quoted(is.Name), is.Loc, &found, cause)
	for _, p := range pair {
		if p.Type.Assumed != nil && (!same || declared(was) != declared(is)) {
			c.assumed[p.Type.Assumed.Key] = true
		}
	}
	if shutOut != "" && len(found[broke]) == 0 && (was.Type.Kind == resolve.Object || t.stopped != nil) {
		reported = true
		c.report(t, is.Loc, quoted(is.Name)+" is narrower now: it refuses "+quoted(shutOut)+". The old body turned each such sample down too, but may have taken other objects.", nil, nil)
	}
	unseen := was.Type.Kind == resolve.Unknown || is.Type.Kind == resolve.Unknown
	if !reported && (unseen && declared(was) != declared(is) || !unseen && !same && !c.everything && t.stopped != nil) {
		c.report(t, is.Loc, "Cython types "+quoted(is.Name)+" differently now, and no call could show the effect. "+boundary.Describe(is).Why.Text, nil, nil)
	}
}

// mostTelling puts first the values that the old stub invited, and the calls known to have completed.
func mostTelling(broken []*trial, was *resolve.Param) (sorted []*trial) {
	var ranks [4][]*trial
	for _, t := range broken {
		rank := 0
		if stub.Allows(was, t.value) != stub.Yes {
			rank++
		}
		if t.results[older].Outcome != report.Returns {
			rank += 2
		}
		ranks[rank] = append(ranks[rank], t)
	}
	// A value that is neither most likely failed in the old body.
	if sorted = append(append(ranks[0], ranks[1]...), ranks[2]...); len(sorted) == 0 {
		return ranks[3]
	}
	return sorted
}

func refuses(r *trace.Result, p *resolve.Param) bool { return r.Refusal != nil && r.Refusal.Param == p }

func declared(p *resolve.Param) string {
	text := p.Type.Name
	if p.Annotation != nil {
		text += p.Loc.File.Text(p.Annotation.Range())
	}
	return text
}

// valuesFor lists the values that either side's declaration is about, then the literals.
func (c *comparer) valuesFor(vars [2]*resolve.Var, literals []string) (values []string) {
	seen := map[string]bool{}
	for _, value := range slices.Concat(trace.Probes(c.modules[older], vars[older]), trace.Probes(c.modules[newer], vars[newer]), literals) {
		if seen[value] {
			continue
		}
		seen[value] = true
		// One that a side cannot even build says nothing about this declaration.
		if before, after := c.run(older, value), c.run(newer, value); !fails(before) && !fails(after) {
			values = append(values, value)
		}
	}
	return values
}

// editedLiterals lists the constants that only one of two bodies has, and each
// integer's neighbours: an edit's effect most often shows at those.
func editedLiterals(pair [2]*resolve.Func) (values []string) {
	if pair[older].Node == nil || pair[newer].Node == nil {
		return nil
	}
	var all [2][]string
	has := [2]map[string]bool{{}, {}}
	for v, f := range pair {
		syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
			comparison, ok := n.(*syntax.Compare)
			if !ok {
				return true
			}
			whole := f.Loc.File.Text(comparison.Span)
			has[v][whole] = true
			syntax.Inspect(comparison, func(n syntax.Node) bool {
				switch n.(type) {
				case *syntax.Number, *syntax.String:
					all[v] = append(all[v], whole, f.Loc.File.Text(n.Range()))
				}
				return true
			})
			return false
		})
	}
	for v := range pair {
		for i := 0; i < len(all[v]) && len(values) < literalsTried; i += 2 {
			if literal := all[v][i+1]; !has[version(v).other()][all[v][i]] {
				values = append(values, literal)
				if n, err := strconv.ParseInt(literal, 0, 62); err == nil {
					values = append(values, strconv.FormatInt(n+1, 10), strconv.FormatInt(n-1, 10))
				}
			}
		}
	}
	return values
}

// tryValue reports false if no whole call gets as far as the function on both sides.
func (c *comparer) tryValue(t *target, pair [2]*resolve.Param, value string, shared bool) (*trial, bool) {
	var calls [2]string
	for v, p := range pair {
		if t.plain[v] == "" {
			return nil, false
		}
		if plain := c.run(version(v), t.plain[v]); !slices.ContainsFunc(plain.Entries, func(e trace.Entry) bool { return e.Func == p.Func }) {
			return nil, false
		}
		values := map[string]string{}
		maps.Copy(values, t.values[v])
		values[p.Name] = value
		call, ok := trace.CallOf(p.Func, values)
		if !ok {
			return nil, false
		}
		if calls[v] = call; shared {
			calls = c.onBoth(call, older, receiverOf(p.Func))
			break
		}
	}
	return c.tryOn(t, calls), true
}

// boundaryAlone is a trial for a method of a class that Python code cannot build.
func boundaryAlone(name string, pair [2]*resolve.Param, value string) *trial {
	t := &trial{alone: true, verdict: unfollowed}
	rows := [2]report.ValueRow{trace.Try(pair[older], value), trace.Try(pair[newer], value)}
	for v, row := range rows {
		call := report.Call{Call: name + "(..., " + pair[v].Name + "=" + value + ")", Outcome: report.Enters}
		call.Summary = "Passes the boundary. No whole call could be written, so the body was not followed."
		switch row.Tone {
		case report.ToneRefuses:
			call.Outcome, call.Summary = report.Raises, row.Result
			call.Exception, call.Message, _ = strings.Cut(row.Result, ": ")
		case report.ToneUnknown:
			call.Outcome, call.Summary, call.Message = report.Unknown, row.Result, row.Result
		}
		t.results[v] = &trace.Result{Call: call}
	}
	before, after := t.results[older], t.results[newer]
	switch {
	case works(before) && works(after):
		t.compareRows(pair[newer].Name, rows[older], rows[newer])
	case before.Outcome == after.Outcome:
	case works(before) && fails(after):
		t.verdict = broke
	case fails(before) && works(after):
		t.verdict = mended
	default:
		t.verdict = undecided
	}
	return t
}

// givenTo is the source of the argument that a trial's call gives to the parameter, or "".
func givenTo(t *trial, pair [2]*resolve.Param) string {
	file, e := syntax.ParseExpr(t.results[newer].Call.Call)
	call, ok := e.(*syntax.Call)
	if !ok {
		return ""
	}
	position := slices.Index(arguments(pair[newer].Func), pair[newer])
	for i, arg := range call.Args {
		if arg.Name.Text == pair[newer].Name || arg.Name.Text == "" && i == position && pair[newer].Func.Role != resolve.Setter {
			return file.Text(arg.Value.Range())
		}
	}
	return ""
}

// reportValues gives one change for each kind of difference, and reports whether there was any.
func (c *comparer) reportValues(t *target, subject string, at resolve.Loc, found *trials, cause string) (reported bool) {
	for _, v := range [...]verdict{broke, altered, mended, undecided, failsOtherwise} {
		if len(found[v]) == 0 || reported && (v == failsOtherwise || v == undecided && c.settled[t.name]) {
			continue
		}
		shown := found[v][0]
		before, after, value := shown.results[older], shown.results[newer], quoted(shown.value)
		var text string
		switch v {
		case broke:
			text = subject + " no longer takes " + value + "."
			if !refusedAtBoundary(after) {
				text = "With " + value + " for " + subject + ", it now " + ending(after) + c.where(after) + "."
			}
			if before.Outcome == report.Enters {
				text += " That value passed the old boundary; the old body was not followed to its end."
			}
		case altered:
			text = "With " + value + " for " + subject + ", " + shown.how + "."
			if arrival, own := strings.CutPrefix(shown.how, subject); own {
				text = "Given " + value + ", " + subject + arrival + "."
			}
		case mended:
			text = subject + " now takes " + value + "."
		case undecided:
			text = undecidedText("With "+value+" for "+subject+", a call", shown)
		default:
			text = "With " + value + " for " + subject + ", it " + ending(after) + " now, where the old side " + ending(before) + "."
		}
		if cause != "" && !reported && v != undecided {
			text += " " + cause
		}
		var also []string
		for _, other := range found[v][1:] {
			if len(also) < alsoShown && other.value != shown.value && !slices.Contains(also, other.value) {
				also = append(also, other.value)
			}
		}
		c.report(t, at, text, shown, also)
		reported = true
	}
	return reported
}
