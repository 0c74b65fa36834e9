package compare

import (
	"slices"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
	"pyxlens/playground/stub"
	"pyxlens/playground/trace"
)

// An Opener resolves a workspace's main file, or says why it cannot.
type Opener func(report.Workspace) (*resolve.Module, error)

// Modules compares two versions of a module, or one version under two releases.
// Either may be nil, for a file that was added or deleted.
func Modules(before, after *resolve.Module, opts rules.Options) *report.Comparison {
	return summarise([]subject{{modules: bothSides(before, after)}}, nil, nil, opts)
}

// bothSides puts an empty module in the place of a missing one.
func bothSides(before, after *resolve.Module) [2]*resolve.Module {
	modules := [2]*resolve.Module{before, after}
	for v, m := range modules {
		if m == nil {
			twin := modules[version(v).other()]
			empty := []report.File{{Name: twin.File.Name}}
			modules[v] = resolve.NewProject(empty, false, nil).Module(twin.File.Name, twin.Settings)
		}
	}
	return modules
}

// A comparer holds the work on one pair of modules.
type comparer struct {
	modules [2]*resolve.Module
	opts    rules.Options
	// terse leaves out what only a reader needs, for a cell of the five-release strip.
	terse bool
	reach *reach
	// everything is set between two releases, where unchanged code may behave differently.
	everything bool

	followed [2]map[string]*trace.Result
	classes  [2]map[string]*resolve.Class
	// examples are the calls that the findings of either side give, by callable.
	examples map[string][]string

	changes []report.Change
	// settled holds the callables known to break or to alter a value, of which more need not be said.
	settled map[string]bool
	// assumed holds the keys of the assumptions that a change, or the lack of one, rests on.
	assumed map[string]bool
}

func compareModules(modules [2]*resolve.Module, opts rules.Options, terse bool) *comparer {
	c := &comparer{
		modules: modules, opts: opts, terse: terse,
		everything: modules[older].Release != modules[newer].Release,
		followed:   [2]map[string]*trace.Result{{}, {}},
		examples:   map[string][]string{}, settled: map[string]bool{}, assumed: map[string]bool{},
	}
	if !c.compiles() {
		return c
	}
	for v, m := range modules {
		c.classes[v] = map[string]*resolve.Class{}
		for _, class := range m.Classes {
			if !class.Dormant {
				c.classes[v][class.QualName()] = class
			}
		}
	}
	c.reach = newReach(modules)
	pairs := c.pairFuncs()
	for _, pair := range pairs {
		if pair[older] != nil && pair[newer] != nil && !sameMeaning(pair) {
			c.reach.touchFunc(pair[older])
			c.reach.touchFunc(pair[newer])
		}
	}
	newErrors := c.readFindings()
	c.compareNames()
	c.compareClasses()
	for _, pair := range pairs {
		c.compareFunc(pair)
	}
	c.noteFindings(newErrors)
	c.noteOtherEdits()
	return c
}

const neitherCompiles = "Neither side compiles."

// compiles reports whether both sides can be called, and otherwise says why not.
func (c *comparer) compiles() bool {
	var problems [2]*resolve.Problem
	unreadable := false
	for v, m := range c.modules {
		if errors := m.SyntaxErrors(); len(errors) > 0 {
			problems[v], unreadable = &errors[0], unreadable || m.Project.Fragment
		} else if len(m.Errors) > 0 {
			problems[v] = &m.Errors[0]
		}
	}
	at := newer
	if problems[newer] == nil {
		at = older
	}
	problem := problems[at]
	if problem == nil {
		return true
	}
	change := report.Change{Tone: report.ToneUnknown, Callable: c.modules[newer].File.Name}
	if at == newer {
		change.Place = placeOf(problem.Loc)
	}
	cause := lineSuffix(problem.Loc) + ": " + problem.Message
	switch {
	case unreadable:
		// Pasted text may be cut short or half typed, so this need not be the real file.
		change.Text = "The " + sideName(at) + " side cannot be read" + cause
	case problems[at.other()] != nil:
		change.Text = neitherCompiles + " Cython " + c.modules[at].Release.String() + " refuses the new one" + cause
	default:
		call := plainestCall(c.modules[at.other()])
		t := &trial{results: [2]*trace.Result{c.run(older, call), c.run(newer, call)}, verdict: mended}
		change.Text = "It compiles now. Cython " + c.modules[at].Release.String() + " refused the old side" + cause
		if at == newer {
			t.verdict = broke
			change.Text = "It no longer compiles, so every call fails. Cython " + c.modules[at].Release.String() + " refuses it" + cause
		}
		c.add(change, t)
		return false
	}
	c.add(change, nil)
	return false
}

func plainestCall(m *resolve.Module) string {
	for _, f := range m.Funcs {
		if call, ok := trace.CallOf(f, nil); ok {
			if result := trace.Run(m, call, trace.Options{Quiet: true}); works(&result) {
				return call
			}
		}
	}
	return "__name__"
}

// readFindings gathers the findings' example calls, which are the most telling
// ones, and returns the errors and warnings that only the newer side has.
func (c *comparer) readFindings() (added []report.Finding) {
	if len(c.reach.touched) == 0 && !c.everything {
		return nil
	}
	had := map[string]bool{}
	opts := c.opts
	opts.Existing = nil
	for v, m := range c.modules {
		for _, finding := range rules.Check(m, opts).Findings {
			if finding.Example != nil {
				c.examples[finding.Parameter] = append(c.examples[finding.Parameter], finding.Example.Call)
			}
			if version(v) == older {
				had[finding.ID] = true
			} else if !had[finding.ID] && finding.Severity == report.SeverityError {
				added = append(added, finding)
			}
		}
	}
	return added
}

// add records a change, with the trial that shows it, if there is one.
func (c *comparer) add(change report.Change, t *trial) {
	if t != nil {
		change.Tone = t.verdict.tone()
		change.Before, change.After = c.told(older, t), c.told(newer, t)
		for _, key := range slices.Concat(change.Before.Assumes, change.After.Assumes) {
			c.assumed[key] = true
		}
		if t.verdict == broke || t.verdict == altered {
			c.settled[change.Callable] = true
		}
	}
	c.changes = append(c.changes, change)
}

// told is one side of a trial, with its steps.
func (c *comparer) told(v version, t *trial) *report.Call {
	call := t.results[v].Call
	if c.terse || t.alone {
		return &call
	}
	call = trace.Run(c.modules[v], call.Call, trace.Options{Helpers: c.opts.Helpers, Whole: true}).Call
	call.Summary += t.arrivals[v]
	if v == older && !sameFiles(c.modules) {
		// The editor holds the newer text, in which these places would be wrong.
		for i := range call.Steps {
			call.Steps[i].Place = report.Place{}
		}
	}
	return &call
}

// hidden reports whether a reader of the stub's diff would miss a change to the pair.
func (c *comparer) hidden(pair [2]*resolve.Func) bool {
	return !c.terse && pair[older] != nil && pair[newer] != nil &&
		stub.Signature(pair[older]) == stub.Signature(pair[newer])
}

func sameFiles(modules [2]*resolve.Module) bool {
	return modules[older].Project == modules[newer].Project || modules[older].File.Source == modules[newer].File.Source
}

func placeOf(loc resolve.Loc) report.Place {
	if loc.File == nil {
		return report.Place{}
	}
	return loc.Place()
}

func sideName(v version) string { return [2]string{"old", "new"}[v] }
