package compare

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/rules"
)

const pending = "the comparison has not landed"

// An Opener resolves a workspace's main file, or says why it cannot.
type Opener func(report.Workspace) (*resolve.Module, error)

// Modules compares two versions of a module, or one version under two releases.
// Either may be nil, for a file that was added or deleted.
func Modules(before, after *resolve.Module, opts rules.Options) *report.Comparison { panic(pending) }

// Patch compares the two sides of a unified diff. The workspace gives the
// settings, and any whole files that the user has added.
func Patch(patch string, w report.Workspace, open Opener) (*report.Comparison, error) { panic(pending) }

// Excerpt cuts the workspace down to what one of its findings needs. If no cut
// keeps the verdict, the files stay whole.
func Excerpt(w report.Workspace, finding string, open Opener) (*report.Excerpt, error) { panic(pending) }

// A Section is one module's part of a review comment. Link may be empty.
type Section struct {
	File       string
	Comparison *report.Comparison
	Link       string
}

// Comment is the Markdown review comment for the comparisons of one change.
func Comment(sections ...Section) string { panic(pending) }

// FindingComment is the Markdown review comment for a report's selected finding,
// or its all-clear, with the tried calls. Link may be empty.
func FindingComment(r *report.Report, link string) string { panic(pending) }
