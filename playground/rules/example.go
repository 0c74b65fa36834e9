package rules

import (
	"maps"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/trace"
)

// sample writes a value for a call, where target is the class that it stands in for.
func (r *Result) sample(v flow.Value, target *resolve.Class) string {
	switch {
	case v.Class != nil:
		if text, ok := trace.Instance(r.m, v.Class); ok {
			return text
		}
		return v.Class.Name + "(...)"
	case v.Kind == flow.Dict && target != nil:
		return trace.OptionsDict(r.m, target)
	}
	return v.Kind.Sample()
}

// maxTries bounds the calls that are tried for one example.
const maxTries = 12

// steers are values for the other parameters that tend to take another branch.
var steers = [...]string{"True", "False", "2", "None"}

// show looks for a call of f with those arguments whose result shows a finding.
// If the plainest does not, because it takes another branch, the other
// parameters are varied one at a time. Failing that, it gives the plainest.
func (r *Result) show(f *resolve.Func, values map[string]string, shows func(*trace.Result) bool) (example *trace.Result, shown bool) {
	text, ok := trace.CallOf(f, values)
	if !ok || f.Dormant {
		return sketch(f, values), false
	}
	example = r.try(r.m, text)
	if shown = shows(example); shown || example.Outcome != report.Returns && example.Outcome != report.Raises {
		return example, shown
	}
	tries := 0
	for _, steer := range steers {
		for _, p := range f.Params {
			if _, fixed := values[p.Name]; fixed || p.Self || p.Kind >= resolve.StarArgs || flow.IsNone(p.Default) && p.Type.Kind != resolve.Object {
				continue
			}
			if tries++; tries > maxTries {
				return example, false
			}
			varied := map[string]string{p.Name: steer}
			maps.Copy(varied, values)
			if text, ok := trace.CallOf(f, varied); ok {
				if other := r.try(r.m, text); shows(other) {
					return other, true
				}
			}
		}
	}
	return example, false
}

// endsAt is a test for show: the call ends in that way, on the line of a place.
func endsAt(outcome report.Outcome, at resolve.Loc) func(*trace.Result) bool {
	return func(result *trace.Result) bool {
		return result.Outcome == outcome && result.Loc.File == at.File && result.Line == at.Place().Line
	}
}

// decided reports whether a call was followed to its end.
func decided(result *trace.Result) bool {
	return result.Outcome == report.Returns || result.Outcome == report.Raises || result.Outcome == report.Crashes
}

// sketch is a call in which the other arguments stand as their names.
func sketch(f *resolve.Func, values map[string]string) *trace.Result {
	var args []string
	for _, p := range f.Params {
		switch value := values[p.Name]; {
		case p.Self || p.Kind >= resolve.StarArgs || p.Optional && value == "":
		case p.Kind == resolve.KeywordOnly || p.Optional && p.Kind == resolve.Ordinary:
			args = append(args, p.Name+"="+firstOf(value, p.Name))
		default:
			args = append(args, firstOf(value, p.Name))
		}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(f.QualName(), ".__init__"), ".__cinit__")
	const reason = "No values were found for the other arguments that lead there, so this call was not followed."
	return &trace.Result{Call: report.Call{
		Call: name + "(" + strings.Join(args, ", ") + ")", Outcome: report.Unknown, Message: reason, Summary: reason,
	}}
}

func firstOf(preferred, fallback string) string {
	if preferred != "" {
		return preferred
	}
	return fallback
}

func callWith(p *resolve.Param, value string) func() (string, bool) {
	return func() (string, bool) {
		if p.Func.Dormant {
			return "", false
		}
		return trace.CallWith(p, value)
	}
}
