package syntax

import (
	"maps"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/python"
)

func TestSignaturesAgreeWithTreeSitter(t *testing.T) {
	files := corpus(t, ".py", ".pyi")
	parser := sitter.NewParser()
	parser.SetLanguage(python.GetLanguage())
	compared := 0
	for i, name := range slices.Sorted(maps.Keys(files)) {
		// Tree-sitter is the slow one, so it gets every third file.
		if i%3 != 0 {
			continue
		}
		source := []byte(files[name])
		tree, err := parser.ParseCtx(t.Context(), nil, source)
		if err != nil {
			t.Fatal(err)
		}
		// Its grammar lacks some newer Python, and a broken tree is no second opinion.
		if !tree.RootNode().HasError() {
			ours, theirs := signatures(Parse(name, files[name], Options{})), sitterSignatures(tree.RootNode(), source)
			if !slices.Equal(ours, theirs) {
				at := 0
				for at < min(len(ours), len(theirs))-1 && ours[at] == theirs[at] {
					at++
				}
				t.Errorf("%s:\n  ours %q\ntheirs %q", name, ours[at:at+1], theirs[at:at+1])
			}
			compared += len(ours)
		}
		tree.Close()
	}
	if compared < 5000 {
		t.Errorf("only %d definitions were compared", compared)
	}
}

func signatures(f *File) (all []string) {
	outer := func(x Expr) string {
		if x == nil {
			return ""
		}
		return f.Text(f.Outer(x))
	}
	Inspect(f, func(n Node) bool {
		switch n := n.(type) {
		case *ClassDef:
			pieces := []string{"class", n.Name.Text, strings.Repeat("@", len(n.Decorators))}
			for _, base := range n.Bases {
				pieces = append(pieces, outer(base))
			}
			for _, keyword := range n.Keywords {
				pieces = append(pieces, f.Text(keyword.Span))
			}
			all = append(all, strings.Join(pieces, "|"))
		case *FuncDef:
			pieces := []string{"def", n.Name.Text, strings.Repeat("@", len(n.Decorators))}
			if n.Async {
				pieces[0] = "async"
			}
			for _, p := range n.Params {
				kind := [...]string{Ordinary: "", PositionalOnly: "/", KeywordOnly: "="}[p.Kind]
				pieces = append(pieces, kind+"**"[:p.Star]+p.Name.Text+":"+outer(p.Annotation)+"="+outer(p.Default))
			}
			all = append(all, strings.Join(append(pieces, outer(n.Returns)), "|"))
		}
		return true
	})
	return all
}

func sitterSignatures(n *sitter.Node, source []byte) (all []string) {
	if kind := n.Type(); kind == "class_definition" || kind == "function_definition" {
		decorators := ""
		for _, sibling := range namedChildren(n.Parent()) {
			if sibling.Type() == "decorator" {
				decorators += "@"
			}
		}
		pieces := []string{n.Child(0).Type(), field(n, "name", source), decorators}
		for _, base := range namedChildren(n.ChildByFieldName("superclasses")) {
			pieces = append(pieces, base.Content(source))
		}
		if kind == "function_definition" {
			pieces = append(pieces, sitterParams(n.ChildByFieldName("parameters"), source)...)
			pieces = append(pieces, field(n, "return_type", source))
		}
		all = append(all, strings.Join(pieces, "|"))
	}
	for _, child := range namedChildren(n) {
		if child.EndPoint().Row > child.StartPoint().Row || strings.HasSuffix(child.Type(), "definition") || child.Type() == "block" {
			all = append(all, sitterSignatures(child, source)...)
		}
	}
	return all
}

func sitterParams(list *sitter.Node, source []byte) (params []string) {
	kind := ""
	for _, p := range namedChildren(list) {
		name := p.Content(source)
		if strings.HasSuffix(p.Type(), "parameter") {
			name = p.NamedChild(0).Content(source)
		}
		rest := ":" + field(p, "type", source) + "=" + field(p, "value", source)
		switch {
		case name == "/":
			for i := range params {
				params[i] = "/" + params[i]
			}
		case name == "*":
			kind = "="
		case name[0] == '*':
			params, kind = append(params, name+rest), "="
		default:
			params = append(params, kind+name+rest)
		}
	}
	return params
}

func field(n *sitter.Node, name string, source []byte) string {
	if child := n.ChildByFieldName(name); child != nil {
		return child.Content(source)
	}
	return ""
}

func namedChildren(n *sitter.Node) (children []*sitter.Node) {
	if n == nil {
		return nil
	}
	cursor := sitter.NewTreeCursor(n)
	defer cursor.Close()
	for more := cursor.GoToFirstChild(); more; more = cursor.GoToNextSibling() {
		if child := cursor.CurrentNode(); child.IsNamed() && child.Type() != "comment" {
			children = append(children, child)
		}
	}
	return children
}
