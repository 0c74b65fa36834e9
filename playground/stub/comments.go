package stub

import (
	"sort"
	"strings"

	"pyxlens/playground/syntax"
)

// commentHints are the hints in a function's `# type:` comments.
type commentHints struct {
	params  []*hint
	returns *hint
}

func (c commentHints) param(i int) *hint {
	if i < len(c.params) {
		return c.params[i]
	}
	return nil
}

// typeComments reads the comments between a function's name and its body:
// `# type: int` after a parameter, and `# type: (int, str) -> bool` after the colon.
func (sig *signature) typeComments() (found commentHints) {
	node := sig.f.Node
	if node == nil || len(node.Body) == 0 || len(node.Params) != len(sig.f.Params) {
		return found
	}
	comments := sig.file.Comments
	first := sort.Search(len(comments), func(i int) bool { return comments[i].Start > node.Parens.Start })
	next := 0
	for _, comment := range comments[first:] {
		if comment.Start > node.Body[0].Range().Start {
			break
		}
		text, ok := strings.CutPrefix(strings.TrimLeft(sig.file.Text(comment), "# \t"), "type:")
		if text = strings.TrimSpace(text); !ok || strings.HasPrefix(text, "ignore") {
			continue
		}
		if found.params == nil {
			found.params = make([]*hint, len(node.Params))
		}
		if comment.Start > node.Parens.End {
			sig.readSignatureComment(text, &found)
			break
		}
		for next < len(node.Params) && node.Params[next].Start < comment.Start {
			next++
		}
		if next > 0 {
			found.params[next-1] = sig.commentHint(text, inward)
		}
	}
	return found
}

func (sig *signature) readSignatureComment(text string, found *commentHints) {
	params, result, ok := strings.Cut(text, "->")
	if params = strings.TrimSpace(params); !ok || len(params) < 2 || params[0] != '(' {
		return
	}
	found.returns = sig.commentHint(result, outward)
	file, e := syntax.ParseExpr("[" + strings.ReplaceAll(params[1:len(params)-1], "*", "") + "]")
	list, ok := e.(*syntax.List)
	if !ok {
		return
	}
	// A method's comment may leave out self.
	skipped := len(found.params) - len(list.Items)
	if skipped != 0 && (skipped != 1 || !sig.f.Params[0].Self) {
		return
	}
	for i, item := range list.Items {
		if h := sig.in(file).annotation(item, inward); h != ellipsisHint {
			found.params[skipped+i] = h
		}
	}
}

func (s scope) commentHint(text string, way flow) *hint {
	file, e := syntax.ParseExpr(strings.TrimSpace(text))
	if len(file.Errors) > 0 {
		return nil
	}
	return s.in(file).annotation(e, way)
}
