package release

// Traits of function bodies.
var (
	// ImplicitNoexcept makes a C function with no exception clause swallow exceptions.
	ImplicitNoexcept = before(V3_0)
	// CCallRefusesNone makes a C call test for None where an annotation excludes it.
	CCallRefusesNone = since(V3_1)
	// ReflectedOperators gives cdef classes __radd__ and the like. Before, __add__
	// was called for both orders of the operands.
	ReflectedOperators = since(V3_0)
	// ClassAnnotations fills a Python class's __annotations__, which dataclass reads.
	ClassAnnotations = since(V3_0)
	// SubscriptsClasses lets compiled code run `list[int]`, and derive from `Generic[T]` or
	// `TypedDict`. Before, that raised, and a Python method's annotations were evaluated too.
	SubscriptsClasses = since(V3_0)
	// NamesSharedTypes puts Cython's version in the name of its generator class.
	NamesSharedTypes = since(V3_0)
	// ManglesEverywhere renames __private names in methods as Python does.
	ManglesEverywhere = since(V3_0)
	// InlinesViews passes a memoryview soundly to a nested function that is called
	// where it is defined. Before, that crashed.
	InlinesViews = since(V3_0)
	// PowerWidens makes a C integer to a signed power a double.
	PowerWidens = since(V3_0)
	// InfersBuiltinResults gives a type to arithmetic on Python numbers, and to the
	// results of the builtins' methods.
	InfersBuiltinResults = since(V3_1)
	// CachesStrMethods calls a typed str's methods through their descriptors,
	// which words the error for None differently.
	CachesStrMethods = since(V3_0)
)
