package release

// Traits of how declarations, annotations and directives are read.
var (
	// TypingModule: annotations are read as Python types. `int` is Python's int,
	// typing's generics are known, and None is refused unless it is asked for.
	TypingModule = since(V3_0)
	// UnionWithNone: `T | None` and Union[T, None] mean Optional[T].
	UnionWithNone = since(V3_1)
	// TypeQualifiers: cython.const[T] and cython.pointer[T] are types.
	TypeQualifiers = since(V3_1)
	// Python2Types: `long`, `unicode` and `basestring` are builtin types of their own.
	Python2Types = before(V3_1)
	// BaseExceptionType: BaseException is a known type.
	BaseExceptionType = since(V3_1)
	// NullableBint: a bint annotation with a None default becomes Python's bool, not object.
	NullableBint = since(V3_1)
	// BoolType: `bool`, `range` and every exception class are known types.
	BoolType = since(V3_2)
	// FrozenDictType: `frozendict` and cython.py_int and its kin are known types.
	FrozenDictType = since(V3_3)
	// ItemTypes: a container's annotation gives its items their type.
	ItemTypes = since(V3_3)
	// InfersFromAnnotations: type inference reads the annotation of a module variable,
	// and of a parameter even when annotation typing is off.
	InfersFromAnnotations = since(V3_3)

	// PureCimports: `cython.cimports` stands for cimport in Python syntax.
	PureCimports = since(V3_0)
	// AttributeShadowing: a cdef class may declare an attribute that its base has.
	AttributeShadowing = since(V3_1)

	// ScopedTypingDirective: annotation_typing may be set below the module.
	ScopedTypingDirective = since(V3_0)
	// KeywordsByDefault: always_allow_keywords and binding default to True.
	KeywordsByDefault = since(V3_0)
	// Dataclasses: a cdef class may be a dataclass.
	Dataclasses = since(V3_0)
	// LaterDirectives: critical_section and its contemporaries exist.
	LaterDirectives = since(V3_1)
	// DataclassMatchArgs: the decorator takes match_args, and a field with
	// init=False does not count as having a default.
	DataclassMatchArgs = since(V3_1)
	// LenientCReturn: a C function's return annotation need not be a type.
	LenientCReturn = since(V3_2)
	// StrictRedeclaration: annotating a name twice is an error, as is a None
	// default on a `not None` parameter.
	StrictRedeclaration = since(V3_3)
)
