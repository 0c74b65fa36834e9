package syntax

// DefKind is the keyword that introduces a definition.
type DefKind uint8

// The keywords. A declaration inside an extern block, a struct or a cppclass is
// Cdef unless it says cpdef or ctypedef.
const (
	Def DefKind = iota // def, or a plain class
	Cdef
	Cpdef
	Ctypedef
)

// Visibility is a C declaration's own, or that of the block around it.
type Visibility uint8

// The visibilities.
const (
	Private Visibility = iota
	Public
	Readonly
	Extern
)

// A Decorator's span includes its "@".
type Decorator struct {
	Span
	X Expr
}

// FuncDef is a def, cdef or cpdef function, or a declaration of one.
type FuncDef struct {
	stmtNode
	Span
	Kind       DefKind
	Visibility Visibility
	Decorators []Decorator
	// Header runs from the first keyword after the decorators through the colon, if there is one.
	Header     Span
	ReturnType *CType // the C return type, or nil if none is written
	Name       Ident  // "operator+" and the like for C++ operators
	TypeParams []*Param
	// Parens covers the parameter list with its parentheses.
	Parens Span
	// Params has no entry for "/", a bare "*" or "...".
	Params    []*Param
	Returns   Expr // the annotation after "->", or nil
	Exception ExceptClause
	// Body is nil for a declaration, and for a fragment's header alone.
	Body []Stmt

	Async, Inline, API, Static, Const bool
	Nogil, WithGil                    bool
	Variadic                          bool // C's "..."
	// BadHeader means that the signature or a decorator did not parse: Params is
	// incomplete and no verdict may rest on it.
	BadHeader bool
	// BadBody means that the body has a syntax error, at any depth.
	BadBody bool
}

// ParamKind says how an argument may be passed.
type ParamKind uint8

// The kinds of parameter. One with a Star is Ordinary.
const (
	Ordinary ParamKind = iota
	PositionalOnly
	KeywordOnly
)

// NoneClause is what follows a parameter's name.
type NoneClause uint8

// The clauses.
const (
	NoClause NoneClause = iota
	NotNone
	OrNone
)

// Param is "Type Name not None: Annotation = Default", where any piece may be
// absent. It also serves for a type parameter, whose bound is the Annotation.
type Param struct {
	Span
	Star Star
	Kind ParamKind
	// Type is the whole C type, the declarator folded in, or nil if none is written.
	Type *CType
	// Name is absent in an unnamed C parameter such as "int" or "Foo*".
	Name Ident
	// MaybeType marks a lone word in a C function's list, as in "cdef f(Foo)".
	// It is held as Name; Cython takes it as an unnamed parameter if it names a type.
	MaybeType bool
	None      NoneClause
	NoneSpan  Span
	// Declarator covers the stars, the type and the name: all before the None clause.
	Declarator Span
	Annotation Expr
	Default    Expr
	// Optional is a .pxd's "=*" or "=?". Default is then nil.
	Optional bool
	// AnnotationSpan runs from the colon, and DefaultSpan from the "=", through
	// the expression and any parentheses around it.
	AnnotationSpan, DefaultSpan Span
}

// ExceptKind is the form of a C function's exception clause.
type ExceptKind uint8

// The forms.
const (
	ExceptDefault ExceptKind = iota // no clause
	Noexcept                        // noexcept
	ExceptValue                     // except Value
	ExceptMaybe                     // except? Value
	ExceptAny                       // except *
	ExceptCpp                       // except +, except +*, except +Value
)

// An ExceptClause says how a C function reports an exception.
type ExceptClause struct {
	Span
	Kind  ExceptKind
	Value Expr
}

// ClassDef is a class (Kind Def), a cdef class or a ctypedef class.
type ClassDef struct {
	stmtNode
	Span
	Kind       DefKind
	Visibility Visibility
	Decorators []Decorator
	Header     Span   // as in FuncDef
	Module     string // "numpy" in "ctypedef class numpy.dtype"
	Name       Ident
	As         Ident // the local name in "class a.B as C"
	TypeParams []*Param
	Bases      []Expr // *bases is a Starred
	Keywords   []Arg  // metaclass=M and **options
	Body       []Stmt // nil for a forward declaration
	API        bool
	// BadHeader means that the header or a decorator did not parse.
	BadHeader bool
	// BadBody means that a line directly in the body did not parse, so a field
	// or a method may be missing. Errors inside methods do not set it.
	BadBody bool
}

// Property is the old "property Name:" block, with __get__, __set__ and __del__ in its Body.
type Property struct {
	stmtNode
	Span
	Name Ident
	Body []Stmt
}

