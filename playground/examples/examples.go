// Package examples holds the playground's examples and the tour's lessons. The
// site is rendered from it; the WASM does not link it.
package examples

import (
	_ "embed"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

//go:embed options-dict.pyx
var optionsDict string

// An Example is an entry of the playground's examples menu.
type Example struct {
	Name      string           `json:"name"`
	Title     string           `json:"title"`
	Summary   string           `json:"summary"`
	Workspace report.Workspace `json:"workspace"`
	// Calls are the telling calls, the most telling first.
	Calls []string `json:"calls"`
}

// Request asks for the three panes and the example's calls.
func (e Example) Request() report.Request {
	return report.Request{Workspace: e.Workspace, Calls: e.Calls}
}

// Opening is the example that the playground opens on.
func Opening() Example {
	return Example{
		Name:    "options-dict",
		Title:   "The options dict",
		Summary: "A helper accepts a dict, but the annotation refuses it first.",
		Workspace: report.Workspace{
			Files:    []report.File{{Name: "pool.pyx", Text: optionsDict}},
			Release:  release.Newest.String(),
			Fragment: true,
		},
		Calls: []string{`Pool(0, {"max_size": 4})`},
	}
}

// All lists the examples menu: the opening example, then each lesson's source.
func All() []Example {
	lessons, err := Lessons()
	if err != nil {
		// The lessons are compiled in, so this is a mistake that any test shows.
		panic(err)
	}
	all := []Example{Opening()}
	for _, lesson := range lessons {
		// In the playground, the next thing may be a paste.
		lesson.Workspace.Fragment = true
		all = append(all, lesson.Example)
	}
	return all
}
