package rules

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/stub"
)

// maxRepeats is how many notes of one rule about one form stand on their own.
const maxRepeats = 3

// foldNotes keeps notes from crowding a real file. A function gets one note for
// each rule, and a form that recurs gets a few; the rest become their related places.
func (r *Result) foldNotes() {
	type group struct {
		rule, form string
		f          *resolve.Func
	}
	type tally struct {
		last          *finding
		shown, folded int
	}
	tallies := map[group]*tally{}
	kept := r.found[:0]
	for _, f := range r.found {
		if f.form == "" {
			kept = append(kept, f)
			continue
		}
		if own := tallies[group{rule: f.Rule, f: f.f}]; own != nil {
			own.last.fold(f)
			continue
		}
		form := tallies[group{rule: f.Rule, form: f.form}]
		if form == nil {
			form = &tally{}
			tallies[group{rule: f.Rule, form: f.form}] = form
		}
		if form.shown == maxRepeats {
			form.last.fold(f)
			form.folded++
			continue
		}
		form.last = f
		form.shown++
		tallies[group{rule: f.Rule, f: f.f}] = &tally{last: f}
		kept = append(kept, f)
	}
	r.found = kept
	for _, t := range tallies {
		if t.folded > 0 {
			t.last.Message += " The same holds in " + count(t.folded, "more place") + "."
		}
	}
}

func (f *finding) fold(other *finding) {
	if len(f.Related) < maxRelated {
		f.relate(other.Title+".", other.at)
	}
}

// formOf tells apart the parameters that a note about a type could treat differently.
func formOf(p *resolve.Param) string {
	v := flow.Slot(p)
	form := v.Type.Name + " " + hintOf(v)
	if p.AcceptsNone {
		form += " or None"
	}
	if p.Field != nil {
		form += " field"
	}
	if p.Func.Kind != resolve.Def || p.Func.Role == resolve.Setter {
		form += " in C"
	}
	return form
}

// unenforced is the fix that leaves a hint to type checkers alone.
func (r *Result) unenforced(param *resolve.Param, change string) *plan {
	return r.planOf("Quote the annotation of "+code(param.Name), "Cython does not enforce this quoted form, while type checkers read it as before.", func(p *plan) {
		f := param.Func
		if f.Node == nil || f.Declared != nil || param.Reason != resolve.FromAnnotation || len(overrides(f)) > 0 {
			p.cannot(f)
			return
		}
		p.quote(f, &param.Var, nil)
		p.touched[f], p.retyped[&param.Var], p.loose[&param.Var] = true, true, true
		p.changes(change)
	})
}

// declaredHint is what the stub says of a parameter.
func declaredHint(p *resolve.Param) string { return code(p.Name + ": " + stub.Hint(p)) }

// AllClear says why no fix is needed. It is empty if there is an error or a warning.
func (r *Result) AllClear() string {
	if len(r.found) > 0 && r.found[0].Severity != report.SeverityNote {
		return ""
	}
	params, checked := 0, 0
	var converts *flow.Summary
	r.eachParam(func(p *resolve.Param) {
		if params++; flow.Slot(p).Type.Kind != resolve.Object {
			checked++
		}
		for _, s := range r.route.handled[p] {
			if s.Value.Kind == flow.Dict && (converts == nil || converts.Handlings[0].Through == "" && s.Handlings[0].Through != "") {
				converts = s
			}
		}
	})
	switch {
	case params == 0:
		return "Nothing here takes an argument from Python, so there is no boundary to get wrong."
	case converts != nil && converts.Handlings[0].Through != "" && flow.Slot(converts.Param).Type.Kind == resolve.Object:
		return "A dict passed to " + code(converts.Param.Func.QualName()) + " reaches " + handler(&converts.Handlings[0]) +
			". No other value is refused before the code that handles it, and None was not seen to reach a C member."
	case checked == 0:
		return "Cython enforces no parameter's type here, so every argument reaches the body, and None was not seen to reach a C member."
	}
	return "Cython checks or converts " + count(checked, "parameter") + " here, and refuses nothing that a body was seen to handle. None was not seen to reach a C member."
}
