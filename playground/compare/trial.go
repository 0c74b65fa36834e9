package compare

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/trace"
)

// A verdict is how one call's two outcomes relate.
type verdict uint8

const (
	// alike ends the same way on both sides.
	alike verdict = iota
	// unfollowed is alike as far as it could be followed.
	unfollowed
	// undecided differs, and what the call does on one side is not known.
	undecided
	broke
	mended
	// altered works on both sides, with a value that differs.
	altered
	failsOtherwise
	verdictCount
)

func (v verdict) tone() report.Tone {
	switch v {
	case broke:
		return report.ToneRefuses
	case mended:
		return report.TonePasses
	case altered:
		return report.ToneConverts
	case failsOtherwise:
		return report.ToneChecks
	}
	return report.ToneUnknown
}

// A trial is one call, followed on both sides.
type trial struct {
	results [2]*trace.Result
	verdict verdict
	// how says what an altered call does differently, as a clause.
	how string
	// arrivals say, for each side, how the argument that differs arrives.
	arrivals [2]string
	// value is the argument that the call is about, if any.
	value string
	// alone marks results that come from the boundary alone, for want of a whole call.
	alone bool
}

// run follows a call on one side, without its steps.
func (c *comparer) run(v version, call string) *trace.Result {
	result, known := c.followed[v][call]
	if !known {
		result = new(trace.Run(c.modules[v], call, trace.Options{Helpers: c.opts.Helpers, Whole: true, Quiet: true}))
		c.followed[v][call] = result
	}
	return result
}

// try follows each side's spelling of a call to target, which is nil for a mere reference.
func (c *comparer) try(calls [2]string, target *resolve.Func) *trial {
	t := &trial{results: [2]*trace.Result{c.run(older, calls[older]), c.run(newer, calls[newer])}}
	before, after := t.results[older], t.results[newer]
	switch {
	case after.Outcome == report.Unknown && (before.Outcome == report.Unknown || fails(before)):
		t.verdict = unfollowed
	case before.Outcome == report.Unknown || after.Outcome == report.Unknown:
		t.verdict = undecided
	case fails(before) && fails(after):
		if before.Outcome == report.Raises && after.Outcome == report.Crashes {
			t.verdict, t.how = altered, "the call crashes, where it raised `"+before.Exception+"`"
		} else if before.Outcome != after.Outcome || before.Exception != after.Exception {
			t.verdict = failsOtherwise
		}
	case fails(after):
		t.verdict = ifOutlasted(before, after, c.modules[newer], target, broke)
	case fails(before):
		// Whatever becomes of a call that failed, no caller is worse off.
		if t.verdict = ifOutlasted(after, before, c.modules[older], target, mended); t.verdict == undecided {
			t.verdict = unfollowed
		}
	default:
		if before.Outcome == report.Enters || after.Outcome == report.Enters {
			t.verdict = unfollowed
		}
		t.findAlteration(target)
	}
	return t
}

func fails(r *trace.Result) bool {
	return r.Outcome == report.Raises || r.Outcome == report.Crashes || r.Outcome == report.DoesNotCompile
}

func works(r *trace.Result) bool { return r.Outcome == report.Returns || r.Outcome == report.Enters }

// ifOutlasted gives the verdict if a call got past the point at which its twin
// failed. One that was merely dropped sooner might have failed as well.
func ifOutlasted(call, failed *trace.Result, failedIn *resolve.Module, target *resolve.Func, v verdict) verdict {
	switch {
	case call.Outcome == report.Returns || failed.Outcome == report.DoesNotCompile:
		return v
	case target == nil || entryOf(call, target) == nil:
		return undecided
	case failed.Func == nil, failed.Refusal != nil && failed.Refusal.AtBoundary,
		slices.ContainsFunc(failed.Entries, func(e trace.Entry) bool { return !e.Entered }):
		return v
	case call.Func == nil || call.Loc.File == nil, failed.Refusal == nil && failed.Loc.File != nil && failed.Loc.Text() == call.Loc.Text():
		return undecided
	}
	// Had the twin come as far as the line that could not be followed, it would have stopped there too.
	file := call.Loc.File
	line := strings.TrimSpace(file.Text(file.LineSpan(file.Line(call.Loc.Span.Start))))
	twin := failedIn.Func(call.Func.ID())
	if twin == nil || twin.Node == nil || strings.Contains(twin.Loc.File.Text(twin.Node.Span), line) {
		return v
	}
	return undecided
}

