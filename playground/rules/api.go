// Package rules finds the problems in a module, and works out their fixes.
package rules

import (
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// DefaultHelpers names the unseen functions that are taken to build an options
// class from a dict.
var DefaultHelpers = []string{"check_or_create_options"}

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
}

// Check runs every rule. It may add to the module's assumptions.
func Check(m *resolve.Module, opts Options) *Result { return &Result{} }

// Fixes works out the fixes of the finding with that ID, the recommended one first.
func (r *Result) Fixes(id string) []report.Fix { return nil }

// FixAll joins every recommended fix that keeps behaviour, or returns nil.
func (r *Result) FixAll() *report.Fix { return nil }

// Takeaway is the patch, test and guideline for one of a finding's fixes, or nil.
func (r *Result) Takeaway(id string, fix int) *report.Takeaway { return nil }

// AllClear says why no fix is needed. It is empty if there is an error or a warning.
func (r *Result) AllClear() string { return "" }
