package trace

import (
	"cmp"
	"strings"

	"pyxlens/playground/syntax"
)

// A binding gives a name the value of an expression, one of its items if each is
// set, or one of those items' parts. Without an expression it gives an object.
type binding struct {
	name  string
	value syntax.Expr
	each  bool
	// part counts from 1 in a tuple of targets.
	part int
	// captured marks a name in a pattern, whose type Cython may take from the pattern.
	captured bool
}

// eachBinding visits the bindings that the statements make in their own scope.
func eachBinding(body []syntax.Stmt, visit func(binding)) {
	named := func(name string) {
		if name != "" {
			visit(binding{name: name})
		}
	}
	syntax.InspectBody(body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			for _, target := range n.Targets {
				bindTarget(target, binding{value: n.Value}, visit)
			}
		case *syntax.AnnAssign:
			if n.Value != nil {
				bindTarget(n.Target, binding{value: n.Value}, visit)
			}
		case *syntax.AugAssign:
			bindTarget(n.Target, binding{value: &syntax.Binary{Span: n.Span, Op: n.Op, X: n.Target, Y: n.Value}}, visit)
		case *syntax.Walrus:
			bindTarget(n.Target, binding{value: n.Value}, visit)
		case *syntax.For:
			bindTarget(n.Target, binding{value: n.Iter, each: true}, visit)
		case *syntax.VarDecl:
			for _, v := range n.Vars {
				named(v.Name.Text)
			}
		case *syntax.With:
			for _, item := range n.Items {
				bindTarget(item.Target, binding{}, visit)
			}
		case *syntax.Try:
			for _, h := range n.Handlers {
				named(h.Name.Text)
			}
		case *syntax.Match:
			for _, c := range n.Cases {
				eachCapture(c.Pattern, func(name string) { visit(binding{name: name, captured: true}) })
			}
		case *syntax.Import:
			for _, a := range n.Names {
				first, _, _ := strings.Cut(a.Name.Text, ".")
				named(cmp.Or(a.As.Text, first))
			}
		case *syntax.FromImport:
			for _, a := range n.Names {
				named(cmp.Or(a.As.Text, a.Name.Text))
			}
		case *syntax.FuncDef:
			named(n.Name.Text)
			return false
		case *syntax.ClassDef:
			named(n.Name.Text)
			return false
		case *syntax.Lambda:
			return false
		}
		return true
	})
}

func bindTarget(target syntax.Expr, b binding, visit func(binding)) {
	if name, ok := target.(*syntax.Name); ok {
		b.name = name.Text
		visit(b)
	}
	if starred, ok := target.(*syntax.Starred); ok {
		bindTarget(starred.X, binding{}, visit)
	}
	targets, _ := displayItems(target)
	values, isDisplay := displayItems(b.value)
	for i, item := range targets {
		switch {
		case b.part > 0:
			bindTarget(item, binding{}, visit)
		case isDisplay && !b.each && len(values) == len(targets):
			bindTarget(item, binding{value: values[i]}, visit)
		default:
			bindTarget(item, binding{value: b.value, each: b.each, part: i + 1}, visit)
		}
	}
}

func displayItems(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := e.(type) {
	case *syntax.Tuple:
		return e.Items, true
	case *syntax.List:
		return e.Items, true
	}
	return nil, false
}

// boundNames visits each name that the statements bind in their own scope.
func boundNames(body []syntax.Stmt, visit func(string)) {
	eachBinding(body, func(b binding) { visit(b.name) })
}