// entryOf finds where a call went into the target, or into its counterpart on the other side.
func entryOf(r *trace.Result, target *resolve.Func) *trace.Entry {
	for i := len(r.Entries) - 1; i >= 0; i-- {
		if e := &r.Entries[i]; e.Entered && (e.Func.Name == target.Name || isConstructor(e.Func) && isConstructor(target)) {
			return e
		}
	}
	return nil
}

// findAlteration looks for a difference in what arrives or comes back, between two calls that work.
func (t *trial) findAlteration(target *resolve.Func) {
	before, after := t.results[older], t.results[newer]
	if target != nil {
		if was, is := entryOf(before, target), entryOf(after, target); was != nil && is != nil {
			arrived := make(map[string]string, len(was.Arguments))
			for _, a := range was.Arguments {
				arrived[a.Param.Name] = a.Arrives
			}
			for _, a := range is.Arguments {
				if t.compareArrivals(a.Param.Name, arrived[a.Param.Name], a.Arrives); t.verdict == altered {
					return
				}
			}
		}
	}
	was, is := before.Repr, after.Repr
	if before.Value != "" && after.Value != "" && before.Value != after.Value {
		was, is = quoted(before.Value), quoted(after.Value)
	}
	if differ(was, is) && (target == nil || !isConstructor(target)) {
		t.verdict, t.how = altered, "the result is "+is+", where it was "+was
	}
}

func (t *trial) compareArrivals(name, was, is string) {
	if lead := quoted(name) + " arrives as "; differ(was, is) {
		t.verdict, t.how = altered, lead+is+", where it was "+was
		t.arrivals = [2]string{" " + lead + was + ".", " " + lead + is + "."}
	}
}

// compareRows is compareArrivals for a value that is stored, which no call's entry shows.
func (t *trial) compareRows(name string, was, is report.ValueRow) {
	arrival := func(row report.ValueRow) string {
		switch row.Tone {
		case report.TonePasses:
			return quoted(row.Value)
		case report.ToneConverts:
			return quoted(strings.Trim(strings.TrimPrefix(row.Result, "becomes "), "`"))
		}
		return ""
	}
	if t.verdict <= unfollowed && works(t.results[older]) && works(t.results[newer]) {
		t.compareArrivals(name, arrival(was), arrival(is))
	}
}

// differ compares two values as the tracer shows them. A value that it knows
// only in part, such as "an int", may equal any other.
func differ(a, b string) bool {
	return a != b && strings.Contains(a, "`") && strings.Contains(b, "`")
}

func isConstructor(f *resolve.Func) bool {
	return f.Class != nil && (f.Name == "__init__" || f.Name == "__cinit__" || f.Name == "__new__")
}

// quoted marks code in a report's sentence.
func quoted(code string) string {
	const longest = 80
	code = strings.Join(strings.Fields(strings.ReplaceAll(code, "`", "'")), " ")
	if len(code) > longest {
		code = strings.ToValidUTF8(code[:longest], "") + "…"
	}
	return "`" + code + "`"
}

// ending says how a call ends, as a predicate.
func ending(r *trace.Result) string {
	switch r.Outcome {
	case report.Raises:
		return "raises " + quoted(r.Exception)
	case report.Crashes:
		return "crashes"
	case report.Returns:
		return "returns"
	case report.Enters:
		return "passes the boundary"
	}
	return "has an unknown outcome"
}
