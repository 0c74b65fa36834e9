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
// does not take the place of the one that the user was looking at.
func selectFinding(findings []report.Finding, id string) *report.Finding {
	var first *report.Finding
	for i := range findings {
		finding := &findings[i]
		if finding.ID == id {
			return finding
		}
		if first == nil || first.Rule == SyntaxError && finding.Rule != SyntaxError && finding.Severity == report.SeverityError {
			first = finding
		}
	}
	return first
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