// VarDecl declares C variables, attributes or struct fields: "cdef public int a = 1, *b".
//
// A "cdef:" or "cdef public:" block leaves no node. Its declarations stand in
// the body around it, each with the block's visibility and InBlock set.
type VarDecl struct {
	stmtNode
	Span
	Kind       DefKind
	Visibility Visibility
	InBlock    bool // the line has no cdef keyword of its own
	Decorators []Decorator
	Vars       []Var
}

// A Var is one declared name with its whole type.
type Var struct {
	Span
	Name  Ident
	Type  *CType // nil in "cdef x", which is an object
	Value Expr   // or nil
}

// TypeDef is "ctypedef Type Name".
type TypeDef struct {
	stmtNode
	Span
	Visibility Visibility
	Name       Ident
	Type       *CType
}

// FusedDef is "ctypedef fused Name:".
type FusedDef struct {
	stmtNode
	Span
	Name  Ident
	Types []*CType
}

// StructKind says what a [StructDef] is.
type StructKind uint8

// The kinds.
const (
	Struct StructKind = iota
	Union
	CppClass
)

// StructDef is a struct, a union or a C++ class.
type StructDef struct {
	stmtNode
	Span
	Kind       DefKind
	Form       StructKind
	Visibility Visibility
	Packed     bool
	Name       Ident
	TypeParams []*Param
	Bases      []*CType
	Body       []Stmt // nil for a forward declaration
}

// EnumDef is a cdef, cpdef or ctypedef enum. An anonymous one has no Name.
type EnumDef struct {
	stmtNode
	Span
	Kind       DefKind
	Visibility Visibility
	Scoped     bool // enum class
	Name       Ident
	Base       *CType // the underlying type, or nil
	Doc        *String
	Members    []EnumMember
}

// An EnumMember's Value may be nil.
type EnumMember struct {
	Span
	Name  Ident
	Value Expr
}

// ExternBlock is "cdef extern from Header:". Its declarations are Extern, and have its Nogil.
type ExternBlock struct {
	stmtNode
	Span
	Header    string // "" for "*"
	Namespace string
	Nogil     bool
	Body      []Stmt
}

// Define is "DEF Name = Value".
type Define struct {
	stmtNode
	Span
	Name  Ident
	Value Expr
}

// Include is `include "Path"`.
type Include struct {
	stmtNode
	Span
	Path string
}

// CTypeKind says which fields of a [CType] are set.
type CTypeKind uint8

// The kinds of C type.
const (
	Named      CTypeKind = iota // Name; Args for a template or a buffer
	Pointer                     // Elem*
	Reference                   // Elem& or Elem&&
	Array                       // Elem[Size]
	Memoryview                  // Elem[Axes]
	CTuple                      // (Items)
	Function                    // Elem (Func.Params)
	Member                      // Elem.Name, as in vector[int].iterator
)

// A CType is a type in C syntax. Its span is the text that spells it, and for
// "int a, *b" or "int a[3]" that includes whatever stands in between.
type CType struct {
	Span
	Kind CTypeKind
	// Name is dotted ("np.int64_t"), or a basic type in one spelling: "char",
	// "signed char", "unsigned char", "short", "unsigned short", "int",
	// "unsigned int", "long", "unsigned long", "long long", "unsigned long long",
	// "float", "double", "long double", "void", "bint", "size_t", "Py_ssize_t"...
	Name string
	// Basic marks the names that Cython's grammar knows, which nothing can shadow.
	Basic bool
	// Signed marks a written "signed", which Name keeps only for char.
	Signed bool
	// Complex is "Name complex". "complex" alone is the Name "double" with Complex.
	Complex bool
	// Const of "const double[:]" and "const char*" is on the Elem.
	Const, Volatile bool

	Elem  *CType // nil where no type is written, which means object
	Size  Expr   // nil in "int a[]"
	Axes  []*Slice
	Items []*CType
	// Args are the brackets of "vector[int]", "list[str]" and
	// "np.ndarray[double, ndim=2]". "Foo[3]" is an Array, but "Foo[N]" has Args,
	// since only name resolution can tell. "int[N]" is an Array.
	Args []TypeArg
	Func *FuncType
}

// A TypeArg has a Type if it can be read as one, and otherwise a Value.
type TypeArg struct {
	Span
	Name  Ident // of a keyword argument
	Type  *CType
	Value Expr
}

// FuncType is the signature in a function type.
type FuncType struct {
	TypeParams                      []*Param // of a C++ function template
	Parens                          Span
	Params                          []*Param
	Exception                       ExceptClause
	Variadic, Nogil, WithGil, Const bool
}
