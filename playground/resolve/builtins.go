package resolve

import (
	"strings"

	"pyxlens/playground/release"
)

func cInt(name string, bits uint16, signed bool) Type {
	return Type{Kind: Int, Name: name, Bits: bits, Signed: signed}
}

var basicTypes = [...]Type{
	cInt("int", 32, true), cInt("unsigned int", 32, false),
	cInt("long", 64, true), cInt("unsigned long", 64, false),
	cInt("long long", 64, true), cInt("unsigned long long", 64, false),
	cInt("short", 16, true), cInt("unsigned short", 16, false),
	cInt("char", 8, true), cInt("signed char", 8, true), cInt("unsigned char", 8, false),
	cInt("Py_ssize_t", 64, true), cInt("size_t", 64, false), cInt("ssize_t", 64, true),
	cInt("ptrdiff_t", 64, true), cInt("Py_hash_t", 64, true),
	{Kind: Bint, Name: "bint", Bits: 32, Signed: true},
	{Kind: Char, Name: "Py_UCS4", Bits: 32},
	{Kind: Char, Name: "Py_UNICODE", Bits: 32},
	{Kind: Float, Name: "double", Bits: 64, Signed: true},
	{Kind: Float, Name: "float", Bits: 32, Signed: true},
	{Kind: Float, Name: "long double", Bits: 128, Signed: true},
	{Kind: Complex, Name: "double complex", Bits: 128, Signed: true},
	{Kind: Complex, Name: "float complex", Bits: 64, Signed: true},
	{Kind: Complex, Name: "long double complex", Bits: 256, Signed: true},
	{Kind: Void, Name: "void"},
}

// BasicType is a C type such as "unsigned int" or "Py_ssize_t", or nil.
func BasicType(name string) *Type {
	for i := range basicTypes {
		if basicTypes[i].Name == name {
			return &basicTypes[i]
		}
	}
	return nil
}

// wordType reads the one-word spelling of a C type that the cython module has,
// such as "uchar", "longlong" or "p_int". It returns nil for any other word.
func wordType(word string) *Type {
	if len(word) > maxTypeDepth {
		return nil
	}
	switch word {
	case "object":
		return AnyObject
	case "complex":
		word = "doublecomplex"
	}
	if t := BasicType(word); t != nil {
		return t
	}
	if rest, ok := strings.CutPrefix(word, "p"); ok {
		if t := wordType(strings.TrimPrefix(rest, "_")); t != nil {
			return pointerTo(t)
		}
	}
	if rest, ok := strings.CutPrefix(word, "const_"); ok {
		if t := wordType(rest); t != nil {
			return constOf(t)
		}
	}
	sign := ""
	if rest, ok := strings.CutPrefix(word, "u"); ok {
		sign, word = "unsigned ", rest
	} else if word == "schar" {
		return BasicType("signed char")
	} else if word != "short" {
		word = strings.TrimPrefix(word, "s")
	}
	switch word {
	case "char", "short", "int", "long":
		return BasicType(sign + word)
	case "longlong":
		return BasicType(sign + "long long")
	case "longdouble":
		return BasicType(sign + "long double")
	case "floatcomplex", "doublecomplex":
		return BasicType(sign + strings.TrimSuffix(word, "complex") + " complex")
	case "longdoublecomplex":
		return BasicType(sign + "long double complex")
	}
	return nil
}

func fusedOf(name string, members ...string) *Type {
	t := &Type{Kind: Fused, Name: name, Library: true}
	for _, member := range members {
		t.Items = append(t.Items, BasicType(member))
	}
	return t
}

var cythonFused = [...]*Type{
	fusedOf("integral", "short", "int", "long"),
	fusedOf("floating", "float", "double"),
	fusedOf("numeric", "short", "int", "long", "float", "double", "float complex", "double complex"),
}

