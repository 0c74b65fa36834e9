// Package highlight renders Markdown and code as HTML for the static pages. It
// colours with tree-sitter's Python grammar, which also judges whether the
// Python and the stubs on those pages are valid.
package highlight

import (
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Typographer),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(fences{}, 0))),
)

// Markdown renders text with its code coloured. It fails if a block marked
// python or pyi is not valid Python. Raw HTML is left out.
func Markdown(text string) (string, error) {
	var markup strings.Builder
	err := markdown.Convert([]byte(text), &markup)
	return markup.String(), err
}

type fences struct{}

func (fences) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindFencedCodeBlock, renderFence)
}

func renderFence(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	block := node.(*ast.FencedCodeBlock)
	markup, err := Block(string(block.Language(source)), string(block.Lines().Value(source)))
	if err == nil {
		_, err = w.WriteString(markup)
	}
	return ast.WalkContinue, err
}

// Block renders code in a language as a fence names it.
func Block(language, code string) (markup string, err error) {
	switch language {
	case "python", "py", "pyi":
		markup, err = Python(code)
	case "cython", "pyx", "pxd":
		markup, err = Cython(code)
	case "diff":
		markup = diff(code)
	default:
		markup = html.EscapeString(code)
	}
	return `<pre class="code-block"><code>` + markup + "</code></pre>\n", err
}

func diff(code string) string {
	var markup strings.Builder
	for line := range strings.Lines(code) {
		text := html.EscapeString(line)
		switch line[0] {
		case '+':
			text = `<ins data-tone="passes">` + text + "</ins>"
		case '-':
			text = `<del data-tone="refuses">` + text + "</del>"
		}
		markup.WriteString(text)
	}
	return markup.String()
}
