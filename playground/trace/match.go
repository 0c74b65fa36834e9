package trace

import (
	"slices"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// execMatch follows a match on a Python object. With any other type, Cython
// settles some patterns at compile time.
func (t *tracer) execMatch(s *syntax.Match) flow {
	t.frame.at = s.Subject.Range()
	if typ := t.typeOf(s.Subject); typ != resolve.AnyObject || t.frame.scope == nil {
		t.unmodelled()
	}
	subject := t.value(s.Subject)
	for _, c := range s.Cases {
		t.frame.at = c.Pattern.Range()
		var captured []boundary.Keyword
		if !t.matches(c.Pattern, subject, &captured) {
			continue
		}
		for _, capture := range captured {
			t.store(capture.Name, capture.Value, resolve.AnyObject)
		}
		if c.Guard == nil || t.test(c.Guard) {
			return t.block(c.Body)
		}
	}
	return onward
}

func (t *tracer) matches(pattern syntax.Expr, v object, captured *[]boundary.Keyword) bool {
	t.descend()
	defer func() { t.nesting-- }()
	switch p := pattern.(type) {
	case *syntax.Name:
		if p.Text != "_" {
			*captured = append(*captured, boundary.Keyword{Name: p.Text, Value: v})
		}
		return true
	case *syntax.Const:
		return t.identical(v, t.value(p))
	case *syntax.Binary:
		if p.Op == "as" {
			return t.matches(p.X, v, captured) && t.matches(p.Y, v, captured)
		}
		if p.Op == "|" {
			return t.matches(p.X, v, captured) || t.matches(p.Y, v, captured)
		}
	case *syntax.Call:
		return t.matchesClass(p, v, captured)
	case *syntax.Dict:
		return t.matchesMapping(p, v, captured)
	case *syntax.Tuple, *syntax.List:
		parts, _ := displayItems(p)
		return t.matchesSequence(parts, v, captured)
	}
	return t.equal(v, t.value(pattern))
}

func (t *tracer) matchesClass(p *syntax.Call, v object, captured *[]boundary.Keyword) bool {
	class := t.value(p.Func)
	// Cython tests a builtin type by its own rules, which may leave subclasses out.
	if class.Kind != boundary.ClassObject || class.Denotes.Class == nil && !isExactBuiltin(t.typed(v)) && t.isInstance(v, class) {
		t.unmodelled()
	}
	if !t.isInstance(v, class) {
		return false
	}
	for _, arg := range p.Args {
		part := v
		if arg.Name.Text != "" {
			// A missing attribute fails the match, and any other exception ends the call.
			if t.catch(func() { part = t.getAttr(v, arg.Name.Text) }) != nil {
				t.unmodelled()
			}
		} else if class.Denotes.Class != nil || len(p.Args) > 1 || !listed(class.Denotes.Lib.Name, selfMatching) {
			t.unmodelled()
		}
		if !t.matches(arg.Value, part, captured) {
			return false
		}
	}
	return true
}

// selfMatching are the builtins whose one positional pattern matches the subject itself.
const selfMatching = "bool bytearray bytes dict float frozenset int list set str tuple"

func isExactBuiltin(v object) bool {
	return v.Class == nil && listed(v.Lib.Name, selfMatching) && v.Lib != boundary.BoolType || v == none
}

// hasShape reports whether a value is one of the exact builtins given. It stops
// at any value that might be registered as a sequence or a mapping.
func (t *tracer) hasShape(v object, shapes ...*boundary.LibType) bool {
	if !isExactBuiltin(t.known(v)) && !v.Is(boundary.BoolType) {
		t.unmodelled()
	}
	return slices.Contains(shapes, v.Lib)
}

func (t *tracer) matchesMapping(p *syntax.Dict, v object, captured *[]boundary.Keyword) bool {
	if !t.hasShape(v, boundary.DictType) {
		return false
	}
	found := make([]int, len(p.Items))
	for i, item := range p.Items {
		if item.Key == nil {
			t.unmodelled()
		}
		if found[i] = t.find(v.Keys, t.value(item.Key)); found[i] < 0 {
			return false
		}
	}
	for i, item := range p.Items {
		if !t.matches(item.Value, v.Items[found[i]], captured) {
			return false
		}
	}
	return true
}

func (t *tracer) matchesSequence(parts []syntax.Expr, v object, captured *[]boundary.Keyword) bool {
	if !t.hasShape(v, boundary.ListType, boundary.TupleType) {
		return false
	}
	if hasStarred(parts) {
		t.unmodelled()
	}
	if len(parts) != len(v.Items) {
		return false
	}
	for i, part := range parts {
		if !t.matches(part, v.Items[i], captured) {
			return false
		}
	}
	return true
}

// eachCapture visits the names that a pattern binds.
func eachCapture(pattern syntax.Expr, visit func(string)) {
	syntax.Inspect(pattern, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			if n.Text != "_" {
				visit(n.Text)
			}
		case *syntax.Call:
			for _, arg := range n.Args {
				eachCapture(arg.Value, visit)
			}
			return false
		case *syntax.Attribute:
			return false
		}
		return true
	})
}
