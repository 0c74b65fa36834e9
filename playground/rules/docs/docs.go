// Package docs holds each rule's documentation. It is a package of its own so
// that the text stays out of the WebAssembly module.
//
// A rule's file opens with its name and severity, then its summary. It ends in an
// "Example" section, whose code blocks are the module, an existing stub if the
// rule needs one, and the module after the first fix.
package docs

import (
	"embed"
	"strings"

	"pyxlens/playground/report"
)

//go:embed *.md
var files embed.FS

var names = []string{
	"rejected-before-conversion", "directive-breaks-body", "none-crash", "directive-has-no-effect", "stub-drift",
	"accepts-more-than-declared", "stricter-than-stub", "silent-conversion", "differs-between-releases",
}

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
	// Stub is the .pyi that stands beside the example, if any.
	Stub string
}

// Pages lists the rules, the gravest first.
func Pages() (pages []Page) {
	for _, name := range names {
		// Every name has its file, as the package's test shows.
		text, _ := files.ReadFile(name + ".md")
		pages = append(pages, parse(name, string(text)))
	}
	return pages
}

func parse(name, text string) Page {
	page := Page{Name: name}
	heading, text, _ := strings.Cut(text, "\n\n")
	page.Severity = report.Severity(strings.TrimSuffix(strings.TrimPrefix(heading, "# "+name+" ("), ")"))
	summary, text, _ := strings.Cut(text, "\n\n")
	page.Summary = strings.ReplaceAll(summary, "\n", " ")
	page.Markdown, text, _ = strings.Cut(text, "\n## Example\n")
	for i, block := range strings.Split(text, "```") {
		language, source, _ := strings.Cut(block, "\n")
		switch {
		case i%2 == 0:
		case language == "pyi":
			page.Stub = source
		case page.Example == "":
			page.Example = source
		default:
			page.Fixed = source
		}
	}
	return page
}
