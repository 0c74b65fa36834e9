package stub

import (
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
)

// What a type checker knows of the standard library and NumPy. It differs from
// the run time: an int is a float here, and a dict is a Mapping.

// canonical gives each type one name, whichever module it was imported from.
func canonical(path string) string {
	switch name := special(path); name {
	case "":
	case "List", "Dict", "FrozenSet", "Tuple", "Type", "DefaultDict", "Deque":
		return strings.ToLower(name)
	case "Set":
		if firstName(path) == "collections" {
			return "AbstractSet"
		}
		return "set"
	case "Text":
		return "str"
	case "ReadableBuffer", "WriteableBuffer", "ReadOnlyBuffer":
		return "Buffer"
	default:
		return name
	}
	switch module, name := resolve.SplitPath(path); module {
	case "builtins", "collections", "numpy.typing":
		return name
	case "numpy":
		if t := boundary.Library(path); t != nil && strings.HasPrefix(t.Name, "numpy.") {
			return t.Name
		}
	}
	return path
}

const (
	collection      = " Collection Iterable Container Sized "
	sequence        = " Sequence Reversible" + collection
	mutableSequence = " MutableSequence" + sequence
	mapping         = " MutableMapping Mapping Reversible" + collection
	real            = " Hashable SupportsInt SupportsFloat SupportsAbs SupportsRound "
	integer         = " float complex SupportsIndex" + real
)

// supertypes lists all that a class can stand for, or is "" for one that is not modelled.
func supertypes(name string) string {
	switch name {
	case "object":
		return " Hashable "
	case "bool":
		return " int" + integer
	case "int":
		return integer
	case "float":
		return " complex" + real
	case "complex":
		return " Hashable SupportsComplex SupportsAbs "
	case "str":
		return " Hashable" + sequence
	case "bytes":
		return " Hashable Buffer SupportsBytes" + sequence
	case "bytearray":
		return " Buffer" + mutableSequence
	case "memoryview":
		return " Hashable Buffer" + sequence
	case "array.array":
		return " Buffer" + mutableSequence
	case "list", "deque":
		return mutableSequence
	case "tuple", "range":
		return " Hashable" + sequence
	case "set":
		return " MutableSet AbstractSet" + collection
	case "frozenset":
		return " Hashable AbstractSet" + collection
	case "dict":
		return mapping
	case "OrderedDict", "defaultdict", "Counter":
		return " dict" + mapping
	case "type", "function":
		return " Hashable Callable "
	case "slice", "enum.Enum":
		return " Hashable "
	case "enum.Flag":
		return " enum.Enum Hashable "
	case "enum.IntEnum":
		return " enum.Enum int" + integer
	case "enum.IntFlag":
		return " enum.Enum enum.Flag int" + integer
	case "enum.StrEnum":
		return " enum.Enum str" + supertypes("str")
	case "decimal.Decimal", "fractions.Fraction":
		return " SupportsComplex" + real
	case "numpy.ndarray", "NDArray":
		return " numpy.ndarray NDArray ArrayLike Buffer" + collection
	case "numpy.str_":
		return " numpy.generic str" + supertypes("str")
	case "numpy.bytes_":
		return " numpy.generic bytes" + supertypes("bytes")
	case "numpy.float64":
		return " numpy.generic numpy.number numpy.floating float complex Buffer" + real
	case "numpy.complex128":
		return " numpy.generic numpy.number complex Buffer Hashable "
	case "numpy.float32", "numpy.float16":
		return " numpy.generic numpy.number numpy.floating Buffer" + real
	case "numpy.bool", "numpy.bool_", "numpy.complex64":
		return " numpy.generic Buffer Hashable "
	}
	if inWords(" 8 16 32 64 ", strings.TrimPrefix(strings.TrimPrefix(name, "numpy.int"), "numpy.uint")) {
		return " numpy.generic numpy.number numpy.integer SupportsIndex Buffer" + real
	}
	if t := boundary.Library("builtins." + name); t != nil && t.Extends(boundary.BaseExceptionType) {
		words := " Hashable "
		for t = t.Base; t != nil; t = t.Base {
			words += t.Name + " "
		}
		return words
	}
	return ""
}

// demands reports whether it is known what can stand for a type. For a protocol,
// it gives a method that any such class has.
func demands(name string) (method string, known bool) {
	switch name {
	case "Iterable", "Collection":
		return "__iter__", true
	case "Iterator", "Generator":
		return "__next__", true
	case "Reversible":
		return "__reversed__", true
	case "Container":
		return "__contains__", true
	case "Sized":
		return "__len__", true
	case "Hashable":
		return "__hash__", true
	case "Callable":
		return "__call__", true
	case "Buffer":
		return "__buffer__", true
	case "os.PathLike":
		return "__fspath__", true
	case "SupportsInt", "SupportsFloat", "SupportsIndex", "SupportsComplex", "SupportsBytes", "SupportsAbs":
		return "__" + strings.ToLower(name[len("Supports"):]) + "__", true
	}
	const nominal = " Sequence MutableSequence Mapping MutableMapping AbstractSet MutableSet IO TextIO BinaryIO" +
		" pathlib.Path pathlib.PurePath datetime.datetime datetime.date datetime.time datetime.timedelta uuid.UUID" +
		" numpy.generic numpy.integer numpy.floating numpy.dtype "
	return "", supertypes(name) != "" || inWords(nominal, name)
}
