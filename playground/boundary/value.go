package boundary

import (
	"strings"

	"pyxlens/playground/resolve"
)

// Kind says which fields of a [Value] hold its content. An instance of a
// builtin's subclass has the builtin's Kind.
type Kind uint8

// The kinds of value.
const (
	// Opaque is a value of which nothing is known, not even its type.
	Opaque Kind = iota
	None
	// Bool and Int have Int set; Float has Real; Complex has Real and Imag.
	Bool
	Int
	Float
	Complex
	// Str has Text set, in UTF-8; Bytes and ByteArray have their bytes there.
	Str
	Bytes
	ByteArray
	// List, Tuple, Set and FrozenSet have Items set; Dict has Keys too, in step.
	List
	Tuple
	Set
	FrozenSet
	Dict
	// Number is a number that derives from no builtin one, such as a
	// numpy.int64 or a Decimal. It has Int, Real or Imag set, as suits it.
	Number
	// Array is a NumPy array, an array.array or a memoryview, with Buffer set.
	Array
	// ClassObject is a class itself, with Denotes set.
	ClassObject
	// Object is anything else of a known type.
	Object
)

// A Value is a Python object, as far as it is known. Values are handled by
// pointer, which is their identity. This package never changes one it is given.
type Value struct {
	Kind Kind
	// Vague is set if the type is known and the content is not.
	Vague bool
	Type

	Int         Integer
	Real, Imag  float64
	Text        string
	Keys, Items []*Value
	Buffer      *Buffer
	Denotes     Type
	// Member is the name of an enum's member.
	Member string
	// Data is for the caller's own use, such as an instance's attributes.
	Data any
}

// A Type is the class of a value at run time.
type Type struct {
	// Class is set for a class of the project.
	Class *resolve.Class
	// Lib is the class itself, or the library class that Class derives from. It
	// is nil only for an Opaque value.
	Lib *LibType
	// Unseen is set if Class has a base, a metaclass or a decorator that cannot
	// be seen, so that its instances may be and do more than is known.
	Unseen bool
}

// A Truth is an answer that may not be known.
type Truth uint8

// The truths.
const (
	Maybe Truth = iota
	No
	Yes
)

// TruthOf is Yes or No.
func TruthOf(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// The values of which there is only one. Never change them.
var (
	NoneValue = &Value{Kind: None, Type: Type{Lib: NoneType}}
	True      = &Value{Kind: Bool, Type: Type{Lib: BoolType}, Int: Integer{small: 1}}
	False     = &Value{Kind: Bool, Type: Type{Lib: BoolType}}
)

// New is an empty or zero instance of a library class, for the caller to fill.
func New(t *LibType) *Value { return &Value{Kind: t.Kind, Type: Type{Lib: t}} }

// Some is an instance of a library class whose content is not known.
func Some(t *LibType) *Value { return &Value{Kind: t.Kind, Type: Type{Lib: t}, Vague: true} }

// Anything is a new Opaque value.
func Anything() *Value { return &Value{Vague: true} }

// Instance is an instance of a class of the project. If the class derives from
// a builtin, the content is empty or zero, for the caller to fill.
func Instance(c *resolve.Class) *Value {
	t := TypeOf(c)
	return &Value{Kind: t.Lib.Kind, Type: t}
}

// ClassValue is a class as a value.
func ClassValue(t Type) *Value {
	meta := Type{Lib: TypeType, Unseen: t.Unseen}
	if t.Lib.Extends(EnumType) {
		meta.Lib = enumMetaType
	}
	return &Value{Kind: ClassObject, Type: meta, Denotes: t}
}

// NewBool is True or False.
func NewBool(b bool) *Value {
	if b {
		return True
	}
	return False
}

// NewInt is an int.
func NewInt(n Integer) *Value { return &Value{Kind: Int, Type: Type{Lib: IntType}, Int: n} }

// NewFloat is a float.
func NewFloat(f float64) *Value { return &Value{Kind: Float, Type: Type{Lib: FloatType}, Real: f} }

// NewComplex is a complex.
func NewComplex(re, im float64) *Value {
	return &Value{Kind: Complex, Type: Type{Lib: ComplexType}, Real: re, Imag: im}
}

// NewText is an instance of str, bytes, bytearray or a library's subclass of one.
func NewText(t *LibType, text string) *Value {
	return &Value{Kind: t.Kind, Type: Type{Lib: t}, Text: text}
}

// NewStr is a str.
func NewStr(text string) *Value { return NewText(StrType, text) }

// NewItems is a list, tuple, set or frozenset. A set's items must differ.
func NewItems(t *LibType, items ...*Value) *Value {
	return &Value{Kind: t.Kind, Type: Type{Lib: t}, Items: items}
}

// Is reports whether the type is exactly that library class.
func (t Type) Is(lib *LibType) bool { return t.Class == nil && t.Lib == lib }

// TypeName is the class's name as C code sees it, in most error messages:
// "dict", "collections.OrderedDict", "m.Pool".
func (t Type) TypeName() string {
	switch {
	case t.Class != nil:
		return t.Class.TypeName()
	case t.Lib != nil:
		return t.Lib.Name
	}
	return "object"
}

// ShortName is the class's __name__.
func (t Type) ShortName() string {
	name := t.TypeName()
	return name[strings.LastIndexByte(name, '.')+1:]
}

// Extends is issubclass, so v.Extends(other) is isinstance.
func (t Type) Extends(other Type) Truth {
	switch {
	case other.Is(ObjectType):
		return Yes
	case t.Lib == nil || other.Lib == nil:
		return Maybe
	case other.Class == nil && t.Lib.Extends(other.Lib):
		return Yes
	case other.Class != nil && t.Class != nil && t.Class.Extends(other.Class):
		return Yes
	case t.Unseen:
		return Maybe
	}
	return No
}

// Entry is the item of a dict whose key is that str, or nil.
func (v *Value) Entry(key string) *Value {
	for i, k := range v.Keys {
		if k.Kind == Str && k.Text == key {
			return v.Items[i]
		}
	}
	return nil
}
