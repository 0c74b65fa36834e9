package resolve

import "pyxlens/playground/syntax"

// FuncKind says how a function is compiled.
type FuncKind uint8

// The kinds of function. @cython.ccall, @cython.cfunc and a .pxd count as the keywords do.
const (
	Def FuncKind = iota
	Cpdef
	Cdef
)

// Role says what a function is to its class.
type Role uint8

// The roles.
const (
	Function Role = iota
	Method
	ClassMethod
	StaticMethod
	Getter
	Setter
	Deleter
)

// Func is one function or method.
type Func struct {
	// Name is the property's for a getter, setter or deleter.
	Name string
	Loc  Loc
	// Node is nil for a dataclass's generated __init__. For a cimported function
	// it is the declaration in the .pxd: see Implementation.
	Node   *syntax.FuncDef
	Module *Module
	Class  *Class
	Kind   FuncKind
	Role   Role
	// Params are in the order written, self included.
	Params  []*Param
	Returns Var
	// Directives are those that its signature is compiled under, and BodyDirectives its body.
	Directives, BodyDirectives Directives
	// Special marks a method that fills a slot of a cdef class, such as __init__ or __add__.
	Special bool
	// Wrappers are the decorators that run at import and may replace the function.
	Wrappers []syntax.Expr
	// Overload marks a typing.overload variant.
	Overload bool
	// Declared is its declaration in the module's .pxd, if any.
	Declared *Func
	// Condition labels the arm of an IF that holds it; Dormant is set if that arm
	// is not the one compiled. Assumed is set if that is an assumption.
	Condition string
	Dormant   bool
	Assumed   *Assumption
	// Damaged is set if its signature has a syntax error, so that it gets no verdict.
	Damaged bool

	id         string
	locals     []*Var
	nested     map[*syntax.FuncDef]*Func
	variables  map[string]*Var
	definition *Func
	// superseded is set when a later definition takes the name for good.
	superseded bool
}

// QualName is "f" or "Pool.__init__".
func (f *Func) QualName() string {
	if f.Class == nil {
		return f.Name
	}
	return f.Class.QualName() + "." + f.Name
}

// ID is unique in the module, and the same on every release and after edits
// elsewhere: QualName, with a suffix for a setter, a deleter or a repeated name.
func (f *Func) ID() string {
	if f.id == "" {
		return f.QualName()
	}
	return f.id
}

// Param finds a parameter by name, or returns nil.
func (f *Func) Param(name string) *Param {
	for _, p := range f.Params {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// Reachable reports whether Python code can call it.
func (f *Func) Reachable() bool {
	if f.Kind == Cdef || f.superseded || f.Overload {
		return false
	}
	switch f.Name {
	case "__dealloc__", "__getbuffer__", "__releasebuffer__":
		return !f.Special
	}
	return true
}

// Implementation is the definition behind a .pxd's declaration, f itself if it
// has a body, or nil if the body cannot be seen.
func (f *Func) Implementation() *Func {
	if f.Node == nil || f.Node.Body != nil || f.Node.Kind == syntax.Def {
		return f
	}
	f.Module.Complete()
	return f.definition
}

// Locals lists the variables that the body declares with cdef, an annotation,
// cython.declare or cython.locals. Inferred types are not modelled here.
func (f *Func) Locals() []*Var { return f.locals }

// Nested is the function that a def statement in f's body defines, or nil.
func (f *Func) Nested(node *syntax.FuncDef) *Func { return f.nested[node] }

// Local finds a parameter or a declared local, or returns nil.
func (f *Func) Local(name string) *Var {
	if f.variables != nil {
		return f.variables[name]
	}
	if p := f.Param(name); p != nil {
		return &p.Var
	}
	for _, v := range f.locals {
		if v.Name == name {
			return v
		}
	}
	return nil
}
