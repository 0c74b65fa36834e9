package resolve

import "strings"

// The libraries are the .pxd files that ship with Cython and NumPy. Only the
// types that can stand in a signature are modelled, with their widths on 64-bit
// Linux. Any other name from them is a symbol of unknown kind.

func isLibrary(dotted string) bool {
	top, _, _ := strings.Cut(dotted, ".")
	return isLibraryPackage(top) || top == "numpy" || top == "openmp"
}

func isLibraryPackage(dotted string) bool {
	return dotted == "libc" || dotted == "libcpp" || dotted == "cpython" || dotted == "posix"
}

func (b *build) library(dotted string) *Module {
	if b.libraries == nil {
		b.libraries = map[string]*Module{}
	}
	if b.libraries[dotted] == nil {
		m := b.newModule(dotted)
		m.library = true
		b.libraries[dotted] = m
	}
	return b.libraries[dotted]
}

// isFullyModelled reports whether a name that the model lacks is one that the library lacks too.
func isFullyModelled(library, name string) bool {
	return strings.HasSuffix(name, "_t") && (library == "libc.stdint" || library == "numpy")
}

func unmodelled(name string) *Type { return &Type{Kind: Unknown, Name: name, Library: true} }

func (t *Type) isUnmodelled() bool { return t.Kind == Unknown && t.Library }

func (m *Module) librarySymbol(name string) *Symbol {
	t := m.libraryType(name)
	if t == nil && m.Name == "cpython" && !isCPythonModule(name) {
		t = unmodelled(name)
		return &Symbol{Kind: SymUnseen, Name: name, Path: "cpython." + name, CImported: true, standIn: t}
	}
	if t == nil {
		return nil
	}
	symbol := &Symbol{Kind: SymType, Name: name, Path: m.Name + "." + name, CImported: true, Type: t}
	if t.Class != nil {
		symbol.Kind, symbol.Class = SymClass, t.Class
	}
	m.names[name] = symbol
	return symbol
}

// isCPythonModule tells the submodules, all in lower case, from the API's names.
func isCPythonModule(name string) bool { return name == strings.ToLower(name) }

func (m *Module) libraryType(name string) *Type {
	switch m.Name {
	case "libc.stdint":
		return stdintType(name)
	case "libc.stddef", "libc.time", "libc.signal", "posix.types":
		return systemType(name)
	case "numpy":
		return m.numpyType(name)
	case "libcpp":
		if name == "bool" {
			return libraryTypedef(name, BasicType("bint"), true)
		}
	case "cpython", "cpython.bool":
		if name == "bool" {
			return m.libraryClass("builtins", name, nil)
		}
	case "cpython.complex", "cpython.type":
		if m.Name == "cpython."+name {
			return m.libraryClass("builtins", name, nil)
		}
	case "cpython.array":
		if name == "array" {
			return m.libraryClass("array", name, nil)
		}
	case "cpython.datetime":
		switch name {
		case "date", "time", "datetime", "timedelta", "tzinfo":
			return m.libraryClass("datetime", name, nil)
		}
	default:
		if header, ok := strings.CutPrefix(m.Name, "libcpp."); ok && (header == name || name == "pair") {
			return &Type{Kind: CppClass, Name: name, Library: true}
		}
	}
	return nil
}

func (m *Module) libraryClass(home, name string, base *Symbol) *Type {
	c := &Class{Name: name, Module: m, Home: home, Opaque: true}
	c.Type = &Type{Kind: Extension, Name: name, Class: c, Library: true}
	if base != nil {
		c.Base, c.parents = base.Type, []*Class{base.Class}
	}
	return c.Type
}

func libraryTypedef(name string, target *Type, extern bool) *Type {
	if target == nil {
		return nil
	}
	t := typedefOf(name, target, extern)
	if t != target {
		t.Library = true
	}
	return t
}

// sizedInt is the C type that "int32" or "uint8" is on 64-bit Linux, or nil.
func sizedInt(name string) *Type {
	rest, unsigned := strings.CutPrefix(name, "u")
	var basic string
	switch rest {
	case "int8":
		basic = "char"
	case "int16":
		basic = "short"
	case "int32":
		basic = "int"
	case "int64", "intmax", "intp":
		basic = "long"
	default:
		return nil
	}
	if unsigned {
		basic = "unsigned " + basic
	} else if basic == "char" {
		basic = "signed char"
	}
	return BasicType(basic)
}

func stdintType(name string) *Type {
	sized, ok := strings.CutSuffix(name, "_t")
	if !ok {
		return nil
	}
	switch name {
	case "intptr_t":
		return libraryTypedef(name, BasicType("ssize_t"), true)
	case "uintptr_t":
		return libraryTypedef(name, BasicType("size_t"), true)
	}
	if sign, bits, fast := strings.Cut(sized, "_fast"); fast && bits != "8" {
		sized = sign + "64"
	}
	sized = strings.Replace(strings.Replace(sized, "_fast", "", 1), "_least", "", 1)
	return libraryTypedef(name, sizedInt(sized), true)
}

func systemType(name string) *Type {
	var sized string
	switch name {
	case "wchar_t", "sig_atomic_t", "pid_t", "clockid_t":
		sized = "int32"
	case "uid_t", "gid_t", "id_t", "mode_t":
		sized = "uint32"
	case "ptrdiff_t", "time_t", "clock_t", "off_t", "blkcnt_t", "blksize_t", "suseconds_t":
		sized = "int64"
	case "size_t", "dev_t", "ino_t", "nlink_t":
		sized = "uint64"
	}
	return libraryTypedef(name, sizedInt(sized), true)
}

func (m *Module) numpyType(name string) *Type {
	switch name {
	case "ndarray", "dtype", "flatiter", "broadcast", "ufunc", "generic", "number", "integer", "signedinteger",
		"unsignedinteger", "inexact", "floating", "complexfloating", "flexible", "character":
		return m.libraryClass("numpy", name, nil)
	case "complex64_t", "cfloat_t":
		return BasicType("float complex")
	case "complex128_t", "cdouble_t", "complex_t":
		return BasicType("double complex")
	case "clongdouble_t":
		return BasicType("long double complex")
	case "int_t", "uint_t", "long_t", "ulong_t", "bool_t", "byte_t", "ubyte_t", "short_t", "ushort_t":
		return nil // NumPy 2 has none of these
	case "float_t":
		return libraryTypedef(name, m.numpyType("npy_double"), false)
	}
	if short, ok := strings.CutSuffix(name, "_t"); ok && !strings.HasSuffix(short, "_t") {
		return libraryTypedef(name, m.numpyType("npy_"+short), false)
	}
	short, ok := strings.CutPrefix(name, "npy_")
	if !ok {
		return nil
	}
	target := sizedInt(short)
	switch short {
	case "bool", "ubyte":
		target = BasicType("unsigned char")
	case "byte":
		target = BasicType("signed char")
	case "float32":
		target = BasicType("float")
	case "float64":
		target = BasicType("double")
	case "datetime", "timedelta":
		target = BasicType("long")
	case "short", "ushort", "int", "uint", "long", "ulong", "longlong", "ulonglong", "float", "double", "longdouble":
		target = wordType(short)
	}
	return libraryTypedef(name, target, true)
}
