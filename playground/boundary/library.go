package boundary

import (
	"strings"

	"pyxlens/playground/resolve"
)

// A LibType is a class of Python's or of a well-known library.
type LibType struct {
	// Name is as C code sees it. A class written in Python has no module there.
	Name string
	Base *LibType
	Kind Kind
	// Dtype is set for a NumPy number.
	Dtype *Dtype
	slots slots
	// enum is set for the Python class of a cpdef enum, which is made on demand.
	enum *resolve.EnumDef
}

// slots are the C-level protocols of a class that conversions test for.
type slots uint8

const (
	// subscriptable is PyMapping_Check, and sequence PySequence_Check.
	subscriptable slots = 1 << iota
	sequence
	iterable
	// isEnum stands in for a second base, enum.Enum.
	isEnum
	// typedView marks what a typed memoryview becomes in Python.
	typedView

	indexable = subscriptable | sequence | iterable
)

// The library classes that other code names.
var (
	ObjectType      = &LibType{Name: "object", Kind: Object}
	NoneType        = &LibType{Name: "NoneType", Kind: None}
	IntType         = &LibType{Name: "int", Kind: Int}
	BoolType        = &LibType{Name: "bool", Kind: Bool, Base: IntType}
	FloatType       = &LibType{Name: "float", Kind: Float}
	ComplexType     = &LibType{Name: "complex", Kind: Complex}
	StrType         = &LibType{Name: "str", Kind: Str, slots: indexable}
	BytesType       = &LibType{Name: "bytes", Kind: Bytes, slots: indexable}
	ByteArrayType   = &LibType{Name: "bytearray", Kind: ByteArray, slots: indexable}
	ListType        = &LibType{Name: "list", Kind: List, slots: indexable}
	TupleType       = &LibType{Name: "tuple", Kind: Tuple, slots: indexable}
	SetType         = &LibType{Name: "set", Kind: Set, slots: iterable}
	FrozenSetType   = &LibType{Name: "frozenset", Kind: FrozenSet, slots: iterable}
	DictType        = &LibType{Name: "dict", Kind: Dict, slots: subscriptable | iterable}
	TypeType        = &LibType{Name: "type", Kind: ClassObject}
	SliceType       = &LibType{Name: "slice", Kind: Object}
	MemoryViewType  = &LibType{Name: "memoryview", Kind: Array, slots: indexable}
	OrderedDictType = &LibType{Name: "collections.OrderedDict", Kind: Dict, Base: DictType}
	DefaultDictType = &LibType{Name: "collections.defaultdict", Kind: Dict, Base: DictType}
	EnumType        = &LibType{Name: "Enum", Kind: Object, slots: isEnum}
	IntEnumType     = &LibType{Name: "IntEnum", Kind: Int, Base: IntType, slots: isEnum}
	NDArrayType     = &LibType{Name: "numpy.ndarray", Kind: Array, slots: indexable}
	NumPyStrType    = &LibType{Name: "numpy.str_", Kind: Str, Base: StrType}
	// RangeType, and deque, have their Items set unless Vague.
	RangeType = &LibType{Name: "range", Kind: Object, slots: indexable}
	// FunctionType is that of a lambda written in Python, as in a tried call.
	FunctionType      = &LibType{Name: "function", Kind: Object}
	BaseExceptionType = &LibType{Name: "BaseException", Kind: Object}
	ExceptionType     = &LibType{Name: "Exception", Kind: Object, Base: BaseExceptionType}

	enumMetaType     = &LibType{Name: "EnumType", Kind: ClassObject, Base: TypeType, slots: indexable}
	intFlagType      = &LibType{Name: "IntFlag", Kind: Int, Base: IntType, slots: isEnum | iterable}
	arrayType        = &LibType{Name: "array.array", Kind: Array, slots: indexable}
	decimalType      = &LibType{Name: "decimal.Decimal", Kind: Number}
	fractionType     = &LibType{Name: "Fraction", Kind: Number}
	intMixinEnumType = &LibType{Name: "Enum", Kind: Int, Base: IntType, slots: isEnum}
	strMixinEnumType = &LibType{Name: "Enum", Kind: Str, Base: StrType, slots: isEnum}
)

