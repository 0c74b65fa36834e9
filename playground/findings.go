package playground

import (
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// The findings that come from the parser and the resolver, not from a rule.
const (
	SyntaxError  = "syntax-error"
	CompileError = "compile-error"
)

// Findings lists what is wrong with the module, the worst first, without fixes.
func (s *Session) Findings() []report.Finding {
	m := s.Module
	findings := problemFindings(nil, SyntaxError, "This line does not parse", m.SyntaxErrors())
	findings = problemFindings(findings, CompileError, "Cython "+m.Release.String()+" does not compile this", m.Errors)
	return append(findings, s.check().Findings...)
}

func problemFindings(findings []report.Finding, rule, title string, problems []resolve.Problem) []report.Finding {
	for i, problem := range problems {
		findings = append(findings, report.Finding{
			ID: rule + ":" + strconv.Itoa(i+1), Rule: rule, Severity: report.SeverityError,
			Place: problem.Loc.Place(), Title: title, Message: strings.TrimSpace(problem.Message),
		})
	}
	return findings
}

// selectFinding picks the finding whose fixes are shown. A half-typed line
// does not take the place of the one that the user was looking at, and a note
// waits to be asked for.
func selectFinding(findings []report.Finding, id string) *report.Finding {
	var first *report.Finding
	for i := range findings {
		finding := &findings[i]
		if finding.ID == id {
			return finding
		}
		if first == nil && finding.Severity != report.SeverityNote || first != nil && first.Rule == SyntaxError && finding.Rule != SyntaxError && finding.Severity == report.SeverityError {
			first = finding
		}
	}
	return first
}

// outgrownParameters are those whose hint refuses what the body would take.
func outgrownParameters(findings []report.Finding) []string {
	var ids []string
	for i := range findings {
		if findings[i].Rule == "rejected-before-conversion" {
			ids = append(ids, findings[i].Parameter)
		}
	}
	return ids
}

// Assumptions lists what the boundary's verdicts and the findings take for granted.
func (s *Session) Assumptions() []report.Assumption {
	used := usedAssumptions(&report.Report{Findings: s.check().Findings})
	for _, f := range s.Module.Funcs {
		for _, p := range f.Params {
			if p.Type.Assumed != nil && f.Reachable() {
				used[p.Type.Assumed.Key] = true
			}
		}
	}
	return s.assumptions(used)
}

// assumptions lists what the answers so far took for granted. One about a type
// is left out unless a key in used shows that it mattered.
func (s *Session) assumptions(used map[string]bool) []report.Assumption {
	var list []report.Assumption
	for _, a := range s.Module.Assumptions() {
		if used[a.Key] || a.Confirmed || !strings.HasPrefix(a.Key, resolve.TypeKey) {
			list = append(list, a.Assumption)
		}
	}
	return list
}

func usedAssumptions(answer *report.Report) map[string]bool {
	used := map[string]bool{}
	note := func(keys ...string) {
		for _, key := range keys {
			if key != "" {
				used[key] = true
			}
		}
	}
	for i := range answer.Callables {
		c := &answer.Callables[i]
		for j := range c.Parameters {
			note(c.Parameters[j].Verdict.Assumes)
		}
		if c.Returns != nil {
			note(c.Returns.Verdict.Assumes)
		}
	}
	for i := range answer.Findings {
		note(answer.Findings[i].Assumes...)
	}
	for i := range answer.Calls {
		note(answer.Calls[i].Assumes...)
	}
	return used
}
