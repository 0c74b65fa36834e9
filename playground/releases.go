package playground

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/spread"
)

// twins is one function as each release sees it; nil where a release refuses the file.
type twins [release.Count]*resolve.Func

func twinsOf(f *resolve.Func) (t twins) {
	for i, r := range release.All() {
		if other := f.Module.Under(r); len(other.Errors) == 0 {
			if twin := other.Func(f.ID()); twin != nil && len(twin.Params) == len(f.Params) {
				t[i] = twin
			}
		}
	}
	return t
}

// paramSpread is nil unless the releases that compile the file treat the parameter differently.
func (t *twins) paramSpread(p *resolve.Param, index int) *report.Spread {
	same, sameNone := true, true
	for _, twin := range t {
		if twin != nil {
			other := twin.Params[index]
			same = same && boundary.Same(p, other)
			sameNone = sameNone && (other.AcceptsNone == p.AcceptsNone || other.Type == resolve.AnyObject || p.Type == resolve.AnyObject)
		}
	}
	if same {
		return nil
	}
	return verdictSpread(p.Func.Module, func(r release.Release) (report.Verdict, bool) {
		if t[r] == nil {
			return report.Verdict{}, false
		}
		other := t[r].Params[index]
		verdict := boundary.Describe(other)
		if !sameNone && other.AcceptsNone && verdict.Tone == report.ToneChecks {
			verdict.Label = "lets None in"
		}
		return verdict, true
	})
}

func (t *twins) returnSpread(f *resolve.Func) *report.Spread {
	return varSpread(f.Module, &f.Returns, func(other *resolve.Module) *resolve.Var {
		if twin := t[other.Release]; twin != nil {
			return &twin.Returns
		}
		return nil
	})
}

func attrSpread(m *resolve.Module, attr *resolve.Var) *report.Spread {
	return varSpread(m, attr, func(other *resolve.Module) *resolve.Var { return attrTwin(other, attr) })
}

func attrTwin(other *resolve.Module, attr *resolve.Var) *resolve.Var {
	if class := other.Lookup(attr.Owner.Name); class != nil && class.Class != nil && len(other.Errors) == 0 {
		return class.Class.Attr(attr.Name)
	}
	return nil
}

func varSpread(m *resolve.Module, v *resolve.Var, twinIn func(*resolve.Module) *resolve.Var) *report.Spread {
	same := true
	for _, r := range release.All() {
		if twin := twinIn(m.Under(r)); twin != nil {
			same = same && boundary.SameVar(m, v, m.Under(r), twin)
		}
	}
	if same {
		return nil
	}
	return verdictSpread(m, func(r release.Release) (report.Verdict, bool) {
		twin := twinIn(m.Under(r))
		if twin == nil {
			return report.Verdict{}, false
		}
		return boundary.DescribeVar(m.Under(r), twin), true
	})
}

func verdictSpread(m *resolve.Module, describe func(release.Release) (report.Verdict, bool)) *report.Spread {
	return spread.Of(func(r release.Release) report.Cell {
		verdict, ok := describe(r)
		if !ok {
			return absentCell(m.Under(r))
		}
		if verdict.Tone == report.ToneUnknown {
			return report.Cell{Tone: report.ToneUnknown, Label: "unknown", Detail: verdict.Why.Text}
		}
		detail := "Accepts " + verdict.Accepts + "."
		if verdict.Converts != "" {
			detail += " Converts " + verdict.Converts + "."
		}
		return report.Cell{Tone: verdict.Tone, Label: verdict.Label, Detail: detail}
	})
}

// absentCell is for a release that has no such parameter or attribute.
func absentCell(m *resolve.Module) report.Cell {
	if len(m.Errors) > 0 {
		return spread.NotCompiled(m.Errors[0].Message)
	}
	return report.Cell{Tone: report.ToneUnknown, Label: "unknown"}
}
