package flow

import (
	"strings"

	"pyxlens/playground/resolve"
)

// Kind is a set of builtin types.
type Kind uint16

// The kinds, the most telling first.
const (
	Dict Kind = 1 << iota
	Str
	Bytes
	List
	Tuple
	Set
	Int
	Float
	None

	numbers = Int | Float
)

var kinds = [...]struct{ name, sample, check string }{
	{"dict", "{}", "PyDict_Check"},
	{"str", `"a"`, "PyUnicode_Check"},
	{"bytes", `b"a"`, "PyBytes_Check"},
	{"list", "[1]", "PyList_Check"},
	{"tuple", "(1,)", "PyTuple_Check"},
	{"set", "{1}", "PySet_Check"},
	{"int", "1", "PyLong_Check"},
	{"float", "1.5", "PyFloat_Check"},
	{"None", "None", ""},
}

// Split lists the single kinds in the set.
func (k Kind) Split() (single []Kind) {
	for ; k != 0; k &= k - 1 {
		single = append(single, k&-k)
	}
	return single
}

func (k Kind) index() (i int) {
	for ; k > 1; k >>= 1 {
		i++
	}
	return i
}

// Sample is a single kind's value, as an expression.
func (k Kind) Sample() string { return kinds[k.index()].sample }

// KindNamed is the kind of a builtin type, or 0.
func KindNamed(name string) Kind {
	if name == "unicode" {
		return Str
	}
	for i, kind := range kinds {
		if kind.name == name {
			return 1 << i
		}
	}
	return 0
}

// kindAt is the kind that a class with that dotted origin stands for, or 0.
func kindAt(path string) Kind {
	home, name := "", path
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		home, name = path[:dot], path[dot+1:]
	}
	switch {
	case home == "builtins":
		return KindNamed(name)
	case path == "types.NoneType":
		return None
	case home == "collections.abc" || home == "typing":
		if name == "Mapping" || name == "MutableMapping" || name == "Dict" {
			return Dict
		}
	}
	return 0
}

// kindCheckedBy is the kind that a C API function such as PyDict_Check tests for, or 0.
func kindCheckedBy(name string) Kind {
	name = strings.TrimSuffix(name, "Exact")
	for i, kind := range kinds {
		if kind.check == name && name != "" {
			return 1 << i
		}
	}
	return 0
}

// Value is what is being followed: one Kind, an instance of Class, or a stranger to both.
type Value struct {
	Kind     Kind
	Class    *resolve.Class
	Stranger bool
}

// Anything decides no test. Following it finds out which values are worth following.
var Anything = Value{}

// Name is the value's type, as source spells it.
func (v Value) Name() string {
	if v.Class != nil {
		return v.Class.Name
	}
	return kinds[v.Kind.index()].name
}

func (v Value) is(k Kind) bool { return v.Kind == k && !v.Stranger }

// RefusedBy reports whether assigning the value to the type surely fails.
func (v Value) RefusedBy(t *resolve.Type) bool {
	switch {
	case v == Anything:
		return false
	case v.is(None):
		return t.Kind == resolve.Int || t.Kind == resolve.Float
	case v.Stranger:
		return t.Kind == resolve.Extension && v.Class != nil && t.Class != nil && t.Class.Extends(v.Class)
	}
	switch t.Kind {
	case resolve.Extension:
		return t.Class != nil && !extendsBuiltin(t.Class) && !Related(t.Class, v.Class)
	case resolve.Builtin:
		k := KindNamed(t.Name)
		if v.Class != nil {
			// An instance may convert itself to a number.
			return k&^numbers != 0
		}
		return k != 0 && k != v.Kind && (k|v.Kind)&^numbers != 0
	case resolve.Int, resolve.Float:
		return v.Kind&^numbers != 0
	}
	return false
}

func extendsBuiltin(c *resolve.Class) bool {
	for c.Parent() != nil {
		c = c.Parent()
	}
	return c.Base != nil && c.Base.Name != "object"
}

// hasAttribute reports whether the value has the attribute, where hinted is the
// class that the function was written for.
func (v Value) hasAttribute(name string, hinted *resolve.Class) truth {
	switch {
	case v == Anything || v.Stranger:
		return undecided
	case strings.HasPrefix(name, "__"):
		return undecided
	case v.is(None):
		return no
	case v.is(Dict):
		return truthOf(strings.Contains(" clear copy fromkeys get items keys pop popitem setdefault update values ", " "+name+" "))
	case v.Class != nil && HasMember(v.Class, name):
		return yes
	case hinted != nil && HasMember(hinted, name):
		return no
	}
	return undecided
}

// HasMember reports whether a class or a cdef base declares the name in any way.
func HasMember(c *resolve.Class, name string) bool {
	if c.Attr(name) != nil || c.CMethod(name) != nil {
		return true
	}
	for ; c != nil; c = c.Parent() {
		if c.Member(name) != nil || c.Property(name) != nil {
			return true
		}
	}
	return false
}
