// Package patch shows the difference between two texts, for `git apply` or for people.
package patch

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// Unified is a diff that `git apply` takes, or "" if the texts are equal.
func Unified(name, before, after string) string { return "" }

// Lines is the same diff to show, with an "@" line for each gap.
func Lines(before, after string, context int) []report.DiffLine { return nil }

// UnifiedEdits is Unified for each of the project's files that the edits touch.
func UnifiedEdits(p *resolve.Project, edits []report.Edit) string { return "" }

// EditLines is Lines for each such file, under its name if there are several.
func EditLines(p *resolve.Project, edits []report.Edit) []report.DiffLine { return nil }
