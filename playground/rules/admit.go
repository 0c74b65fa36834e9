package rules

import (
	"slices"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
)

// style is the way in which a function's annotations stop refusing a value.
type style uint8

const (
	// byDirective turns annotation typing off, and declares the rest in C style.
	byDirective style = iota
	// byQuoting quotes the one annotation.
	byQuoting
	// byWidening adds the value's type to the union.
	byWidening
)

// admitPlans are the ways of letting a value past a barrier and those behind it.
func (r *Result) admitPlans(b *barrier) []*plan {
	if b.values[0].Kind == flow.None {
		return []*plan{r.admitNone(b)}
	}
	barriers := r.route.onward(b, 0)
	each := func(s style) *plan { return r.admit(barriers, func(*resolve.Func) style { return s }) }
	tolerated, widened := r.settle(barriers, byDirective, false), each(byWidening)
	plans := []*plan{tolerated, each(byQuoting), widened, each(byDirective)}
	if r.opts.Intent == report.IntentPublic {
		plans[0], plans[1], plans[2] = widened, tolerated, plans[1]
	}
	return plans
}

// admitAll lets every value past its barriers, where that has no side effect.
func (r *Result) admitAll() *plan {
	barriers := slices.DeleteFunc(slices.Clone(r.route.barriers), func(b *barrier) bool {
		return b.handling == nil || b.values[0].Kind == flow.None
	})
	if len(barriers) == 0 {
		return nil
	}
	if r.opts.Intent == report.IntentPublic {
		return r.settle(barriers, byWidening, true).ifSafe()
	}
	return r.settle(barriers, byDirective, true).ifSafe()
}

// settle makes and checks a plan in the preferred style. A function in which the
// directive has a side effect is quoted instead. If that has one too, it is left
// out with skip, and otherwise stays in the plan, marked.
func (r *Result) settle(barriers []*barrier, preferred style, skip bool) (p *plan) {
	narrowed := map[*resolve.Func]bool{}
	styleOf := func(f *resolve.Func) style {
		if preferred == byDirective && (narrowed[f] || !r.directiveIsHarmless(f)) {
			narrowed[f] = true
			return byQuoting
		}
		return preferred
	}
	for range maxAttempts {
		p = r.admit(barriers, styleOf).verify()
		again := false
		hopeless := map[*resolve.Func]bool{}
		for f := range p.faulty {
			switch {
			case f == nil && preferred == byDirective:
				preferred, again = byQuoting, true
			case preferred == byDirective && !narrowed[f]:
				narrowed[f], again = true, true
			case skip && f != nil:
				hopeless[f], again = true, true
			}
		}
		if !again {
			break
		}
		barriers = r.route.without(barriers, hopeless)
	}
	return p
}

