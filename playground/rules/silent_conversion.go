package rules

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/trace"
)

// A C type announces its conversion, so only the hints that look like plain Python are noted.
var silentConversion = rule{"silent-conversion", report.SeverityNote, func(r *Result) {
	rows := map[string]report.ValueRow{}
	r.eachParam(func(p *resolve.Param) {
		v := flow.Slot(p)
		if !typedByHint(v) || r.flagged[v] || v.Type.Kind != resolve.Bint && v.Type.Name != "int" {
			return
		}
		var value, loss string
		switch soleChoice(r.m, v) {
		case "int":
			value, loss = "1.5", "the fraction is lost"
		case "bool":
			value, loss = `"no"`, "any value counts as true or false"
		default:
			return
		}
		form := formOf(p)
		row, known := rows[form]
		if !known {
			row = trace.Try(p, value)
			rows[form] = row
		}
		if row.Tone != report.ToneConverts {
			return
		}
		found := &finding{at: declaredAt(v), form: form, call: callWith(p, value)}
		found.Title = code(value) + " in " + code(p.Name) + " silently " + row.Result
		found.Message = "In " + code(p.Func.QualName()) + ", " + declaration(v) + " is a conversion, not a check: " +
			code(value) + " " + row.Result + " with no error, and " + loss + "."
		found.plans = func() []*plan {
			return []*plan{r.unenforced(p, "Every value of "+code(p.Name)+" now arrives as it was given, unchecked.")}
		}
		r.add(p.Func, v, found)
	})
}}
