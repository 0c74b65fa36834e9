package rules

import (
	"maps"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

// sample writes a value for a call, where target is the class that it stands in for.
func (r *Result) sample(v flow.Value, target *resolve.Class) string {
	switch {
	case v.Class != nil:
		if text, ok := trace.Instance(r.m, v.Class); ok {
			return text
		}
		return v.Class.Name + ".__new__(" + v.Class.Name + ")"
	case v.Kind == flow.Dict && target != nil:
		return trace.OptionsDict(r.m, target)
	}
	return v.Kind.Sample()
}

// maxTries bounds the calls that are tried for one example.
const maxTries = 12

// show looks for a call of f with those arguments whose result shows a finding.
// If the plainest takes another branch, the other parameters are varied one at a
// time. Failing that, it gives the plainest, which is nil if none can be written.
func (r *Result) show(f *resolve.Func, values map[string]string, shows func(*trace.Result) bool) (example *trace.Result, shown bool) {
	text, ok := trace.CallOf(f, values)
	if !ok || f.Dormant {
		return nil, false
	}
	example = r.try(r.m, text)
	if shown = shows(example); shown || !decided(example) || f.Node == nil {
		return example, shown
	}
	tries := 0
	for _, steer := range steers(f) {
		for _, p := range f.Params {
			if _, fixed := values[p.Name]; fixed || p.Self || p.Kind >= resolve.StarArgs || syntax.IsNone(p.Default) && p.Type.Kind != resolve.Object {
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

// steers are values that tend to take another branch: the literals that the
// body compares with, after the two truths.
func steers(f *resolve.Func) []string {
	values := []string{"True", "False"}
	syntax.InspectBody(f.Node.Body, func(n syntax.Node) bool {
		if compare, ok := n.(*syntax.Compare); ok {
			switch literal := compare.Rest[0].Y.(type) {
			case *syntax.Number, *syntax.String:
				values = append(values, locOf(f, literal).Text())
			}
		}
		return true
	})
	return append(values, "99", "None")
}

// exhibit gives a finding its example: a call that shows it, or one that could
// not be followed that far. An error that has no such call is only a warning.
func (f *finding) exhibit(example *trace.Result, shown bool) {
	if shown || example != nil && !decided(example) {
		f.Example = &example.Call
	} else {
		f.Severity = report.SeverityWarning
	}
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