var libraryTypes = [...]struct {
	module string
	types  []*LibType
}{
	{"builtins", []*LibType{
		ObjectType, IntType, BoolType, FloatType, ComplexType, StrType, BytesType, ByteArrayType,
		ListType, TupleType, SetType, FrozenSetType, DictType, TypeType, SliceType, MemoryViewType,
		RangeType, BaseExceptionType, ExceptionType,
	}},
	{"builtins", exceptionTypes},
	{"collections", []*LibType{
		OrderedDictType, DefaultDictType,
		{Name: "Counter", Kind: Dict, Base: DictType},
		{Name: "collections.deque", Kind: Object, slots: sequence | iterable},
	}},
	{"enum", []*LibType{
		EnumType, IntEnumType, intFlagType,
		{Name: "StrEnum", Kind: Str, Base: StrType, slots: isEnum},
		{Name: "Flag", Kind: Object, slots: isEnum | iterable},
	}},
	{"array", []*LibType{arrayType}},
	{"decimal", []*LibType{decimalType}},
	{"fractions", []*LibType{fractionType}},
	{"numpy", []*LibType{NDArrayType, NumPyStrType, {Name: "numpy.bytes_", Kind: Bytes, Base: BytesType}}},
}

var (
	arithmeticError = &LibType{Name: "ArithmeticError", Kind: Object, Base: ExceptionType}
	lookupError     = &LibType{Name: "LookupError", Kind: Object, Base: ExceptionType}
	runtimeError    = &LibType{Name: "RuntimeError", Kind: Object, Base: ExceptionType}
	valueError      = &LibType{Name: "ValueError", Kind: Object, Base: ExceptionType}
	unicodeError    = &LibType{Name: "UnicodeError", Kind: Object, Base: valueError}
	osError         = &LibType{Name: "OSError", Kind: Object, Base: ExceptionType}
	nameError       = &LibType{Name: "NameError", Kind: Object, Base: ExceptionType}

	exceptionTypes = []*LibType{
		arithmeticError, lookupError, runtimeError, valueError, unicodeError, osError, nameError,
		{Name: "AssertionError", Kind: Object, Base: ExceptionType},
		{Name: "AttributeError", Kind: Object, Base: ExceptionType},
		{Name: "BufferError", Kind: Object, Base: ExceptionType},
		{Name: "FileNotFoundError", Kind: Object, Base: osError},
		{Name: "ImportError", Kind: Object, Base: ExceptionType},
		{Name: "IndexError", Kind: Object, Base: lookupError},
		{Name: "KeyError", Kind: Object, Base: lookupError},
		{Name: "KeyboardInterrupt", Kind: Object, Base: BaseExceptionType},
		{Name: "MemoryError", Kind: Object, Base: ExceptionType},
		{Name: "NotImplementedError", Kind: Object, Base: runtimeError},
		{Name: "OverflowError", Kind: Object, Base: arithmeticError},
		{Name: "RecursionError", Kind: Object, Base: runtimeError},
		{Name: "StopIteration", Kind: Object, Base: ExceptionType},
		{Name: "SystemError", Kind: Object, Base: ExceptionType},
		{Name: "TimeoutError", Kind: Object, Base: osError},
		{Name: "TypeError", Kind: Object, Base: ExceptionType},
		{Name: "UnboundLocalError", Kind: Object, Base: nameError},
		{Name: "UnicodeDecodeError", Kind: Object, Base: unicodeError},
		{Name: "UnicodeEncodeError", Kind: Object, Base: unicodeError},
		{Name: "ZeroDivisionError", Kind: Object, Base: arithmeticError},
	}
)

// Library finds a class by its dotted path, such as "builtins.dict",
// "builtins.KeyError", "collections.OrderedDict" or "numpy.float32", or returns nil.
func Library(path string) *LibType {
	module, name, _ := strings.Cut(path, ".")
	return findLibrary(module, name, path)
}

func builtinType(name string) *LibType { return findLibrary("builtins", name, name) }

func findLibrary(module, name, path string) *LibType {
	for _, group := range &libraryTypes {
		if group.module != module {
			continue
		}
		for _, t := range group.types {
			if t.Name == name || t.Name == path {
				return t
			}
		}
	}
	if module == "numpy" {
		return numpyScalarType(name)
	}
	return nil
}

// Extends reports whether t is other or derives from it.
func (t *LibType) Extends(other *LibType) bool {
	if other == ObjectType || other == EnumType && t.has(isEnum) {
		return true
	}
	for ; t != nil; t = t.Base {
		if t == other || t.enum != nil && t.enum == other.enum {
			return true
		}
	}
	return false
}

func (t *LibType) has(s slots) bool {
	for ; t != nil; t = t.Base {
		if t.slots&s != 0 {
			return true
		}
	}
	return false
}
