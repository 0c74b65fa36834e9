package trace

import (
	"slices"
	"strings"

	"pyxlens/playground/boundary"
)

// hasBuiltinAttr says whether a library class gives its instances the attribute.
func hasBuiltinAttr(lib *boundary.LibType, name string) boundary.Truth {
	const (
		number = "real imag conjugate as_integer_ratio is_integer "
		text   = "capitalize center count endswith expandtabs find index isalnum isalpha isascii isdigit islower isspace istitle " +
			"isupper join ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition " +
			"rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill "
		set   = "copy difference intersection isdisjoint issubset issuperset symmetric_difference union "
		array = "T all any argmax argmin argpartition argsort astype base byteswap choose clip compress conj conjugate copy ctypes " +
			"cumprod cumsum data device diagonal dot dtype dump dumps fill flags flat flatten getfield imag item itemsize mT max mean " +
			"min nbytes ndim nonzero partition prod put ravel real repeat reshape resize round searchsorted setfield setflags shape " +
			"size sort squeeze std strides sum swapaxes take to_device tobytes tofile tolist trace transpose var view " +
			"itemset newbyteorder ptp tostring "
	)
	var names string
	switch root := rootOf(lib).Name; {
	case isDunder(name) && listed(lib.Name, "int bool float str bytes list tuple dict set NoneType") && isProtocol(name):
		return boundary.No
	case isDunder(name), strings.HasPrefix(name, "_") && (isMade(lib) || lib.Extends(boundary.EnumType)):
		return boundary.Maybe
	case lib.Dtype != nil || lib == boundary.NDArrayType:
		if listed(name, array+number+"denominator numerator bit_count hex fromhex") {
			return boundary.Maybe
		}
	case lib == boundary.NumPyStrType || lib.Name == "Counter" || lib.Name == "numpy.bytes_":
		return boundary.Maybe
	case root == "int":
		names = number + "bit_count bit_length denominator numerator from_bytes to_bytes"
	case root == "float":
		names = number + "hex fromhex"
	case root == "complex":
		names = "real imag conjugate"
	case root == "str":
		names = text + "casefold encode format format_map isdecimal isidentifier isnumeric isprintable"
	case root == "bytes":
		names = text + "decode hex fromhex"
	case root == "list":
		names = "append clear copy count extend index insert pop remove reverse sort"
	case root == "tuple":
		names = "count index"
	case root == "dict":
		names = "clear copy fromkeys get items keys pop popitem setdefault update values"
		if lib != boundary.DictType && listed(name, "move_to_end default_factory") {
			return boundary.Maybe
		}
	case root == "frozenset":
		names = set
	case root == "set":
		names = set + "add clear difference_update discard intersection_update pop remove symmetric_difference_update update"
	case root == "BaseException":
		if names = "add_note args with_traceback"; listed(name, "errno strerror filename filename2 name obj path msg value encoding object start end reason") {
			return boundary.Maybe
		}
	case !listed(root, "object NoneType Enum types.SimpleNamespace"):
		return boundary.Maybe
	}
	if lib.Extends(boundary.EnumType) && !listed(name, names) && (listed(name, "name value") || name != strings.ToLower(name)) {
		return boundary.Maybe
	}
	return boundary.TruthOf(name != "" && listed(name, names))
}

// isProtocol reports whether a special name is one that libraries test for, and
// that none of the plain builtins has.
func isProtocol(name string) bool {
	return listed(name, "__fspath__ __call__ __next__ __enter__ __await__ __dataclass_fields__ __dict__") ||
		strings.HasPrefix(name, "__array") || strings.HasPrefix(name, "__cuda_") || strings.HasPrefix(name, "__dlpack")
}

// builtinAttr is an attribute that can only come from the value's library class.
func (t *tracer) builtinAttr(v object, name string) object {
	data := instanceOf(v)
	if at := slices.Index(t.records[v.Lib].names, name); at >= 0 {
		return t.known(v).Items[at]
	}
	switch {
	case data.dict[name] != nil && !data.blurred:
		return data.dict[name]
	case v.Member != "" && name == "name":
		return boundary.NewStr(v.Member)
	case v.Member != "" && name == "value":
		return memberValue(v)
	case isException(v.Type) && name == "args" && !data.blurred && !strings.HasPrefix(v.Lib.Name, "Unicode"):
		return tuple(data.args...)
	case v.Kind == boundary.Array && v.Buffer != nil && listed(name, "shape ndim size") && v.Lib.Name != "array.array" && (name != "size" || v.Lib != boundary.MemoryViewType):
		array := *v
		array.Type = boundary.Type{Lib: boundary.NDArrayType}
		return array.ArrayMember(name, nil)
	case v.Is(boundary.NDArrayType) && v.ArrayMember(name, nil) != nil:
		return v.ArrayMember(name, nil)
	case v.Is(boundary.NDArrayType) && listed(name, "astype reshape copy"), name == "__init__":
		return opaque(&method{self: v, name: name})
	case v.Is(boundary.ComplexType) && listed(name, "real imag"):
		return boundary.NewFloat(map[bool]float64{true: t.known(v).Real, false: v.Imag}[name == "real"])
	}
	switch hasBuiltinAttr(v.Lib, name) {
	case boundary.No:
		if v.Member == "" || v.Class != nil {
			t.noAttribute(v, name)
		}
	case boundary.Yes:
		if !listed(name, "real imag numerator denominator args") {
			return opaque(&method{self: v, name: name})
		}
	}
	return t.unmodelled()
}
