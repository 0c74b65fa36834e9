package rules

import (
	"math"
	"slices"
	"strings"

	"pyxlens/playground/patch"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// Fixes works out the fixes of the finding with that ID, the recommended one first.
func (r *Result) Fixes(id string) (fixes []report.Fix) {
	for _, p := range r.plansOf(r.find(id), math.MaxInt) {
		fixes = append(fixes, p.Fix)
	}
	return fixes
}

// FirstFix is the first of Fixes, or nil, and says whether others wait to be checked.
func (r *Result) FirstFix(id string) (first *report.Fix, more bool) {
	f := r.find(id)
	plans := r.plansOf(f, 1)
	if len(plans) == 0 {
		return nil, false
	}
	return &plans[0].Fix, len(plans) > 1 || slices.ContainsFunc(f.unchecked, f.isNew)
}

// plansOf checks a finding's plans in turn, until enough of them have passed.
func (r *Result) plansOf(f *finding, enough int) []*plan {
	if f == nil {
		return nil
	}
	if f.plans != nil {
		f.unchecked, f.plans = f.plans(), nil
	}
	for ; len(f.unchecked) > 0 && len(f.fixes) < enough; f.unchecked = f.unchecked[1:] {
		p := f.unchecked[0]
		if !f.isNew(p) || p.verify().failed {
			continue
		}
		p.retry(f.Example)
		p.Diff = patch.EditLines(r.m.Project, p.Edits)
		p.Recommended = len(f.fixes) == 0 && len(p.faulty) == 0
		f.fixes = append(f.fixes, p)
	}
	return f.fixes
}

// isNew reports whether a plan could be made, and differs from the fixes so far.
func (f *finding) isNew(p *plan) bool {
	p.tidyEdits()
	return !p.failed && !slices.ContainsFunc(f.fixes, func(other *plan) bool { return slices.Equal(other.Edits, p.Edits) })
}

// maxRounds bounds the passes of FixAll. One fix can make way for another, as
// when a wider union leaves a directive with nothing to do.
const maxRounds = 8

// FixAll joins every recommended fix that keeps behaviour, or returns nil. Fixes
// of one kind are made and checked together, so the work does not grow with the
// square of their number.
func (r *Result) FixAll() *report.Fix {
	all := r.newPlan("Apply every fix that keeps behaviour", "")
	now := r
	for range maxRounds {
		p := now.nextRound()
		if p == nil {
			break
		}
		for _, e := range p.Effects {
			all.effect(e.Tone, e.Text)
		}
		now = check(p.after, r.opts, &rejectedBeforeConversion, &directiveHasNoEffect, &acceptsMoreThanDeclared)
	}
	if now == r {
		return nil
	}
	for _, file := range r.m.Project.Files() {
		if fixed := now.m.Project.File(file.Name); fixed != nil && fixed.Source != file.Source {
			all.Edits = append(all.Edits, patch.Edits(file, fixed.Source)...)
		}
	}
	all.Recommended, all.Diff = true, patch.EditLines(r.m.Project, all.Edits)
	return &all.Fix
}

func (r *Result) nextRound() *plan {
	if p := r.missingImport(); p != nil {
		return p
	}
	if p := r.joined(r.removals); p != nil {
		return p
	}
	if p := r.admitAll(); p != nil {
		return p
	}
	return r.joined(r.widenings)
}

// missingImport mends a module that uses the directive and does not compile for want of `cython`.
func (r *Result) missingImport() *plan {
	if len(r.m.Errors) == 0 || r.m.Lookup("cython") != nil {
		return nil
	}
	for _, f := range r.m.Funcs {
		for _, wrapper := range f.Wrappers {
			if strings.HasPrefix(locOf(f, wrapper).Text(), "cython.annotation_typing") {
				p := r.newPlan("", "")
				p.importCython(f)
				p.stubChanges = true
				return p.verify().ifSafe()
			}
		}
	}
	return nil
}

// A step is the part of a plan that concerns one function.
type step struct {
	f    *resolve.Func
	make func(*plan)
}

// joined makes all the steps at once, but for those that turn out to have side effects.
func (r *Result) joined(steps []step) *plan {
	for range maxAttempts {
		p := r.newPlan("", "")
		for _, s := range steps {
			s.make(p)
		}
		if p.verify(); len(p.faulty) == 0 || p.faulty[nil] {
			return p.ifSafe()
		}
		steps = slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return p.faulty[s.f] })
	}
	return nil
}

// maxAttempts bounds how often a plan is made again without its faulty parts.
const maxAttempts = 5

func (p *plan) ifSafe() *plan {
	if p.failed || p.ChangesBehaviour {
		return nil
	}
	return p
}

// planOf is one step as a fix of its own.
func (r *Result) planOf(title, why string, make func(*plan)) *plan {
	p := r.newPlan(title, why)
	make(p)
	return p
}
