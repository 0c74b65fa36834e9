package resolve

import "pyxlens/playground/syntax"

// Class is a cdef class or a Python class.
type Class struct {
	Name string
	Loc  Loc
	// Node is nil for a class from a library or an assumption, and for the class
	// assumed around a pasted method.
	Node   *syntax.ClassDef
	Module *Module
	// Home is the dotted name of the module that Python says it is from.
	Home string
	// Outer is the class that it is nested in.
	Outer *Class
	// Type is set for a cdef class.
	Type *Type
	// Base is the cdef class or builtin that a cdef class extends, if any.
	Base *Type
	// Bases are all the bases as written, in Loc.File.
	Bases []syntax.Expr
	// Attrs are the C attributes that it declares, the .pxd's first.
	Attrs []*Var
	// Members are its methods, class variables and nested classes, in order.
	Members    []*Symbol
	Properties []*Property
	Dataclass  *Dataclass
	// Wrappers are a Python class's decorators, other than dataclass.
	Wrappers []syntax.Expr
	Final    bool
	// Opaque is set if only declarations are seen, so that it may have more
	// methods than Members lists. Module.Complete may clear it.
	Opaque     bool
	Directives Directives
	Condition  string
	Dormant    bool

	members    map[string]*Symbol
	attrs      map[string]*Var
	properties map[string]*Property
	parents    []*Class
	fields     []*Field
	depth      int
	// declared is set by a body in the .pxd, and defined by one in the implementation.
	declared, defined bool
	hasChildren       bool
	// skipsInit is a dataclass's init=False.
	skipsInit bool
	// keywordsOnly is set once a KW_ONLY marker has been read.
	keywordsOnly bool
	// listed is set once it is in Module.Classes.
	listed bool
	// funcsBefore counts the functions that stand above the class.
	funcsBefore int
}

// Property is a property in either spelling. Any accessor may be nil.
type Property struct {
	Name          string
	Get, Set, Del *Func
}

// Dataclass describes a class under either dataclass decorator.
type Dataclass struct {
	// Fields are in __init__'s order, inherited ones first.
	Fields []*Field
	// Init is the generated __init__; nil with init=False or a written one.
	Init           *Func
	Frozen, KwOnly bool
	// Unseen is set if a base or an option cannot be read, so that Fields may be incomplete.
	Unseen bool
}

// Field is one field of a dataclass.
type Field struct {
	// Var is the attribute; its Default is the field's, unwrapped from field().
	*Var
	Factory syntax.Expr
	// InInit is false with field(init=False).
	InInit, InitVar, KwOnly bool
}

// QualName is "Pool" or "Outer.Inner".
func (c *Class) QualName() string {
	if c.Outer == nil {
		return c.Name
	}
	return c.Outer.QualName() + "." + c.Name
}

// TypeName is the name that error messages give: "m.Pool" for a cdef class, and "Pool" for a Python class.
func (c *Class) TypeName() string {
	if c.Type == nil || c.Home == "" {
		return c.Name
	}
	return c.Home + "." + c.Name
}

// Member finds a method, class variable or nested class of c itself, or returns nil.
func (c *Class) Member(name string) *Symbol { return c.members[name] }

// Property finds a property of c itself, or returns nil.
func (c *Class) Property(name string) *Property { return c.properties[name] }

// Attr finds a C attribute of c or of a cdef base, or returns nil.
func (c *Class) Attr(name string) *Var {
	for ; c != nil; c = c.Parent() {
		if v := c.attrs[name]; v != nil {
			return v
		}
	}
	return nil
}

// CMethod finds a cdef or cpdef method of c or of a cdef base, or returns nil.
func (c *Class) CMethod(name string) *Func {
	for ; c != nil; c = c.Parent() {
		if s := c.members[name]; s != nil && s.Kind == SymFunc && s.Func.Kind != Def {
			return s.Func
		}
	}
	return nil
}

// Parent is the cdef class that a cdef class extends, or nil.
func (c *Class) Parent() *Class {
	if c.Base == nil {
		return nil
	}
	return c.Base.Class
}

// Parents are the bases that resolve to classes in the project, in order. There is never a cycle.
func (c *Class) Parents() []*Class { return c.parents }

// Extends reports whether c is other or derives from it, as far as can be seen.
func (c *Class) Extends(other *Class) bool {
	found := false
	c.ancestors(func(a *Class) { found = found || a == other })
	return found
}

// ancestors visits c and each class above it once, however the bases join.
func (c *Class) ancestors(visit func(*Class)) {
	for ; len(c.parents) == 1; c = c.parents[0] {
		visit(c)
	}
	if len(c.parents) == 0 {
		visit(c)
		return
	}
	seen := map[*Class]bool{c: true}
	for queue := []*Class{c}; len(queue) > 0; queue = queue[1:] {
		visit(queue[0])
		for _, parent := range queue[0].parents {
			if !seen[parent] {
				seen[parent] = true
				queue = append(queue, parent)
			}
		}
	}
}
