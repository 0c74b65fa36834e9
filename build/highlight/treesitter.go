//go:build cgo

package highlight

import (
	"context"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/python"
)

// Python colours Python or a stub, and fails if it is not valid.
func Python(source string) (string, error) {
	markup, root, err := colour(source)
	if err == nil && root.HasError() {
		err = fmt.Errorf("line %d is not valid Python:\n%s", firstError(root).StartPoint().Row+1, source)
	}
	return markup, err
}

// Cython colours Cython. The grammar does not know it, but still finds its tokens.
func Cython(source string) (string, error) {
	markup, _, err := colour(source)
	return markup, err
}

func colour(source string) (string, *sitter.Node, error) {
	root, err := sitter.ParseCtx(context.Background(), []byte(source), python.GetLanguage())
	if err != nil {
		return "", nil, err
	}
	p := painter{source: source}
	p.paint(root)
	p.write("", len(source))
	return p.markup.String(), root, nil
}

func firstError(node *sitter.Node) *sitter.Node {
	for i := range int(node.ChildCount()) {
		if child := node.Child(i); child.HasError() {
			return firstError(child)
		}
	}
	return node
}

type painter struct {
	source       string
	markup       strings.Builder
	written      int
	previousWord string
}

func (p *painter) paint(node *sitter.Node) {
	if node.ChildCount() > 0 && node.Type() != "string" {
		for i := range int(node.ChildCount()) {
			p.paint(node.Child(i))
		}
		return
	}
	start, end := int(node.StartByte()), int(node.EndByte())
	p.write("", start)
	p.write(p.classOf(node, p.source[start:end]), end)
	p.previousWord = p.source[start:end]
}

func (p *painter) write(class string, end int) {
	text := html.EscapeString(p.source[p.written:end])
	if class != "" {
		text = `<span class="code-` + class + `">` + text + "</span>"
	}
	p.markup.WriteString(text)
	p.written = end
}

var (
	// In Cython's own statements the grammar takes even Python's keywords for names.
	keywordsAsNames = strings.Fields("cdef cpdef ctypedef cimport readonly public extern inline nogil class def from not")
	builtinTypes    = strings.Fields("bint bool bytes char dict double float int list long object set str tuple unsigned void")
)

// classOf names a token's colour, as web/src/styles/code.css has them.
func (p *painter) classOf(token *sitter.Node, text string) string {
	switch kind := token.Type(); {
	case text == "":
		return ""
	case kind == "comment" || kind == "string":
		return kind
	case kind == "integer" || kind == "float" || kind == "true" || kind == "false" || kind == "none":
		return "constant"
	case strings.HasPrefix(p.wordAt(token), "@"):
		return "decorator"
	case !unicode.IsLetter(rune(text[0])) && text[0] != '_':
		return ""
	case !token.IsNamed() || slices.Contains(keywordsAsNames, text):
		return "keyword"
	case p.previousWord == "def" || p.previousWord == "class":
		return "definition"
	case slices.Contains(builtinTypes, text) || unicode.IsUpper(rune(text[0])):
		return "type"
	}
	return ""
}

// wordAt is the text from the last space or bracket to the token's end.
func (p *painter) wordAt(token *sitter.Node) string {
	before := p.source[:token.EndByte()]
	return before[strings.LastIndexAny(before, " \n(")+1:]
}
