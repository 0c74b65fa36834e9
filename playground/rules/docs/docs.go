// Package docs holds each rule's documentation. It is a package of its own so
// that the text stays out of the WebAssembly module.
package docs

import "pyxlens/playground/report"

// Page documents one rule.
type Page struct {
	// Name is the rule's, as in "none-crash".
	Name     string
	Severity report.Severity
	// Summary is one sentence of Markdown.
	Summary string
	// Markdown is the rest, in sections that start at level two.
	Markdown string
	// Example is a module that shows the finding, and Fixed the same module mended.
	Example, Fixed string
}

// Pages lists the rules, the gravest first.
func Pages() []Page { return nil }
