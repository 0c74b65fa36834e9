package rules

import (
	"pyxlens/playground/report"
	"pyxlens/playground/stub"
)

var stubDrift = rule{"stub-drift", report.SeverityWarning, func(r *Result) {
	existing := r.opts.Existing
	if existing == nil {
		return
	}
	for _, d := range stub.Drift(r.m, existing, r.opts.Stub) {
		found := &finding{at: d.Source}
		found.ID, found.Callable = d.Name, d.Name
		found.Title, found.Message = code(existing.Name)+" is out of date for "+code(d.Name), d.Text
		if d.Source.File == nil {
			found.at = d.Stub
		} else {
			found.relate("The existing stub is here.", d.Stub)
		}
		if !r.silenced(r.running.name, d.Stub) {
			r.add(nil, nil, found)
		}
	}
}}