func fusedOfCython(name string) *Type {
	for _, t := range cythonFused {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// cythonType is the type that cython.NAME stands for, or nil.
func (m *Module) cythonType(name string) *Type {
	if t := wordType(name); t != nil && (!strings.Contains(name, "const_") || m.Release.Has(release.TypeQualifiers)) {
		return t
	}
	if t := fusedOfCython(name); t != nil {
		return t
	}
	switch name {
	case "py_int", "py_float", "py_bool", "py_complex":
		if m.Release.Has(release.FrozenDictType) {
			return pythonType(name[len("py_"):])
		}
	case "pymutex", "pythread_type_lock", "Py_tss_t", "array", "view.array", "view.memoryview":
		return unmodelled(name)
	}
	if m.Release.Has(release.TypingModule) {
		return m.BuiltinType(name)
	}
	return nil
}

const exceptionNames = "ArithmeticError AssertionError AttributeError BlockingIOError BrokenPipeError " +
	"BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError " +
	"ConnectionResetError DeprecationWarning EOFError EnvironmentError FileExistsError FileNotFoundError " +
	"FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError IndexError " +
	"InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError " +
	"NameError NotADirectoryError NotImplementedError OSError OverflowError PendingDeprecationWarning " +
	"PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning " +
	"StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError " +
	"TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError " +
	"UnicodeWarning UserWarning ValueError Warning ZeroDivisionError"

const otherTypeNames = "BaseException Exception basestring bool bytearray bytes complex dict float frozendict " +
	"frozenset int list long memoryview range set slice str tuple type unicode"

// otherBuiltinNames are the builtins that Cython knows only as values.
const otherBuiltinNames = "BaseExceptionGroup Ellipsis EncodingWarning ExceptionGroup NULL NotImplemented abs aiter all anext " +
	"any ascii bin breakpoint callable chr classmethod compile copyright credits delattr dir divmod enumerate eval exec " +
	"exit filter format getattr getattr3 globals hasattr hash help hex id input intern isinstance issubclass iter len " +
	"license locals map max min next object oct open ord pow print property quit raw_input reload repr reversed round " +
	"setattr sizeof sorted staticmethod sum super unichr vars xrange zip"

// builtins maps each builtin name to its type, or to nil if it never is one.
var builtins = func() map[string]*Type {
	names := strings.Fields(exceptionNames + " " + otherTypeNames)
	types := make([]Type, len(names))
	table := make(map[string]*Type, 2*len(names))
	for i, name := range names {
		types[i] = Type{Kind: Builtin, Name: name}
		table[name] = &types[i]
	}
	for name := range strings.FieldsSeq(otherBuiltinNames) {
		table[name] = nil
	}
	return table
}()

func pythonType(name string) *Type { return builtins[name] }

func isBuiltinName(name string) bool {
	_, ok := builtins[name]
	return ok || strings.HasPrefix(name, "__")
}

// BuiltinType is the type of that name if this release knows it as one, or nil.
func (m *Module) BuiltinType(name string) *Type {
	r, known := m.Release, true
	switch name {
	case "str":
		if r.Has(release.Python2Types) && m.Directives.LanguageLevel == "3" {
			name = "unicode"
		}
	case "unicode", "basestring":
		if !r.Has(release.Python2Types) {
			name = "str"
		}
	case "long":
		if !r.Has(release.Python2Types) {
			name, known = "int", m.Directives.LanguageLevel == "2"
		}
	case "bytearray", "bytes", "complex", "dict", "float", "frozenset", "int", "list", "set", "slice", "tuple", "type", "Exception":
	case "memoryview":
		known = r.Has(release.TypingModule)
	case "BaseException":
		known = r.Has(release.BaseExceptionType)
	case "StopAsyncIteration":
		known = r.Has(release.Python2Types) || r.Has(release.BoolType)
	case "xrange":
		name, known = "range", r.Has(release.BoolType)
	case "frozendict":
		known = r.Has(release.FrozenDictType)
	default:
		known = r.Has(release.BoolType)
	}
	if !known {
		return nil
	}
	return builtins[name]
}

// cEquivalent is the C type that a Python type becomes in an annotation, or nil.
func cEquivalent(t *Type) *Type {
	if t.Kind == Builtin {
		switch t.Name {
		case "float":
			return BasicType("double")
		case "complex":
			return BasicType("double complex")
		case "bool":
			return BasicType("bint")
		}
	}
	return nil
}

// pythonEquivalent is the Python type that a C type becomes when it must hold None, or nil.
func pythonEquivalent(t *Type) *Type {
	switch t = t.Underlying(); {
	case t.Kind == CTuple:
		return pythonType("tuple")
	case t.Kind == Bint:
		return pythonType("bool")
	case t.Name == "double":
		return pythonType("float")
	case t.Name == "double complex":
		return pythonType("complex")
	}
	return nil
}
