package resolve

// Kind sorts types by how Cython turns a Python value into one.
type Kind uint8

// The kinds of type.
const (
	// Object is any Python object: nothing is checked.
	Object Kind = iota
	// Unknown is a type whose declaration cannot be seen, or is not modelled.
	Unknown
	// Builtin is a Python type that Cython knows, such as dict, int or ValueError.
	Builtin
	// Extension is a cdef class, or an extern class such as numpy.ndarray.
	Extension
	// Int is a C integer. Char is Py_UCS4 or Py_UNICODE.
	Int
	Char
	Bint
	Float
	Complex
	Enum
	// CString is a pointer to char of any sign; Pointer is any other.
	CString
	Pointer
	Array
	CTuple
	// Struct is a struct or a union.
	Struct
	// CppClass is a C++ class. Those that Cython converts are named "string",
	// "vector", "map" and so on, with Library set.
	CppClass
	Void
	Fused
	Memoryview
	// Buffer is a Python type with buffer options, as in np.ndarray[double, ndim=2].
	Buffer
)

// Type is a type as the compiler sees it. Types are shared: never change one.
type Type struct {
	Kind Kind
	// Name is the C or Python spelling: "unsigned int", "dict", "handle_t", "Options".
	// A Builtin has Cython's own name for it, so "str" and "unicode" differ before 3.1.
	Name string
	// CName is an enum's spelling in C, which its OverflowError gives.
	CName string
	// Typedef is what a ctypedef names. The other fields repeat the target's.
	Typedef *Type
	// Extern marks a typedef or enum declared in a `cdef extern` block.
	Extern bool
	// Library marks a type from the .pxd files that ship with Cython or NumPy.
	Library bool
	// Bits is the true width of a number on 64-bit Linux; of both parts, for a Complex.
	Bits   uint16
	Signed bool
	Const  bool
	Union  bool

	// Class is set for an Extension, and for a Buffer over one.
	Class *Class
	Enum  *EnumDef
	// Elem is what a CString, Pointer, Array, Memoryview or Buffer holds.
	Elem *Type
	// Items are a CTuple's items, a Fused type's alternatives, a CppClass's
	// template arguments, or the item types that a Builtin container trusts.
	Items []*Type
	// Uniform marks tuple[T, ...], whose one item type holds for all.
	Uniform bool
	// Length is an Array's, or 0 if it is not a literal.
	Length int
	// Axes has one entry for each dimension of a Memoryview or Buffer.
	Axes []Axis
	// ReadOnly marks a Memoryview of const items. A fused Elem cannot say so itself.
	ReadOnly bool
	// Mode is a Buffer's: "strided", "c", "fortran" or "full". Cast is its cast option.
	Mode string
	Cast bool
	// Fields are a Struct's.
	Fields []*Var

	// Assumed is set if this stands in for a declaration that cannot be seen.
	Assumed *Assumption
	// Loc is the declaration, if it is in the project's files.
	Loc Loc

	// depth counts the types nested in it, and incomplete marks a struct whose
	// body has not been read, so that no type holds itself or nests without bound.
	depth      int
	incomplete bool
	// holdsPointer marks a struct that no dict can fill.
	holdsPointer bool
	// invalid marks the stand-in for a name that is no type.
	invalid bool
}

// Axis is the layout that one dimension of a memoryview demands.
type Axis uint8

// The layouts.
const (
	// Strided is `:`.
	Strided Axis = iota
	// Contiguous is `::1`.
	Contiguous
	// OtherAxis is any of the cython.view layouts.
	OtherAxis
)

// AnyObject is the type of whatever Cython does not type.
var AnyObject = &Type{Kind: Object, Name: "object"}

// IsPython reports whether values of the type stay Python objects.
func (t *Type) IsPython() bool {
	return t.Kind == Object || t.Kind == Builtin || t.Kind == Extension || t.Kind == Buffer
}

// CanBeNone reports whether the type can hold None.
func (t *Type) CanBeNone() bool { return t.IsPython() || t.Kind == Memoryview }

// Fused is the fused type that t is, or holds as its items, or nil.
func (t *Type) Fused() *Type {
	if t.Kind != Fused && t.Elem != nil {
		t = t.Elem
	}
	if t.Kind == Fused && len(t.Items) > 0 {
		return t
	}
	return nil
}

// Underlying follows typedefs to their end.
func (t *Type) Underlying() *Type {
	for t.Typedef != nil {
		t = t.Typedef
	}
	return t
}

// EnumDef is a C enum.
type EnumDef struct {
	// Name is empty for an anonymous enum.
	Name string
	Loc  Loc
	// Cpdef enums also exist as Python classes. Scoped is C++'s `enum class`.
	Cpdef, Scoped bool
	Members       []EnumMember
	Module        *Module
}

// EnumMember is one name of an enum.
type EnumMember struct {
	Name string
	Loc  Loc
	// Value holds only if Known: an extern enum's values are in its header.
	Value int64
	Known bool
}
