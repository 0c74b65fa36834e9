package rules

import (
	"slices"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A plan is a fix in the making: its edits, and what they are meant to change.
type plan struct {
	report.Fix
	r *Result

	// touched holds the functions to compare afterwards; everywhere stands for all.
	touched    map[*resolve.Func]bool
	everywhere bool
	// retyped holds the variables that are meant to change, and loose those of
	// them that must end up with no type.
	retyped, loose map[*resolve.Var]bool
	// stubChanges is set if the stub is meant to change.
	stubChanges bool
	// stubKept is what to say if it does not.
	stubKept string
	// failed is set if an edit could not be made, or the result does not compile.
	failed bool
	// faulty holds the functions in which more changes than is meant to.
	faulty map[*resolve.Func]bool
	// cythonNames holds the name of the cython module in each file that needs it.
	cythonNames map[*syntax.File]string

	after *resolve.Module
}

func (r *Result) newPlan(title, why string) *plan {
	return &plan{
		Fix: report.Fix{Title: title, Why: why}, r: r,
		touched: map[*resolve.Func]bool{}, faulty: map[*resolve.Func]bool{},
		retyped: map[*resolve.Var]bool{}, loose: map[*resolve.Var]bool{}, cythonNames: map[*syntax.File]string{},
	}
}

func (p *plan) effect(tone report.Tone, text string) {
	alike := 0
	for _, e := range p.Effects {
		if e.Text == text {
			return
		} else if e.Tone == tone {
			alike++
		}
	}
	if alike < maxEffects {
		p.Effects = append(p.Effects, report.Effect{Tone: tone, Text: text})
	}
}

// maxEffects bounds the effects of one tone that are listed beside a fix.
const maxEffects = 8

// changes notes a change in behaviour that the fix makes on purpose.
func (p *plan) changes(text string) {
	p.ChangesBehaviour = true
	p.effect(report.ToneConverts, text)
}

// breaks notes a side effect in a function, or in none if f is nil.
func (p *plan) breaks(f *resolve.Func, text string) {
	p.ChangesBehaviour, p.faulty[f] = true, true
	p.effect(report.ToneRefuses, text)
}

func (p *plan) cannot(f *resolve.Func) { p.failed, p.faulty[f] = true, true }

func (p *plan) replace(file *syntax.File, span syntax.Span, text string) {
	p.Edits = append(p.Edits, report.Edit{Place: resolve.Loc{File: file, Span: span}.Place(), Text: text})
}

func (p *plan) insert(file *syntax.File, at int32, text string) {
	p.replace(file, syntax.Span{Start: at, End: at}, text)
}

// tidyEdits orders the edits, drops repeats, and joins those that touch, so that
// their meaning does not depend on who applies them.
func (p *plan) tidyEdits() {
	slices.SortStableFunc(p.Edits, func(a, b report.Edit) int {
		switch {
		case a.Place.File != b.Place.File:
			return strings.Compare(a.Place.File, b.Place.File)
		case a.Place.Start != b.Place.Start:
			return int(a.Place.Start - b.Place.Start)
		}
		return int(a.Place.End - b.Place.End)
	})
	joined := p.Edits[:0]
	var previous report.Edit
	for _, e := range p.Edits {
		last := len(joined) - 1
		switch {
		case last < 0 || e.Place.File != previous.Place.File || e.Place.Start > previous.Place.End:
			joined = append(joined, e)
		case e == previous && e.Place.Start < e.Place.End:
		case e.Place.Start < previous.Place.End:
			p.cannot(nil)
		default:
			joined[last].Text += e.Text
			joined[last].Place.End, joined[last].Place.To = e.Place.End, e.Place.To
		}
		previous = e
	}
	p.Edits = joined
}
