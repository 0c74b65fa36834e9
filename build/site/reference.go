package main

import (
	"fmt"

	"github.com/a-h/templ"

	"pyxlens/playground"
	"pyxlens/playground/permalink"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/rules/docs"
	"pyxlens/web/pages"
)

func (s sitemap) addReference() error {
	rules := docs.Pages()
	s["reference/index.html"] = func(site pages.Site) templ.Component { return pages.Reference(site, rules) }
	for _, rule := range rules {
		demo, err := demonstrate(rule)
		if err != nil {
			return fmt.Errorf("rule %s: %w", rule.Name, err)
		}
		s["reference/"+rule.Name+".html"] = func(site pages.Site) templ.Component {
			return pages.Rule(site, rules, rule, demo)
		}
	}
	groups, err := annotationGroups()
	s["reference/annotations.html"] = func(site pages.Site) templ.Component {
		return pages.Annotations(site, rules, groups)
	}
	return err
}

// demonstrate runs the analyzer on a rule's example, so that the page shows what
// the playground would.
func demonstrate(rule docs.Page) (demo pages.Demo, err error) {
	workspace := report.Workspace{
		Files:   []report.File{{Name: "example.pyx", Text: rule.Example}},
		Release: release.Newest.String(),
	}
	if rule.Stub != "" {
		workspace.Files = append(workspace.Files, report.File{Name: "example.pyi", Text: rule.Stub})
	}
	panes := playground.Analyze(report.Request{Workspace: workspace})
	state := permalink.State{Workspace: workspace}
	for _, finding := range panes.Findings {
		if finding.Rule != rule.Name {
			continue
		}
		demo.Finding, state.Finding = &finding, finding.ID
		if finding.Example != nil {
			state.Calls = []string{finding.Example.Call}
		}
		takeaway := playground.Analyze(report.Request{Ask: report.AskTakeaway, Workspace: workspace, Finding: finding.ID}).Takeaway
		if takeaway != nil {
			demo.Test = takeaway.Test
		}
		break
	}
	if panes.Stub != nil {
		demo.Stub = panes.Stub.Text
	}
	if rule.Fixed != "" {
		demo.Diff = diffOf(rule.Example, rule.Fixed)
	}
	demo.Fragment, err = permalink.Encode(state)
	return demo, err
}
