// Package resolve works out what each name and annotation of a module means to
// one release of Cython, under the directives in force.
//
// It follows the compiler's own order: the module's .pxd first, then a forward
// declaration of every cdef class, struct and enum, then each statement in turn.
// Results live in the tables below; the syntax tree stays as parsed.
package resolve

import (
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// Loc is a range of one file. The zero Loc is nowhere.
type Loc struct {
	File *syntax.File
	Span syntax.Span
}

// Settings is all that is outside the source and decides what it means.
type Settings struct {
	Release release.Release
	// Package is the dotted package of the main module, if any.
	Package string
	// Directives are the build's.
	Directives map[string]string
	// Assumptions maps an Assumption's key to the user's choice.
	Assumptions map[string]string
}

// Module is one resolved module. It is not safe for concurrent use.
type Module struct {
	// Name is dotted, as it shows in the names of classes.
	Name     string
	Release  release.Release
	Settings Settings
	Project  *Project
	// File is the implementation, and Pxd the declarations. A cimported module
	// may lack File; any module may lack Pxd.
	File, Pxd *syntax.File
	// Directives are those in force at the top level.
	Directives Directives

	// Funcs lists, in source order, every function and method with a body that
	// is not nested in a function, from both arms of each IF, and each generated __init__.
	Funcs []*Func
	// Classes lists the classes that File defines, in source order.
	Classes []*Class
	// Symbols lists the module-level names in order of first binding, the .pxd's first.
	Symbols []*Symbol
	// Errors are why this release refuses the module, the one it prints first
	// coming first. Syntax errors are not among them: see SyntaxErrors.
	Errors []Problem

	state
}

// Problem is a message about a place.
type Problem struct {
	Loc     Loc
	Message string
}

// Assumption stands in for something unseen.
type Assumption struct {
	report.Assumption
	// Confirmed is set if the user made the choice, or there is none to make.
	Confirmed bool
}

// SymbolKind says what a name is bound to.
type SymbolKind uint8

// The kinds of symbol.
const (
	// SymVariable is a module or class variable. Var is set, and Var.Default is
	// what is assigned to it.
	SymVariable SymbolKind = iota
	// SymFunc has Func set.
	SymFunc
	// SymClass has Class set, and Type too for a cdef class.
	SymClass
	// SymType is a typedef, struct, enum, fused type or C++ class, with Type set.
	SymType
	// SymEnumMember has Type and Member set.
	SymEnumMember
	// SymImport is a Python import, or a name of the cython module.
	SymImport
	// SymModule is a cimported module. Module is nil if its .pxd cannot be seen.
	SymModule
	// SymUnseen is cimported from a .pxd that cannot be seen, or declared there
	// as a kind of thing that is not modelled.
	SymUnseen
	// SymConstant is a DEF constant. Var.Default is its value.
	SymConstant
)

// Symbol is what one name means in a module or class.
type Symbol struct {
	Kind SymbolKind
	Name string
	Loc  Loc
	// Path is the dotted origin of an imported or cimported name, such as
	// "typing.Optional", "numpy" or ".sibling.Thing".
	Path string
	// CImported and Imported say how it came in. `cimport numpy` beside
	// `import numpy` gives one SymModule with both.
	CImported, Imported bool
	// Unsure is set if the name is bound more than once, or under a condition
	// that holds only at run time, so that its value cannot be relied on.
	Unsure bool

	Var    *Var
	Func   *Func
	Class  *Class
	Type   *Type
	Member *EnumMember
	Module *Module
}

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
	// Field is set in a generated __init__. In a cdef class the parameter itself
	// is untyped, and the assignment to Field's attribute checks and converts.
	Field *Field
}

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

	locals *locals
}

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

	members map[string]*Symbol
	attrs   map[string]*Var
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

// Directives are the compiler directives that bear on a call.
type Directives struct {
	AnnotationTyping bool
	// TypingSetAt is where AnnotationTyping was last set: nowhere for the default
	// and for a build flag.
	TypingSetAt Loc
	// AllowNone is allow_none_for_extension_args.
	AllowNone           bool
	AlwaysAllowKeywords bool
	Binding             bool
	NoneCheck           bool
	CDivision           bool
	OverflowCheck       bool
	AutoCpdef           bool
	// LegacyNoexcept is legacy_implicit_noexcept.
	LegacyNoexcept bool
	// InferTypes is "True", "False", or "" for the default, safe inference.
	InferTypes string
	// LanguageLevel is "2", "3" or "3str". It is "3" unless set.
	LanguageLevel string
	// CStringType is "bytes" unless set; CStringEncoding is normalised, as "utf8" or "ascii".
	CStringType, CStringEncoding string
}
