// Package rules finds the problems in a module, and works out their fixes.
//
// A rule is a plain value in a file of its own, documented in docs/NAME.md. It
// asks package flow what a body would do, and package trace for a call that shows
// it. A fix is a plan of edits, which is applied to a copy and compared with the
// original before it is offered.
package rules

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
	"pyxlens/playground/trace"
)

// DefaultHelpers names the unseen functions that are taken to build an options
// class from a dict.
var DefaultHelpers = trace.DefaultHelpers()

// Options are the user's choices.
type Options struct {
	Intent report.Intent
	// Helpers replaces DefaultHelpers unless it is nil.
	Helpers []string
	Stub    report.StubOptions
	// Existing is the module's .pyi, if it has one.
	Existing *syntax.File
}

// Result is a checked module.
type Result struct {
	// Findings are ordered by severity, then by place. They have no fixes.
	Findings []report.Finding

	m       *resolve.Module
	opts    Options
	flow    flow.Analysis
	found   []*finding
	running *rule
	// ignored holds, for each file read so far, the rules silenced on each line.
	ignored map[*syntax.File]map[int]string
	route   route
	// flagged holds the variables that have an error, which a note would only repeat.
	flagged map[*resolve.Var]bool
	// removals and widenings are the steps, other than barriers, that FixAll takes.
	removals, widenings []step
	usage               *usage
	stubText            *string
}

type rule struct {
	name     string
	severity report.Severity
	check    func(*Result)
}

type finding struct {
	report.Finding
	at resolve.Loc
	f  *resolve.Func
	// form is what a note is about. Notes of one form are folded together.
	form string
	// call writes the example, if the rule has not made it already.
	call func() (string, bool)
	// entry is the parameter that a refused value is handed to, and promise names the test of its fix.
	entry   *resolve.Param
	promise string
	// plans proposes the fixes, the recommended one first.
	plans func() []*plan
	// unchecked are the proposals that have not yet become fixes or been dropped.
	unchecked, fixes []*plan
}

// Check runs every rule. It may add to the module's assumptions.
func Check(m *resolve.Module, opts Options) *Result {
	r := check(m, opts, &rejectedBeforeConversion, &noneCrash, &directiveBreaksBody, &directiveHasNoEffect, &stubDrift,
		&acceptsMoreThanDeclared, &stricterThanStub, &silentConversion, &differsBetweenReleases)
	slices.SortStableFunc(r.found, func(a, b *finding) int {
		switch {
		case a.Severity != b.Severity:
			return rank(a.Severity) - rank(b.Severity)
		case a.at.File != b.at.File:
			return strings.Compare(r.fileOrder(a.at.File), r.fileOrder(b.at.File))
		}
		return int(a.at.Span.Start - b.at.Span.Start)
	})
	r.foldNotes()
	uses := map[string]int{}
	for _, f := range r.found {
		if uses[f.ID]++; uses[f.ID] > 1 {
			f.ID += "#" + strconv.Itoa(uses[f.ID])
		}
		f.Place = f.at.Place()
		if f.Example == nil && f.call != nil {
			if text, ok := f.call(); ok {
				f.Example = &r.try(r.m, text).Call
			}
		}
		r.Findings = append(r.Findings, f.Finding)
	}
	return r
}

func check(m *resolve.Module, opts Options, rules ...*rule) *Result {
	r := &Result{m: m, opts: opts, flagged: map[*resolve.Var]bool{}}
	r.flow.Helper = r.assumeHelper
	r.flow.Deliberate = func(v *resolve.Var) bool { return r.silenced(rejectedName, v.Loc) }
	for _, r.running = range rules {
		r.running.check(r)
	}
	return r
}

func rank(s report.Severity) int {
	switch s {
	case report.SeverityError:
		return 0
	case report.SeverityWarning:
		return 1
	}
	return 2
}

func (r *Result) fileOrder(file *syntax.File) string {
	if file == r.m.File {
		return ""
	}
	return file.Name
}

func (r *Result) assumeHelper(name string, at resolve.Loc) (string, bool) {
	if !(trace.Options{Helpers: r.opts.Helpers}).IsHelper(name) {
		return "", false
	}
	assumption, ok := trace.AssumeHelper(r.m, name, at)
	if !ok {
		return "", false
	}
	return assumption.Key, true
}

// try follows a call. Only the checked module's calls are shown with their steps.
func (r *Result) try(m *resolve.Module, call string) *trace.Result {
	result := trace.Run(m, call, trace.Options{Helpers: r.opts.Helpers, Quiet: m != r.m})
	return &result
}

// add records a finding of the running rule about a function or one of its
// variables, either of which may be nil. It reports false if it is silenced.
func (r *Result) add(f *resolve.Func, v *resolve.Var, found *finding) bool {
	name := r.running.name
	if r.silenced(name, found.at) || f != nil && r.silenced(name, f.Loc) {
		return false
	}
	found.Rule, found.f = name, f
	if found.Severity == "" {
		found.Severity = r.running.severity
	}
	if f != nil {
		found.ID, found.Callable = f.ID(), f.QualName()
		if f.Condition != "" {
			found.Message += " This is the arm `" + f.Condition + "`."
		}
		found.assume(f.Assumed)
	}
	if v != nil {
		found.ID += ":" + v.Name
		found.assume(v.Type.Assumed)
		if p := f.Param(v.Name); p != nil && f.Reachable() {
			found.Parameter = p.ID()
		}
		r.flagged[v] = r.flagged[v] || found.Severity == report.SeverityError
	}
	found.ID = name + ":" + found.ID
	r.found = append(r.found, found)
	return true
}

func (f *finding) assume(a *resolve.Assumption) {
	if a != nil && !slices.Contains(f.Assumes, a.Key) {
		f.Assumes = append(f.Assumes, a.Key)
	}
}

func (f *finding) relate(text string, at resolve.Loc) {
	if at.File != nil {
		f.Related = append(f.Related, report.Note{Text: text, Place: at.Place()})
	}
}

// eachParam visits the parameters that Python code can give a value.
func (r *Result) eachParam(visit func(*resolve.Param)) {
	for _, f := range r.m.Funcs {
		if f.Damaged || f.Overload || !f.Reachable() {
			continue
		}
		for _, p := range f.Params {
			if !p.Self && p.Kind < resolve.StarArgs {
				visit(p)
			}
		}
	}
}

func (r *Result) find(id string) *finding {
	for _, f := range r.found {
		if f.ID == id {
			return f
		}
	}
	return nil
}
