package rules

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/trace"
)

const rejectedName = "rejected-before-conversion"

var rejectedBeforeConversion = rule{rejectedName, report.SeverityError, func(r *Result) {
	r.survey()
	for _, b := range r.route.barriers {
		r.reportBarrier(b)
	}
}}

// maxRelated bounds the other places that one finding lists.
const maxRelated = 6

func (r *Result) reportBarrier(b *barrier) {
	f, v, h := b.param().Func, b.variable(), b.handling
	foreign := f.Module != r.m
	if foreign && (b.blocked || f.Reachable() && b.partner == nil) {
		// The check of the other module reports it, or the finding on the entry lists it.
		return
	}
	entry := b.entry.Param
	values := map[string]string{entry.Name: r.sample(b.values[0], h.Target)}
	example, shown := r.show(entry.Func, values, func(result *trace.Result) bool { return result.Refusal != nil })
	wrap := flow.Wrapping(entry.Func)
	if !shown && (wrap == flow.Meddling || example != nil && example.Outcome == report.Returns && v == flow.Slot(entry)) {
		// A decorator, or something else that flow does not model, may let the value through.
		r.route.drop(b)
		return
	}

	found := &finding{at: b.place(), plans: func() []*plan { return r.admitPlans(b) }}
	found.exhibit(example, shown)
	found.entry, found.promise = entry, "accepts_"+identifier(b.values[0].Name())
	found.Title = capital(noun(b.values[0])) + " is refused before " + handler(h) + " can " + verb(h) + " it"
	found.Message = b.refusal() + " " + b.lostChance()
	if wrap == flow.Unseen && !shown {
		found.Severity = report.SeverityWarning
		found.Message += " That holds unless a decorator, whose source cannot be seen, converts it first."
	}
	if h.Late {
		found.Severity = report.SeverityWarning
		found.Message += " The body also uses the argument as an instance first, so taking the type off is not enough."
	}
	if h.Assumed != "" {
		found.Assumes = []string{h.Assumed}
	}
	if h.Through != "" {
		found.relate(code(h.Through)+" is given the value here.", h.Call)
	}
	if h.Assumed == "" {
		found.relate("This would "+verb(h)+" "+noun(b.values[0])+".", h.Loc)
	}
	for _, other := range r.route.onward(b, maxRelated)[1:] {
		found.relate(other.subject()+" refuses it too.", other.place())
	}
	if foreign {
		found.relate(b.subject()+" refuses it.", found.at)
		f, v, found.plans = entry.Func, &entry.Var, nil
		found.at = declaredAt(v)
	}
	r.add(f, v, found)
}

func (rt *route) drop(b *barrier) {
	b.handling = nil
	kept := rt.in[b.param()][:0]
	for _, other := range rt.in[b.param()] {
		if other != b {
			kept = append(kept, other)
		}
	}
	rt.in[b.param()] = kept
}

func (b *barrier) place() resolve.Loc {
	if b.obstacle != nil {
		return b.obstacle.Loc
	}
	return declaredAt(b.variable())
}

// subject names a barrier at the start of a sentence.
func (b *barrier) subject() string {
	if b.obstacle != nil {
		return code(b.obstacle.Name)
	}
	return declaration(b.variable()) + " in " + code(b.param().Func.QualName())
}

func handler(h *flow.Handling) string {
	if h.Through != "" {
		return code(h.Through)
	}
	return "the body"
}

func verb(h *flow.Handling) string {
	if h.How == flow.Branch {
		return "handle"
	}
	return "convert"
}

// refusal is the sentence that says where and why the value is refused.
func (b *barrier) refusal() string {
	p, value := b.param(), nouns(b.values)
	name := code(p.Func.QualName())
	switch {
	case b.obstacle != nil && b.obstacle.Inferred:
		return "In " + name + ", Cython " + p.Func.Module.Release.String() + " infers the type of the local " + code(b.obstacle.Name) +
			" from the annotation of " + code(p.Name) + ", though annotation typing is off, so " + value + " raises TypeError there."
	case b.obstacle != nil:
		return "In " + name + ", " + code(b.obstacle.Name) + " takes only " + code(b.obstacle.Type.Name) +
			" and is given " + code(p.Name) + " unconverted, so " + value + " raises TypeError there."
	case b.local != nil:
		return "In " + name + ", the typed local " + declaration(b.local.Var) + " is assigned the argument unconverted, so " +
			value + " raises TypeError there."
	case p.Field != nil:
		return "Cython enforces the field " + declaration(b.variable()) + ", so passing " + value + " to " +
			code(p.Func.Class.Name) + " raises TypeError before `__post_init__` runs."
	}
	enforces := "Cython enforces the annotation "
	if p.Reason != resolve.FromAnnotation {
		enforces = "Cython enforces the declaration "
	}
	if b.partner != nil {
		return enforces + declaration(&p.Var) + " in " + name + ", which is given the same arguments as " +
			code(b.partner.Func.QualName()) + ", so " + value + " raises TypeError there."
	}
	return enforces + declaration(&p.Var) + ", so passing " + value + " to " + name + " raises TypeError before its body runs."
}

// lostChance is the sentence that says what would have become of the value.
func (b *barrier) lostChance() string {
	h := b.handling
	switch {
	case h.Assumed != "" && h.Target != nil:
		return code(h.Through) + " is assumed to turn a dict into " + instanceOf(h.Target) + "."
	case h.Assumed != "":
		return code(h.Through) + " is assumed to accept a dict."
	case h.How != flow.Branch:
		return capital(handler(h)) + " would have turned it into " + instanceOf(h.Target) + "."
	case h.Through != "":
		return code(h.Through) + " would have handled it."
	}
	return "The test " + code(h.Loc.Text()) + " provides for it, but never sees it."
}
