package stub

import (
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxAncestors bounds every walk up a class's bases.
const maxAncestors = 32

// parentsOf lists a class's bases, with the methods that their own .pyx adds to a .pxd.
func parentsOf(class *resolve.Class) []*resolve.Class {
	parents := class.Parents()
	for _, parent := range parents {
		if parent.Opaque && parent.Module != nil && parent.Module != class.Module {
			parent.Module.Complete()
		}
	}
	return parents
}

func ownMethod(class *resolve.Class, name string) *resolve.Func {
	if sym := class.Member(name); sym != nil && sym.Kind == resolve.SymFunc {
		return sym.Func
	}
	return nil
}

// constructorOf is the function that the stub shows as a class's __init__, its
// own or inherited, or nil. A __cinit__ stands in for a missing one, unless it
// takes whatever it is given and a base says more.
func constructorOf(class *resolve.Class, depth int) *resolve.Func {
	if init := ownMethod(class, "__init__"); init != nil {
		return init
	}
	if class.Dataclass != nil && class.Dataclass.Init != nil {
		return class.Dataclass.Init
	}
	cinit := ownMethod(class, "__cinit__")
	if class.Type == nil {
		cinit = nil
	}
	if cinit != nil && namesArguments(cinit) {
		return cinit
	}
	if parents := parentsOf(class); len(parents) > 0 && depth < maxAncestors {
		if init := constructorOf(parents[0], depth+1); init != nil {
			return init
		}
	}
	if len(class.Bases) > 0 && !basesAreSeen(class, 0) && (cinit == nil || len(cinit.Params) == 1) {
		return nil
	}
	return cinit
}

func namesArguments(f *resolve.Func) bool {
	for _, p := range f.Params {
		if !p.Self && p.Kind < resolve.StarArgs {
			return true
		}
	}
	return false
}

// basesAreSeen reports whether all that a class inherits is in the project.
func basesAreSeen(class *resolve.Class, depth int) bool {
	written := 0
	for _, base := range class.Bases {
		if generic, ok := base.(*syntax.Subscript); ok {
			base = generic.X
		}
		if !inWords(" object abc.ABC Generic ", canonical(pathOf(class.Module, base))) {
			written++
		}
	}
	parents := parentsOf(class)
	if class.Opaque || class.Node == nil || written > len(parents) || len(parents) > 1 && depth > 2 || depth > maxAncestors {
		return false
	}
	for _, parent := range parents {
		if !basesAreSeen(parent, depth+1) {
			return false
		}
	}
	return true
}

// A lookup is what a class or a base has under a name. At most one field is set.
type lookup struct {
	symbol   *resolve.Symbol
	property *resolve.Property
	attr     *resolve.Var
}

func (l lookup) found() bool { return l != lookup{} }

func findMember(class *resolve.Class, name string, depth int) lookup {
	if p := class.Property(name); p != nil {
		return lookup{property: p}
	}
	if attr := class.Attr(name); attr != nil && attr.Visibility != resolve.Private {
		return lookup{attr: attr}
	}
	if sym := class.Member(name); sym != nil && (sym.Func == nil || sym.Func.Kind != resolve.Cdef) {
		return lookup{symbol: sym}
	}
	parents := parentsOf(class)
	for _, parent := range parents {
		// Each fork uses up depth, so that diamonds upon diamonds stay cheap.
		if next := depth + 1 + 4*(len(parents)-1); next <= maxAncestors {
			if l := findMember(parent, name, next); l.found() {
				return l
			}
		}
	}
	return lookup{}
}
