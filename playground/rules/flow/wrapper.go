package flow

import (
	"slices"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Wrap is what a function's decorators do to its arguments.
type Wrap uint8

// The answers, the least troubling first.
const (
	// Transparent hands them on as they are.
	Transparent Wrap = iota
	// Unseen is a decorator whose source is not there.
	Unseen
	// Meddling may change them.
	Meddling
)

// Wrapping says whether the function is given just what its callers pass.
func Wrapping(f *resolve.Func) (wrap Wrap) {
	for _, wrapper := range f.Wrappers {
		if call, ok := wrapper.(*syntax.Call); ok {
			wrapper = call.Func
		}
		switch f.Module.PathOf(wrapper) {
		case "functools.wraps", "abc.abstractmethod", "typing.final", "typing.override", "contextlib.contextmanager", "warnings.deprecated":
			continue
		}
		var decorator *resolve.Func
		if symbol := f.Module.Resolve(wrapper); symbol != nil {
			if symbol = f.Module.Follow(symbol); symbol.Kind == resolve.SymFunc {
				decorator = symbol.Func.Implementation()
			}
		}
		if decorator == nil {
			wrap = Unseen
		} else if meddles(decorator.Node) {
			return Meddling
		}
	}
	return wrap
}

// meddles reports whether a decorator calls a function that it was given with
// anything but its wrapper's own parameters, untouched.
func meddles(decorator *syntax.FuncDef) (found bool) {
	var params []string
	isParam := func(e syntax.Expr) bool {
		name, ok := e.(*syntax.Name)
		return ok && slices.Contains(params, name.Text)
	}
	syntax.Inspect(decorator, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Param:
			params = append(params, n.Name.Text)
		case *syntax.Assign:
			for _, target := range n.Targets {
				item, stores := target.(*syntax.Subscript)
				found = found || isParam(target) || stores && isParam(item.X) || slices.ContainsFunc(items(target), isParam)
			}
		case *syntax.Call:
			if method, ok := n.Func.(*syntax.Attribute); ok && isParam(method.X) && method.Name.Text == "update" {
				found = true
			}
			for _, arg := range n.Args {
				found = found || isParam(n.Func) && !isParam(arg.Value)
			}
		}
		return !found
	})
	return found
}
