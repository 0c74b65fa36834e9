package boundary

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// maxAncestors bounds a walk over a class's bases, however they are tangled.
const maxAncestors = 100

// ancestors lists a class and its visible bases, depth first, and reports
// whether that is all of them.
func ancestors(c *resolve.Class) (line []*resolve.Class, complete bool) {
	for pending := []*resolve.Class{c}; len(pending) > 0; {
		if len(line) == maxAncestors {
			return line, false
		}
		next := pending[0]
		line = append(line, next)
		if parents := next.Parents(); len(pending) == 1 {
			pending = parents
		} else {
			pending = append(parents[:len(parents):len(parents)], pending[1:]...)
		}
	}
	return line, true
}

// TypeOf is the run-time type of a class's instances.
func TypeOf(c *resolve.Class) Type {
	if lib := libraryClass(c); lib != nil {
		return Type{Lib: lib}
	}
	line, complete := ancestors(c)
	t := Type{Class: c, Lib: ObjectType, Unseen: !complete}
	for _, class := range line {
		if lib := libraryClass(class); lib != nil {
			t.inherit(lib)
			continue
		}
		unseenBases := len(class.Bases) - len(class.Parents())
		for _, base := range class.Bases {
			if lib := libraryBase(class.Module, base); lib != nil {
				t.inherit(lib)
				unseenBases--
			}
		}
		if unseenBases > 0 || len(class.Wrappers) > 0 || class.Node != nil && (len(class.Node.Keywords) > 0 || class.Node.BadHeader || class.Node.BadBody) {
			t.Unseen = true
		}
	}
	return t
}

// inherit adds a library base. Of two unrelated ones, only an enum mixed with
// int or str is modelled.
func (t *Type) inherit(lib *LibType) {
	switch {
	case t.Lib.Extends(lib):
	case lib.Extends(t.Lib):
		t.Lib = lib
	case lib == EnumType && t.Lib == IntType:
		t.Lib = intMixinEnumType
	case lib == EnumType && t.Lib == StrType:
		t.Lib = strMixinEnumType
	default:
		t.Unseen = true
	}
}

// libraryClass is the library class that an extern class declares, or nil.
func libraryClass(c *resolve.Class) *LibType {
	if c.Type == nil || c.Module != nil && c.Home == c.Module.Name && c.Node != nil {
		return nil
	}
	if c.Home == "__builtin__" {
		return Library("builtins." + c.Name)
	}
	return Library(c.Home + "." + c.Name)
}

func libraryBase(m *resolve.Module, base syntax.Expr) *LibType {
	if generic, ok := base.(*syntax.Subscript); ok {
		base = generic.X
	}
	if s := m.Resolve(base); s != nil && s.Class != nil {
		return nil
	}
	return Library(m.PathOf(base))
}

// RuntimeType is the class that a Builtin, Extension or Buffer type tests for.
func RuntimeType(t *resolve.Type) Type {
	if t.Class != nil {
		return TypeOf(t.Class)
	}
	if t.Kind != resolve.Builtin {
		return Type{Lib: ObjectType}
	}
	name := t.Underlying().Name
	switch name {
	case "unicode", "basestring":
		name = "str"
	case "long":
		name = "int"
	case "IOError", "EnvironmentError":
		name = "OSError"
	}
	if lib := builtinType(name); lib != nil {
		return Type{Lib: lib}
	}
	// No value that is modelled is of this type, which is all that a test needs.
	lib := &LibType{Name: name, Kind: Object}
	if strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Warning") {
		lib.Base = BaseExceptionType
	}
	return Type{Lib: lib}
}

// special finds the method of the user's that fills a slot. It is nil, with
// sure set, if there is certainly none.
func (t Type) special(name string) (method *resolve.Func, sure bool) {
	if t.Class == nil {
		return nil, t.Lib != nil && !t.Unseen
	}
	line, _ := ancestors(t.Class)
	for i, class := range line {
		if libraryClass(class) != nil {
			continue
		}
		if class.Opaque && class.Module != nil {
			class.Module.Complete()
		}
		if s := class.Member(name); s != nil {
			// Past a class with several bases, depth first may not be Python's order.
			for _, earlier := range line[:i] {
				if len(earlier.Bases) > 1 {
					return nil, false
				}
			}
			return s.Func, s.Func != nil && !s.Unsure && len(s.Func.Wrappers) == 0
		}
		if class.Opaque {
			return nil, false
		}
	}
	return nil, !t.Unseen
}

// EnumMember is the Python object for a member of a cpdef enum, or the plain
// int for a member of any other C enum.
func EnumMember(e *resolve.EnumDef, m *resolve.EnumMember) *Value {
	v := NewInt(Small(m.Value))
	v.Vague = !m.Known
	if e.Cpdef && e.Name != "" {
		v.Lib, v.Member = enumClass(e), m.Name
	}
	return v
}

func enumClass(e *resolve.EnumDef) *LibType {
	class := &LibType{Name: e.Name, Kind: Int, Base: IntEnumType, enum: e}
	if !e.Scoped && e.Module != nil && e.Module.Release.Has(release.EnumsAreFlags) {
		class.Base = intFlagType
	}
	return class
}
