package rules

import (
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/stub"
	"pyxlens/playground/syntax"
)

var acceptsMoreThanDeclared = rule{"accepts-more-than-declared", report.SeverityNote, func(r *Result) {
	r.eachParam(func(p *resolve.Param) {
		if flow.Slot(p).Type.Kind != resolve.Object || len(r.route.handled[p]) == 0 {
			return
		}
		s := r.route.handled[p][0]
		if s.Value.Kind != flow.Dict || !s.Completes || len(r.route.onward(&barrier{summary: s, entry: s}, maxRelated)) > 1 {
			return
		}
		for i := len(s.Handlings) - 1; i >= 0; i-- {
			if h := &s.Handlings[i]; h.Target != nil || h.Assumed != "" || i == 0 && p.Annotation != nil {
				r.reportUndeclared(p, h)
				return
			}
		}
	})
}}

func (r *Result) reportUndeclared(p *resolve.Param, h *flow.Handling) {
	v, dict := flow.Slot(p), []flow.Value{{Kind: flow.Dict}}
	found := &finding{at: declaredAt(v), form: hintOf(v) + " "}
	works := "A dict in " + code(p.Name) + " works, because " + code(p.Func.QualName()) + " lets it reach " + handler(h) + ", but "
	var widen func(*plan)
	switch {
	case stub.Allows(p, `{"key": 1}`) == stub.No && v.Annotation != nil:
		found.Title = "A dict works in " + code(p.Name) + ", but the stub does not say so"
		found.Message = works + "the stub says " + declaredHint(p) + ", so a type checker refuses that call. That is right if dicts are only tolerated."
		widen = func(fix *plan) {
			fix.widen(v, dict)
			fix.touched[p.Func] = true
			fix.ChangesBehaviour = fix.ChangesBehaviour || r.opts.Intent != report.IntentPublic
		}
		found.plans = func() []*plan {
			return []*plan{r.planOf("Add `dict[str, object]` to the hint of "+code(p.Name), "This makes the dict part of the public interface.", widen)}
		}
	case h.Target != nil && omitsDict(p, h.Target):
		found.Title = "A dict works in " + code(p.Name) + ", but the docstring does not say so"
		found.Message = works + "the docstring describes the parameter without it."
	default:
		return
	}
	if h.Assumed != "" {
		found.Assumes = []string{h.Assumed}
	}
	found.call = func() (string, bool) { return callWith(p, r.sample(dict[0], h.Target))() }
	if r.add(p.Func, v, found) && widen != nil && r.opts.Intent == report.IntentPublic {
		r.widenings = append(r.widenings, step{p.Func, widen})
	}
}

// omitsDict reports whether the docstring describes the parameter by its class, and never mentions a dict.
func omitsDict(p *resolve.Param, class *resolve.Class) bool {
	f := p.Func
	var doc *syntax.String
	if f.Node != nil {
		doc = syntax.Docstring(f.Node.Body)
	}
	if doc == nil && f.Name == "__init__" && f.Class != nil && f.Class.Node != nil {
		doc = syntax.Docstring(f.Class.Node.Body)
	}
	if doc == nil {
		return false
	}
	text := strings.ToLower(doc.Value())
	return strings.Contains(text, strings.ToLower(p.Name)) && strings.Contains(doc.Value(), class.Name) &&
		!strings.Contains(text, "dict") && !strings.Contains(text, "mapping")
}