// without leaves out the barriers in some functions, and those that lead to
// them: loosening these would only move the error.
func (rt *route) without(barriers []*barrier, hopeless map[*resolve.Func]bool) []*barrier {
	if len(hopeless) == 0 {
		return barriers
	}
	callers := map[*resolve.Param][]*resolve.Param{}
	for p, summaries := range rt.handled {
		for _, s := range summaries {
			for _, next := range s.Next {
				callers[next.Param] = append(callers[next.Param], p)
			}
		}
	}
	var queue []*resolve.Param
	for _, b := range barriers {
		if f := b.param().Func; hopeless[f] || slices.ContainsFunc(overrides(f), func(g *resolve.Func) bool { return hopeless[g] }) {
			queue = append(queue, b.param())
		}
	}
	out := map[*resolve.Param]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; !out[p] {
			out[p] = true
			queue = append(append(queue, callers[p]...), rt.mates[p]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(barriers), func(b *barrier) bool { return out[b.param()] })
}

// A site is one function's share of a plan to admit values.
type site struct {
	f        *resolve.Func
	barriers []*barrier
	style    style
}

func (r *Result) admit(barriers []*barrier, styleOf func(*resolve.Func) style) *plan {
	p := r.newPlan("", "")
	var sites []*site
	index := map[*resolve.Func]*site{}
	add := func(b *barrier) {
		f := b.param().Func
		if index[f] == nil {
			index[f] = &site{f: f}
			sites = append(sites, index[f])
		}
		if v := b.variable(); v == nil || !p.loose[v] {
			index[f].barriers = append(index[f].barriers, b)
			p.retyped[v], p.loose[v] = v != nil, v != nil
		}
	}
	for _, b := range barriers {
		if b.param().Func.Module == r.m {
			add(b)
		} else {
			p.effect(report.ToneRefuses, b.subject()+" is in another module, and still refuses it.")
		}
	}
	// A C method's overrides must keep its signature. They admit nothing new.
	for _, b := range barriers {
		if param := b.param(); b.variable() == &param.Var && param.Func.Module == r.m {
			for _, other := range overrides(param.Func) {
				if i := slices.Index(param.Func.Params, param); i < len(other.Params) {
					add(&barrier{summary: &flow.Summary{Param: other.Params[i]}})
				}
			}
		}
	}
	if len(sites) == 0 {
		p.failed = true
		return p
	}

	for _, s := range sites {
		if s.style = styleOf(s.f); s.style == byDirective && !s.takesDirective() {
			s.style = byQuoting
		}
		p.touched[s.f] = true
		p.loosen(s)
		p.protect(s)
	}
	for _, f := range r.m.Funcs {
		if f.Node != nil && (p.everywhere || p.touched[f]) {
			p.keepAccesses(f)
		}
	}
	p.describe(sites, barriers[0])
	return p
}

// overrides lists the other definitions of a C method, in its bases and their subclasses.
func overrides(f *resolve.Func) (others []*resolve.Func) {
	if f.Kind == resolve.Def || f.Class == nil {
		return nil
	}
	root := rootOf(f)
	for _, class := range f.Module.Classes {
		if class.Type == nil || class == f.Class || !class.Extends(root) {
			continue
		}
		if member := class.Member(f.Name); member != nil && member.Func != nil && member.Func.Kind != resolve.Def {
			others = append(others, member.Func)
		}
	}
	return others
}

// rootOf is the class that first declares a C method.
func rootOf(f *resolve.Func) *resolve.Class {
	root := f.Class
	for root.Parent() != nil && root.Parent().CMethod(f.Name) != nil {
		root = root.Parent()
	}
	return root
}

func (p *plan) describe(sites []*site, b *barrier) {
	first, name, value := sites[0], code(b.param().Name), nouns(b.values)
	switch {
	case b.obstacle != nil:
		p.Title = "Convert " + name + " before it is used"
		p.Why = "Everything after the conversion is given an instance, as its types expect."
	case first.style == byDirective:
		p.Title = "Turn annotation typing off for " + code(first.f.QualName())
		p.Why = "The annotation stays for readers and type checkers, and Cython stops enforcing it, so " + value + " reaches " + handler(b.handling) + "."
	case first.style == byWidening && b.local == nil:
		p.Title = "Add " + code(hintFor(b.values)) + " to the hint of " + name
		p.Why = "Cython does not enforce a union of several types, and the stub tells callers that " + value + " is welcome."
	case b.local != nil || b.variable().Reason != resolve.FromAnnotation:
		p.Title = "Take the C type off " + code(b.variable().Name)
		p.Why = "No directive relaxes a C-style declaration. Without it, " + value + " reaches " + handler(b.handling) + "."
	default:
		p.Title = "Quote the annotation of " + name
		p.Why = "Cython does not enforce this quoted form, while type checkers read it as before. " + p.r.whyNotDirective(first)
	}
	if len(sites) > 1 {
		p.Title += ", and mend " + count(len(sites)-1, "more function")
	}
	p.stubKept = "The stub is unchanged, so a type checker still refuses " + value + "."
}

func (r *Result) admitNone(b *barrier) *plan {
	param := b.param()
	p := r.newPlan("Add `None` to the hint of "+code(param.Name), "The hint then says what the body provides for, and Cython lets None in.")
	p.touched[param.Func], p.retyped[&param.Var] = true, true
	p.widen(&param.Var, b.values)
	p.changes(code(param.Name) + " now takes None.")
	if crash := b.summary.Crash; crash != nil {
		p.breaks(param.Func, "None can then reach "+code(crash.Loc.Text())+", and crash.")
	}
	return p
}
