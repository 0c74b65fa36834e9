package pages

import (
	"regexp"
	"strings"

	"github.com/a-h/templ"

	"pyxlens/build/highlight"
)

// markdown renders prose. Invalid Python in it fails the page, and so the build.
func markdown(text string) templ.Component {
	return templ.Raw(highlight.Markdown(text))
}

// phrase renders one line of Markdown without its paragraph.
func phrase(text string) templ.Component {
	markup, err := highlight.Markdown(text)
	return templ.Raw(strings.TrimSuffix(strings.TrimPrefix(markup, "<p>"), "</p>\n"), err)
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

// sentence renders a sentence of a report, which is plain text but for its backticks.
func sentence(text string) templ.Component {
	return templ.Raw(codeSpan.ReplaceAllString(templ.EscapeString(text), "<code>$1</code>"))
}

func codeBlock(language, code string) templ.Component {
	return templ.Raw(highlight.Block(language, code))
}

// plain is a line of Markdown as text, for a page's description.
func plain(text string) string { return strings.ReplaceAll(text, "`", "") }
