package stub

import (
	"slices"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// ignoreFor is the comment that lets a method pass a type checker, or "".
func ignoreFor(sig *signature) string {
	switch {
	case dropsSetter(sig.f) || strays(sig):
		return "  # type: ignore[misc]"
	case overridesBadly(sig):
		return "  # type: ignore[override]"
	}
	return ""
}

// strays reports an operator such as __iadd__ that takes other operands than __add__ does.
func strays(sig *signature) bool {
	f := sig.f
	operator, inPlace := strings.CutPrefix(f.Name, "__i")
	if !inPlace || f.Class == nil || len(sig.params) != 2 {
		return false
	}
	plain := findMember(f.Class, "__"+operator, 0).symbol
	if plain == nil || plain.Func == nil || len(plain.Func.Params) != 2 {
		return false
	}
	return Hint(plain.Func.Params[1]) != sig.show(sig.params[1].hint)
}

// dropsSetter reports a read-only property that overrides something writable.
func dropsSetter(f *resolve.Func) bool {
	if f.Role != resolve.Getter || f.Class.Property(f.Name) == nil || f.Class.Property(f.Name).Set != nil {
		return false
	}
	l := inherited(f.Class, f.Name)
	return l.property != nil && l.property.Set != nil || l.attr != nil && l.attr.Visibility == resolve.Public
}

func inherited(class *resolve.Class, name string) lookup {
	for _, parent := range parentsOf(class) {
		if l := findMember(parent, name, 0); l.found() {
			return l
		}
	}
	return lookup{}
}

// overridesBadly reports a method that cannot stand in for the one it overrides.
// Cython allows that, and the stub must say so for a type checker to allow it.
func overridesBadly(sig *signature) bool {
	f := sig.f
	if f.Class == nil || f.Damaged || f.Role > resolve.Getter || inWords(" __init__ __cinit__ __new__ __init_subclass__ ", f.Name) {
		return false
	}
	c := checker{scope: sig.scope, asChecker: true}
	if f.Name == "__eq__" || f.Name == "__ne__" {
		return len(sig.params) == 2 && c.assignable(value{hint: objectHint}, sig.params[1].hint) != Yes ||
			sig.returns != nil && c.assignable(value{hint: sig.returns}, boolHint) != Yes
	}
	var base signature
	switch l := inherited(f.Class, f.Name); {
	case l.symbol != nil && l.symbol.Func != nil:
		base = signatureOf(l.symbol.Func)
	case l.property != nil && l.property.Get != nil:
		base = signatureOf(l.property.Get)
	default:
		return l.found() && f.Role != resolve.Getter
	}
	return !c.substitutes(sig, &base)
}

func (c *checker) substitutes(sig, base *signature) bool {
	if sig.f.Role != base.f.Role || base.returns != nil && sig.returns != nil && c.assignable(value{hint: sig.returns}, base.returns) == No {
		return false
	}
	if n := len(sig.params); n >= 2 && n <= 3 && sig.params[n-2].kind == resolve.StarArgs && sig.params[n-1].kind == resolve.StarStarArgs {
		return true
	}
	covered := make([]bool, len(sig.params))
	for i, wanted := range base.params {
		at := i
		if wanted.kind >= resolve.KeywordOnly {
			at = keywordParam(sig.params, wanted.name)
		}
		if wanted.kind == resolve.StarArgs {
			at = i
		}
		if at < 0 || at >= len(sig.params) {
			return false
		}
		p := sig.params[at]
		renamed := p.name != wanted.name && wanted.kind == resolve.Ordinary && !wanted.Self && !isDunder(sig.f.Name)
		if covered[at] = true; renamed || wanted.optional() && !p.optional() || wanted.kind >= resolve.StarArgs && p.kind != wanted.kind ||
			wanted.hint != nil && c.assignable(value{hint: wanted.hint}, p.hint) == No {
			return false
		}
	}
	for i, p := range sig.params {
		if !covered[i] && !p.optional() && p.kind < resolve.StarArgs {
			return false
		}
	}
	return true
}

func isAbstractMethod(f *resolve.Func) bool {
	return f != nil && f.Node != nil && slices.ContainsFunc(f.Node.Decorators, func(d syntax.Decorator) bool {
		return strings.HasPrefix(pathOf(f.Module, d.X), "abc.abstract")
	})
}

// abstractOwner is the class that leaves one of class's methods abstract, the nearest one, or nil.
func abstractOwner(class *resolve.Class) *resolve.Class {
	owner := class
	for depth := 0; depth < maxAncestors && owner.Type == nil; depth++ {
		for _, sym := range owner.Members {
			if !isAbstractMethod(sym.Func) {
				continue
			}
			if l := findMember(class, sym.Name, 0); l.symbol == sym || l.property != nil && l.property == owner.Property(sym.Name) {
				return owner
			}
		}
		parents := parentsOf(owner)
		if len(parents) == 0 {
			break
		}
		owner = parents[0]
	}
	return nil
}

// inheritsAbstract reports a class that is abstract without saying so, as a stub must.
func inheritsAbstract(class *resolve.Class) bool {
	if class.Node == nil || len(class.Node.Keywords) > 0 || len(class.Bases) != 1 {
		return false
	}
	owner := abstractOwner(class)
	return owner != nil && owner != class
}
