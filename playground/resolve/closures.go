package resolve

import "pyxlens/playground/syntax"

// Yields reports whether a function's own body has a yield.
func Yields(body []syntax.Stmt) (found bool) {
	syntax.InspectBody(body, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.Yield:
			found = true
		case *syntax.FuncDef, *syntax.Lambda, *syntax.ClassDef:
			return false
		}
		return !found
	})
	return found
}

// refuseBuffersInClosures fails for each buffer that would have to outlive the C
// function: any in a generator or coroutine, and one that an inner scope reads.
func (s *scope) refuseBuffersInClosures(f *Func) {
	var lazy bool
	var captured nameSet
	check := func(v *Var) {
		if v.Type.Kind != Buffer {
			return
		}
		if captured == nil {
			lazy, captured = f.Node.Async || Yields(f.Node.Body), capturedNames(f.Node.Body)
		}
		if lazy || captured[v.Name] {
			s.fail(closing, v.Loc.Span, buffersAreLocal)
		}
	}
	for _, p := range f.Params {
		check(&p.Var)
	}
	for _, v := range f.locals {
		check(v)
	}
}

// capturedNames are those that an inner scope certainly takes from the body: it
// reads them, and binds them nowhere.
func capturedNames(body []syntax.Stmt) nameSet {
	captured := nameSet{}
	syntax.InspectBody(body, func(n syntax.Node) bool {
		if !opensScope(n) {
			return true
		}
		read, bound := nameSet{}, nameSet{}
		syntax.Inspect(n, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Name:
				read[n.Text] = true
			case *syntax.Param:
				bound[n.Name.Text] = true
				// A default is evaluated outside.
				return false
			case *syntax.VarDecl:
				for _, declared := range n.Vars {
					bound[declared.Name.Text] = true
				}
			}
			bound.addBound(n)
			return true
		})
		for name := range read {
			captured[name] = captured[name] || !bound[name]
		}
		return false
	})
	return captured
}

func opensScope(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FuncDef, *syntax.Lambda:
		return true
	case *syntax.Comprehension:
		return n.Kind == syntax.Generator
	}
	return false
}
