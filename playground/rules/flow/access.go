package flow

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Access is a C attribute or method, reached through an expression of a cdef
// class. Without the GIL an argument counts too, since no type test can be made there.
type Access struct {
	// Node is the attribute or the argument, and Base the expression of the class.
	Node, Base syntax.Expr
	// Member is empty for an argument.
	Member string
	Class  *resolve.Class
	// Hidden is set if Python code could not make the same access.
	Hidden bool
	// Plain is set if Python code would get just the same from it.
	Plain bool
	// Nogil is set where the GIL is released, and Guarded where a missing attribute is provided for.
	Nogil, Guarded bool
}

// Accesses lists those in the body, nested functions included.
func (s *Scope) Accesses() []Access {
	finder := accessFinder{scope: s, nogil: s.Func.Node.Nogil}
	syntax.InspectBody(s.Func.Node.Body, finder.visit)
	return finder.found
}

type accessFinder struct {
	scope          *Scope
	found          []Access
	nogil, guarded bool
	// hidden holds the names that an enclosing nested function or comprehension binds.
	hidden []string
	// written are the targets of the current statement, and result its returned value.
	written []syntax.Expr
	result  syntax.Expr
}

func (f *accessFinder) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Attribute:
		f.attribute(n)
	case *syntax.Call:
		for _, arg := range n.Args {
			if f.nogil && f.scope.ClassOf(arg.Value) != nil {
				f.found = append(f.found, Access{Node: arg.Value, Base: arg.Value, Class: f.scope.ClassOf(arg.Value), Nogil: true})
			}
		}
	case *syntax.Assign:
		f.written = n.Targets
	case *syntax.AugAssign:
		f.written = []syntax.Expr{n.Target}
	case *syntax.Return:
		f.result = n.Value
	case *syntax.With:
		nogil := f.nogil
		for _, item := range n.Items {
			nogil = f.releasesGIL(item.X, nogil)
		}
		return f.within(n, nogil, f.guarded, nil)
	case *syntax.For:
		return f.within(n, f.releasesGIL(n.Iter, f.nogil), f.guarded, nil)
	case *syntax.If:
		test, _ := n.Clauses[0].Cond.(*syntax.Call)
		return f.within(n, f.nogil, f.guarded || test != nil && CalleeName(test) == "hasattr", nil)
	case *syntax.Try:
		return f.within(n, f.nogil, f.guarded || f.catchesAttributeError(n), nil)
	case *syntax.FuncDef:
		return f.within(n, false, f.guarded, boundIn(n, n.Params))
	case *syntax.Lambda:
		return f.within(n, false, f.guarded, boundIn(nil, n.Params))
	case *syntax.Comprehension:
		var names []string
		for _, loop := range n.Loops {
			names = appendTargets(names, loop.Target)
		}
		return f.within(n, f.nogil, f.guarded, names)
	}
	return true
}

// within visits a node's children under other conditions.
func (f *accessFinder) within(n syntax.Node, nogil, guarded bool, names []string) bool {
	outerNogil, outerGuarded, outerNames := f.nogil, f.guarded, len(f.hidden)
	f.nogil, f.guarded, f.hidden = nogil, guarded, append(f.hidden, names...)
	syntax.Inspect(n, func(child syntax.Node) bool { return child == n || f.visit(child) })
	f.nogil, f.guarded, f.hidden = outerNogil, outerGuarded, f.hidden[:outerNames]
	return false
}

func (f *accessFinder) releasesGIL(e syntax.Expr, released bool) bool {
	if call, ok := e.(*syntax.Call); ok {
		if CalleeName(call) == "prange" {
			return true
		}
		e = call.Func
	}
	switch CalleeName(&syntax.Call{Func: e}) {
	case "nogil":
		return true
	case "gil":
		return false
	}
	return released
}

func (f *accessFinder) catchesAttributeError(try *syntax.Try) bool {
	for _, handler := range try.Handlers {
		for _, caught := range append([]syntax.Expr{handler.Type}, items(handler.Type)...) {
			if caught != nil && f.scope.path(caught) == "builtins.AttributeError" {
				return true
			}
		}
	}
	return false
}

func boundIn(def *syntax.FuncDef, params []*syntax.Param) (names []string) {
	for _, p := range params {
		names = append(names, p.Name.Text)
	}
	if def != nil {
		syntax.InspectBody(def.Body, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Assign:
				names = appendTargets(names, n.Targets...)
			case *syntax.AnnAssign:
				names = appendTargets(names, n.Target)
			case *syntax.For:
				names = appendTargets(names, n.Target)
			}
			return true
		})
	}
	return names
}

func appendTargets(names []string, targets ...syntax.Expr) []string {
	for _, target := range targets {
		if name, ok := target.(*syntax.Name); ok {
			names = append(names, name.Text)
		}
		names = appendTargets(names, items(target)...)
	}
	return names
}

func (f *accessFinder) attribute(e *syntax.Attribute) {
	class := f.scope.ClassOf(e.X)
	if class == nil {
		return
	}
	if root := Root(e); root != nil {
		for _, name := range f.hidden {
			if name == root.Text {
				return
			}
		}
	}
	access := Access{Node: e, Base: e.X, Member: e.Name.Text, Class: class, Nogil: f.nogil, Guarded: f.guarded}
	if attr := class.Attr(e.Name.Text); attr != nil {
		written := f.writes(e, f.written)
		access.Hidden = attr.Visibility == resolve.Private || attr.Visibility == resolve.Readonly && written
		// Text may be taken as a C string, which a temporary object cannot give.
		container := attr.Type.Kind == resolve.Builtin && KindNamed(attr.Type.Name)&^(Str|Bytes) != 0
		access.Plain = !access.Hidden && !f.nogil && (container ||
			f.result == syntax.Expr(e) && f.scope.Func.Returns.Type.Kind == resolve.Object)
	} else if method := class.CMethod(e.Name.Text); method != nil {
		access.Hidden = method.Kind == resolve.Cdef
	} else {
		return
	}
	f.found = append(f.found, access)
}

func (f *accessFinder) writes(e syntax.Expr, targets []syntax.Expr) bool {
	for _, target := range targets {
		if target == e || f.writes(e, items(target)) {
			return true
		}
	}
	return false
}
