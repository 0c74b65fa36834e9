package rules

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

var noneCrash = rule{"none-crash", report.SeverityWarning, func(r *Result) {
	r.eachParam(func(p *resolve.Param) {
		if p.AcceptsNone && flow.Slot(p).Type.IsPython() {
			if crash := r.flow.Follow(p, flow.Value{Kind: flow.None}).Crash; crash != nil {
				r.reportCrash(p, crash)
			}
		}
	})
}}

func (r *Result) reportCrash(p *resolve.Param, crash *flow.Crash) {
	v, member := flow.Slot(p), code(crash.Loc.Text())
	found := &finding{at: declaredAt(v), plans: func() []*plan { return r.noneCrashPlans(p, crash) }}
	found.Title = "None in " + code(p.Name) + " crashes at " + member
	entrance := declaration(v) + " lets None in"
	if v.Type.Kind == resolve.Object {
		entrance = code(p.Name) + " lets None in"
	}

	values, byDefault := map[string]string{p.Name: "None"}, syntax.IsNone(v.Default)
	if byDefault {
		values, entrance = nil, code(p.Name)+" defaults to None"
	}
	plainest, _ := trace.CallOf(p.Func, values)
	switch example, shown := r.show(p.Func, values, endsAt(report.Crashes, crash.Loc)); {
	case example == nil:
	case shown || crash.Sure && !decided(example) && flow.Wrapping(p.Func) == flow.Transparent:
		if found.Example = &example.Call; byDefault && (crash.Sure || example.Call.Call == plainest) {
			found.Severity, found.Title = report.SeverityError, "The default of "+code(p.Name)+" crashes at "+member
		}
	case crash.Sure && example.Outcome == report.Returns:
		return
	}

	reaches := " reaches "
	if !crash.Sure {
		reaches = " can reach "
	}
	found.Message = "In " + code(p.Func.QualName()) + ", " + entrance + ", which" + reaches + member +
		" unguarded. Cython does not check C attributes and methods for None, so the call segfaults or reads garbage."
	found.relate("None is read through here.", crash.Loc)
	r.add(p.Func, v, found)
}

func (r *Result) noneCrashPlans(param *resolve.Param, crash *flow.Crash) (plans []*plan) {
	f, name := param.Func, code(param.Name)
	refuse := func(p *plan) {
		p.touched[f], p.retyped[&param.Var], p.stubChanges = true, true, true
		if crash.Sure {
			p.changes("None in " + name + " now raises TypeError.")
		} else {
			p.changes("None in " + name + " now raises TypeError, even in calls that never reach " + code(crash.Loc.Text()) + ".")
		}
	}
	if f.Node != nil && takesNotNone(f) && !syntax.IsNone(param.Default) && param.Node.None == syntax.NoClause && param.Reason != resolve.FromAnnotation {
		plans = append(plans, r.planOf("Declare "+name+" `not None`", "Cython then refuses None at the boundary.", func(p *plan) {
			p.insert(f.Loc.File, param.Node.Declarator.End, " not None")
			refuse(p)
		}))
	}
	if f.Node != nil {
		plans = append(plans, r.planOf("Raise TypeError when "+name+" is None", "The caller gets an exception that names the argument.", func(p *plan) {
			p.prepend(f, clause{param.Name + " is None", `raise TypeError("` + param.Name + ` must not be None")`})
			if refuse(p); trace.Swallows(f) || p.hides(f, "TypeError") {
				p.cannot(f)
			}
		}))
	}
	if at := crash.Func; at.Module == r.m && startsLine(at.Loc.File, at.Node.Header.Start) && !ignoresDirective(at) && !trace.Swallows(at) {
		checked := r.planOf("Turn `nonecheck` on for "+code(at.QualName()), "Only the calls that would have crashed are affected, at the cost of a test at each C access.", func(p *plan) {
			p.addAbove(at.Loc.File, at.Node.Header.Start, "@"+p.cython(at)+".nonecheck(True)")
			p.touched[at] = true
			p.changes("Reading through None now raises AttributeError.")
		})
		if !crash.Sure && syntax.IsNone(param.Default) {
			// None is evidently a valid argument on the other paths.
			return append([]*plan{checked}, plans...)
		}
		plans = append(plans, checked)
	}
	return plans
}
