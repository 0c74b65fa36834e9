// Package playground is the analyzer's one entry: a request in, a report out.
// It decides nothing about Cython itself. It asks the packages below it, in
// order, and assembles their answers.
package playground

import (
	"errors"
	"slices"
	"strings"

	"pyxlens/playground/compare"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/stub"
	"pyxlens/playground/trace"
)

// Analyze answers a request.
func Analyze(request report.Request) report.Report {
	answer := report.Report{Releases: releaseNames(), Helpers: request.Workspace.Helpers}
	if answer.Helpers == nil {
		answer.Helpers = trace.DefaultHelpers()
	}
	if err := fill(&answer, request); err != nil {
		answer.Refusal = sentence(err.Error())
	}
	return answer
}

// sentence capitalises an error, unless it starts with a file's name.
func sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, "._") && first != "pyxlens" && text[0] >= 'a' && text[0] <= 'z' {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

func fill(answer *report.Report, request report.Request) (err error) {
	comparing := request.Before != nil || request.Patch != ""
	switch {
	case request.Ask == report.AskCompare, request.Ask == report.AskComment && comparing:
		return fillComparison(answer, request)
	case request.Ask == report.AskExcerpt:
		answer.Excerpt, err = compare.Excerpt(request.Workspace, request.Finding, openModule)
		return err
	}
	s, err := Open(request.Workspace, nil)
	if err != nil {
		return err
	}
	answer.Release, answer.Module = s.Module.Release.String(), s.Module.Name
	switch request.Ask {
	case "", report.AskPanes:
		s.fillPanes(answer, request)
	case report.AskCalls:
		answer.Calls = s.calls(request.Calls)
	case report.AskValues:
		answer.Values = s.values(request.Parameter)
	case report.AskFixes:
		answer.Fixes = s.check().Fixes(request.Finding)
	case report.AskTakeaway:
		if finding := selectFinding(s.Findings(), request.Finding); finding != nil {
			answer.Takeaway = s.check().Takeaway(finding.ID, request.Fix)
		}
	case report.AskFixAll:
		answer.FixAll = s.FixAll()
	case report.AskComment:
		panes := *answer
		s.fillPanes(&panes, request)
		answer.Comment = compare.FindingComment(&panes, request.Link)
	default:
		return errors.New("there is no such question as " + string(request.Ask))
	}
	return nil
}

func openModule(w report.Workspace) (*resolve.Module, error) {
	s, err := Open(w, nil)
	if err != nil {
		return nil, err
	}
	return s.Module, nil
}

func fillComparison(answer *report.Report, request report.Request) (err error) {
	w := request.Workspace
	if request.Patch != "" {
		answer.Comparison, err = compare.Patch(request.Patch, w, openModule)
	} else {
		answer.Comparison, err = compareWorkspaces(request.Before, w)
	}
	if err == nil && request.Ask == report.AskComment {
		section := compare.Section{File: w.Main, Comparison: answer.Comparison, Link: request.Link}
		if section.File == "" && len(w.Files) > 0 {
			section.File = w.Files[0].Name
		}
		answer.Comment = compare.Comment(section)
	}
	return err
}

func compareWorkspaces(older *report.Workspace, newer report.Workspace) (*report.Comparison, error) {
	if older == nil {
		return nil, errors.New("a comparison needs an older version or a diff")
	}
	after, err := Open(newer, nil)
	if err != nil {
		return nil, err
	}
	var before *Session
	if older.Fragment == newer.Fragment && slices.Equal(older.Files, newer.Files) {
		before, err = openProject(*older, after.Module.Project)
	} else {
		before, err = Open(*older, nil)
	}
	if err != nil {
		return nil, err
	}
	return compare.Modules(before.Module, after.Module, after.Options()), nil
}

func (s *Session) fillPanes(answer *report.Report, request report.Request) {
	answer.Callables = s.callables()
	answer.Findings = s.Findings()
	answer.Calls = s.calls(request.Calls)
	answer.Suggestions = trace.Suggest(s.Module)
	answer.Stub = stub.Build(s.Module, s.workspace.Stub, outgrownParameters(answer.Findings)...)
	if finding := selectFinding(answer.Findings, request.Finding); finding != nil {
		finding.Selected = true
		finding.Fix, finding.MoreFixes = s.check().FirstFix(finding.ID)
		if finding.Example != nil && finding.Example.Outcome != report.Unknown {
			s.explainExample(finding.Example, answer.Calls)
		}
	}
	if len(answer.Findings) == len(s.check().Findings) {
		answer.AllClear = s.check().AllClear()
	}
	answer.Assumptions = s.assumptions(usedAssumptions(answer))
}

func (s *Session) explainExample(example *report.Call, tried []report.Call) {
	for _, call := range tried {
		if call.Call == example.Call {
			example.Spread, example.Checker = call.Spread, call.Checker
			return
		}
	}
	s.Explain(example)
}
