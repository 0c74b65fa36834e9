package pages

import (
	"strings"

	"pyxlens/playground/report"
)

// A Demo is what the analyzer makes of a rule's example.
type Demo struct {
	Finding          *report.Finding
	Stub, Diff, Test string
	// Fragment opens the example in the playground.
	Fragment string
}

// An AnnotationGroup is one section of the table of annotations.
type AnnotationGroup struct {
	Title, Preamble string
	Tables          []AnnotationTable
}

func (g AnnotationGroup) id() string { return strings.ReplaceAll(strings.ToLower(g.Title), " ", "-") }

// An AnnotationTable shows one way to declare a parameter.
type AnnotationTable struct {
	Form string
	Rows []AnnotationRow
}

// An AnnotationRow shows one value on every release.
type AnnotationRow struct {
	Value string
	// Fragment opens the row's call in the playground.
	Fragment string
	cells    []annotationCell
}

type annotationCell struct {
	tone     report.Tone
	label    string
	releases int
}

// Add records the next release's answer. Neighbours that agree share a cell, so
// that a difference stands out.
func (r *AnnotationRow) Add(tone report.Tone, label string) {
	if last := len(r.cells) - 1; last >= 0 && r.cells[last].label == label {
		r.cells[last].releases++
	} else {
		r.cells = append(r.cells, annotationCell{tone, label, 1})
	}
}

func toneOf(severity report.Severity) string {
	switch severity {
	case report.SeverityError:
		return string(report.ToneRefuses)
	case report.SeverityWarning:
		return string(report.ToneConverts)
	}
	return string(report.ToneChecks)
}
