package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// Reason says where a variable's type came from, or why its annotation gave none.
type Reason uint8

// The reasons. The first four give a type; the others leave AnyObject.
const (
	FromCType Reason = iota
	FromAnnotation
	FromPxd
	// FromDecorator is @cython.locals or @cython.returns.
	FromDecorator

	Undeclared
	// DirectiveOff is annotation_typing=False; Var.Cause is where it was set,
	// or nowhere for a build flag.
	DirectiveOff
	// WideUnion has more than one type beside None.
	WideUnion
	// Quoted is a string that Cython does not read as a type.
	Quoted
	// PythonClass is a class that is not a cdef class.
	PythonClass
	// PythonImport is a name that is imported, not cimported.
	PythonImport
	// Alias is an ordinary Python variable.
	Alias
	// ReleaseIgnores is a form that later releases enforce.
	ReleaseIgnores
	// PlaceIgnores is a place where Cython does not use such an annotation, as
	// `-> float` on a def.
	PlaceIgnores
	// NotAType is any other annotation, `object` and `Any` among them.
	NotAType
)

// Visibility says whether Python code can reach an attribute of a cdef class.
type Visibility uint8

// The visibilities.
const (
	Private Visibility = iota
	Readonly
	Public
)

// Var is anything that receives a value: a parameter, local, attribute, module
// variable or return value.
type Var struct {
	Name string
	// Loc is the name.
	Loc Loc
	// Type is never nil.
	Type   *Type
	Reason Reason
	// Ignored is the type that the annotation would give, but for DirectiveOff or
	// for being on a module variable; nil if none.
	Ignored *Type
	// Cause is the source that is responsible for Type.
	Cause Loc
	// Annotation and Default are in Loc.File, and may be nil.
	Annotation syntax.Expr
	Default    syntax.Expr
	// CDecl is set for a variable declared with cdef or cython.declare, or by an
	// annotation that makes it a C variable or attribute.
	CDecl      bool
	Visibility Visibility
	// Owner is the class that declares an attribute.
	Owner *Class
}

// InferredAs is the type that inference takes a variable to have. It may be that
// of an annotation which is not enforced, so that a local which is given the
// variable's value does enforce it.
func (m *Module) InferredAs(v *Var) *Type {
	if v.Type == AnyObject && v.Ignored != nil && m.Release.Has(release.InfersFromAnnotations) {
		return v.Ignored
	}
	return v.Type
}

// ParamKind says how an argument may be given.
type ParamKind uint8

// The kinds of parameter.
const (
	Ordinary ParamKind = iota
	PositionalOnly
	KeywordOnly
	StarArgs
	StarStarArgs
)

// Param is one parameter.
type Param struct {
	Var
	Kind ParamKind
	Func *Func
	// Node is nil in a generated __init__.
	Node *syntax.Param
	// Self marks the first parameter of a method or class method.
	Self bool
	// Optional is set if it has a default, or a default factory.
	Optional bool
	// AcceptsNone says whether None passes the argument check. It is set for C
	// numbers too, whose conversion decides.
	AcceptsNone bool
	// HintExcludesNone is set if its annotation is a type that leaves None out.
	HintExcludesNone bool
	// Field is set in a generated __init__. In a cdef class the parameter itself
	// is untyped, and the assignment to Field's attribute checks and converts.
	Field *Field

	// inSignature is its type in a C function's signature, which an annotation
	// beside a written type does not change.
	inSignature *Type
}

// ID is the function's ID, a colon and the name.
func (p *Param) ID() string { return p.Func.ID() + ":" + p.Name }

// Variable is what decides a parameter's values: in a generated __init__, the field.
func (p *Param) Variable() *Var {
	if p.Field != nil {
		return p.Field.Var
	}
	return &p.Var
}
