package rules

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/trace"
)

// A difference is one value that another release treats differently.
type difference struct {
	value       string
	other       release.Release
	here, there report.ValueRow
}

var differsBetweenReleases = rule{"differs-between-releases", report.SeverityNote, func(r *Result) {
	differences := map[string]*difference{}
	r.eachParam(func(p *resolve.Param) {
		if p.Field != nil || r.flagged[&p.Var] || !typedByHint(&p.Var) && p.Reason != resolve.ReleaseIgnores {
			return
		}
		form := formOf(p)
		d, known := differences[form]
		if !known {
			d = r.differenceIn(p)
			differences[form] = d
		}
		if d != nil {
			r.reportDifference(p, form, d)
		}
	})
}}

// differenceIn compares with the newer releases first, since an upgrade is the
// likelier move. Nearly every annotation differs on 0.29, so that counts only
// when it is the one chosen.
func (r *Result) differenceIn(p *resolve.Param) *difference {
	var others []release.Release
	for other := r.m.Release + 1; other <= release.Newest; other++ {
		others = append(others, other)
	}
	for other := r.m.Release; other > 0 && (other - 1).Has(release.Current); other-- {
		others = append(others, other-1)
	}
	for _, other := range others {
		f := r.m.Under(other).Func(p.Func.ID())
		if f == nil || f.Param(p.Name) == nil || boundary.Same(p, f.Param(p.Name)) {
			continue
		}
		q := f.Param(p.Name)
		for _, value := range append(trace.Probes(r.m, &p.Var), trace.Probes(f.Module, &q.Var)...) {
			here, there := trace.Try(p, value), trace.Try(q, value)
			if here.Tone != there.Tone && here.Tone != report.ToneUnknown && there.Tone != report.ToneUnknown {
				return &difference{value, other, here, there}
			}
		}
	}
	return nil
}

func fate(row report.ValueRow) string {
	if row.Tone == report.ToneRefuses {
		return "is refused"
	}
	return row.Result
}

func (r *Result) reportDifference(param *resolve.Param, form string, d *difference) {
	found := &finding{at: declaredAt(&param.Var), form: form, call: callWith(param, d.value)}
	found.Title = declaration(&param.Var) + " behaves differently on Cython " + d.other.String()
	found.Message = "In " + code(param.Func.QualName()) + ", " + code(d.value) + " for " + code(param.Name) + " " + fate(d.here) +
		" on Cython " + r.m.Release.String() + ", but " + fate(d.there) + " on " + d.other.String() + "."
	if typedByHint(&param.Var) && param.Func.Declared == nil && cStyleParam(param, param.Type) != "" {
		found.plans = func() []*plan {
			return []*plan{r.planOf("Declare "+code(param.Name)+" in C style", "Every release enforces a C-style declaration alike.", func(p *plan) {
				p.declareParam(param, param.Type, param.AcceptsNone)
				p.touched[param.Func] = true
				p.changes("Cython " + d.other.String() + " then behaves as " + r.m.Release.String() + " does.")
			})}
		}
	}
	r.add(param.Func, &param.Var, found)
}
