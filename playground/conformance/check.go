// Package conformance holds the analyzer to what real Cython did. The judge
// package compiles and calls, sheet stores the results, and generate writes
// programs that nobody has seen.
package conformance

import (
	"fmt"
	"slices"
	"strings"

	"pyxlens/playground"
	"pyxlens/playground/conformance/sheet"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// Grade says how an answer compares with what happened.
type Grade uint8

// The grades.
const (
	// Exact has the exception and its message, or the value if one was recorded.
	Exact Grade = iota
	// Valueless says rightly that the call returns, but not what.
	Valueless
	// Undecided is "enters" or "unknown".
	Undecided
	Wrong
)

// A Check is one call's answer beside its recording.
type Check struct {
	Sheet   *sheet.Sheet
	Case    *sheet.Case
	Release string
	Grade   Grade
	// Index is the call's place in the case.
	Index    int
	Answer   report.Call
	Observed string
}

func (c Check) String() string {
	return fmt.Sprintf("%s, Cython %s\n%s  call:     %s\n  Cython:   %s\n  analyzer: %s",
		strings.TrimSpace(c.Sheet.ID+" "+c.Case.ID), c.Release, c.Case.Code, c.Case.Calls[c.Index], c.Observed, spell(c.Answer))
}

const compileError = "compile error: "

// spell writes an answer as a recording would.
func spell(answer report.Call) string {
	switch answer.Outcome {
	case report.Returns:
		return strings.TrimSuffix("ok: "+answer.Value, ": ")
	case report.Raises:
		return answer.Exception + ": " + answer.Message
	case report.Crashes:
		return "crash"
	case report.DoesNotCompile:
		return compileError + answer.Message
	}
	return string(answer.Outcome) + ": " + answer.Summary
}

func grade(answer report.Call, observed string) Grade {
	switch said := spell(answer); {
	case said == observed:
		return Exact
	case said == "ok" && strings.HasPrefix(observed, "ok: "):
		return Valueless
	case answer.Outcome == report.Unknown:
		return Undecided
	case answer.Outcome == report.Enters && !strings.HasPrefix(observed, compileError):
		return Undecided
	}
	return Wrong
}

// Replay puts each case to the analyzer alone, on each release that has judged it.
// A case that does not compile is one check, however many calls it has.
func Replay(s *sheet.Sheet) (checks []Check) {
	for i := range s.Cases {
		c := &s.Cases[i]
		for _, r := range release.All() {
			seen := c.Observed[r.String()]
			observed := seen.Outcomes
			if seen.CompileError != "" {
				observed = []string{compileError + seen.CompileError}
			}
			if len(observed) == 0 {
				continue
			}
			for j, answer := range ask(s, c, r, c.Calls[:len(observed)]) {
				checks = append(checks, Check{s, c, r.String(), grade(answer, observed[j]), j, answer, observed[j]})
			}
		}
	}
	return checks
}

// ask answers the calls as `pyxlens call` does.
func ask(s *sheet.Sheet, c *sheet.Case, r release.Release, calls []string) []report.Call {
	w := report.Workspace{Main: s.Main, Release: r.String(), Directives: s.Directives}
	for name, text := range s.Program(c).Files {
		w.Files = append(w.Files, report.File{Name: name, Text: text})
	}
	slices.SortFunc(w.Files, func(a, b report.File) int { return strings.Compare(a.Name, b.Name) })
	session, err := playground.Open(w, nil)
	answers := make([]report.Call, len(calls))
	for i, call := range calls {
		if err != nil {
			answers[i] = report.Call{Outcome: "refused", Summary: err.Error()}
		} else {
			answers[i] = session.Call(call)
		}
	}
	return answers
}

// A Tally counts checks by grade.
type Tally [Wrong + 1]int

// Add counts the checks.
func (t *Tally) Add(checks []Check) {
	for _, c := range checks {
		t[c.Grade]++
	}
}

// Total is the number of checks.
func (t *Tally) Total() int { return t.Decided() + t[Undecided] + t[Wrong] }

// Decided is the number that were answered, and rightly.
func (t *Tally) Decided() int { return t[Exact] + t[Valueless] }

func (t *Tally) String() string {
	return fmt.Sprintf("%d outcomes: %d exact, %d right but without the value, %d undecided, %d wrong",
		t.Total(), t[Exact], t[Valueless], t[Undecided], t[Wrong])
}

// Disagreements is a sheet of the cases that have a wrong answer, each cut down
// to the first call that shows it, or nil if there are none.
func Disagreements(checks []Check) *sheet.Sheet {
	var kept *sheet.Sheet
	var last *sheet.Case
	for _, c := range checks {
		if c.Grade != Wrong || c.Case == last {
			continue
		}
		if last = c.Case; kept == nil {
			empty := *c.Sheet
			empty.Cases, kept = nil, &empty
		}
		seen := c.Case.Observed[c.Release]
		if seen.Outcomes != nil {
			seen.Outcomes = []string{c.Observed}
		}
		kept.Cases = append(kept.Cases, sheet.Case{
			ID: c.Case.ID, Code: c.Case.Code, Calls: []string{c.Case.Calls[c.Index]},
			Observed: map[string]sheet.Observation{c.Release: seen},
		})
	}
	return kept
}
