package trace

import (
	"math"
	"slices"
	"strings"

	"pyxlens/playground/boundary"
)

// An external is a module, function or class outside the files, known by its dotted path.
type external struct{ path string }

// builtinFunctions are those that callLibrary may follow; otherBuiltins only exist.
const (
	builtinFunctions = "len isinstance issubclass getattr setattr hasattr callable repr abs min max sum any all sorted " +
		"enumerate zip reversed iter next print ord chr round map __import__"
	otherBuiltins = "aiter anext ascii bin breakpoint classmethod compile copyright credits delattr dir divmod eval exec exit " +
		"filter format globals hash help hex id input license locals oct open pow property quit staticmethod super vars Ellipsis " +
		"StopAsyncIteration GeneratorExit SystemExit BaseExceptionGroup ExceptionGroup"
)

// builtin finds a name of the builtins module, or returns nil.
func builtin(name string) object {
	if listed(name, "IOError EnvironmentError") {
		name = "OSError"
	}
	switch lib := boundary.Library("builtins." + name); {
	case lib != nil:
		return boundary.ClassValue(boundary.Type{Lib: lib})
	case name == "NotImplemented":
		return notImplemented
	case listed(name, builtinFunctions) || listed(name, otherBuiltins) || strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Warning"):
		return opaque(&external{"builtins." + name})
	}
	return nil
}

func libraryValue(path string) object {
	if lib := boundary.Library(path); lib != nil {
		return boundary.ClassValue(boundary.Type{Lib: lib})
	}
	switch path {
	case "math.inf", "numpy.inf", "libc.math.INFINITY":
		return boundary.NewFloat(math.Inf(1))
	case "math.nan", "numpy.nan":
		return boundary.NewFloat(math.NaN())
	case "math.pi", "numpy.pi":
		return boundary.NewFloat(math.Pi)
	case "sys.maxsize":
		return boundary.NewInt(boundary.Small(math.MaxInt64))
	case "numpy.True_", "numpy.False_":
		return boundary.Make("numpy.bool_", []object{boundary.NewBool(path == "numpy.True_")}, nil)
	case "typing.TYPE_CHECKING":
		return boundary.False
	}
	return opaque(&external{path})
}

// isKnownExternal reports whether something is known of the path: at least that it exists.
func isKnownExternal(path string) bool {
	if name, ok := strings.CutPrefix(path, "builtins."); ok {
		return listed(name, builtinFunctions+" NotImplemented Ellipsis")
	}
	return listed(path, lookAlikePaths) || listed(path, wrapperPaths) || abstractName(path) != "" || mathFunction(path) != nil ||
		listed(path, "asyncio.run typing.cast dataclasses.replace dataclasses.asdict numpy collections collections.abc math operator operator.index enum.auto math.isnan math.isinf math.isfinite")
}

// mathFunction is one of the functions whose results are the same everywhere, or nil.
func mathFunction(path string) func(float64) float64 {
	switch strings.TrimPrefix(path, "libc.") {
	case "math.sqrt":
		return math.Sqrt
	case "math.fabs":
		return math.Abs
	case "math.floor":
		return math.Floor
	case "math.ceil":
		return math.Ceil
	}
	return nil
}

func (t *tracer) callLibrary(path string, args arguments) object {
	if v := t.callHelper(lastName(path), args); v != nil {
		return v
	}
	if name, ok := strings.CutPrefix(path, "builtins."); ok {
		return t.callBuiltin(name, args)
	}
	switch {
	case path == "enum.auto" && args.empty():
		return automatic
	case path == "collections.namedtuple" && args.between(2, 2):
		return t.namedTuple(args.values[0], args.values[1])
	case path == "asyncio.run" && args.between(1, 1):
		return t.await(args.values[0])
	case path == "typing.cast" && args.between(2, 2):
		return args.values[1]
	case path == "dataclasses.replace" && len(args.values) == 1, path == "dataclasses.asdict" && args.between(1, 1):
		return t.fromFields(args, path == "dataclasses.replace")
	case listed(path, wrapperPaths):
		return t.newWrapper(path, args)
	case path == "operator.index" && args.between(1, 1):
		return t.index(args.values[0])
	case strings.HasPrefix(path, "math.") && args.between(1, 1) && isReal(args.values[0]) && args.values[0].Class == nil:
		return t.callMath(path, floatOf(t.known(args.values[0])), args.values[0])
	}
	if v := t.newForeign(path, args); v != nil {
		return v
	}
	if v := boundary.Make(path, args.values, args.keywords); v != nil {
		return v
	}
	if !strings.HasPrefix(path, "numpy.") {
		t.stopAt(opaque(&external{path}))
	}
	return t.unmodelled()
}

func (t *tracer) callMath(path string, x float64, v object) object {
	finite := !math.IsNaN(x) && !math.IsInf(x, 0)
	switch {
	case !v.Int.Fits(53, true):
	case path == "math.isnan":
		return boundary.NewBool(math.IsNaN(x))
	case path == "math.isinf":
		return boundary.NewBool(math.IsInf(x, 0))
	case path == "math.isfinite":
		return boundary.NewBool(finite)
	case path == "math.sqrt" && x < 0:
		t.raise("ValueError", "math domain error")
	case path == "math.floor" || path == "math.ceil":
		return t.toInt(boundary.NewFloat(mathFunction(path)(x)))
	case mathFunction(path) != nil:
		return boundary.NewFloat(mathFunction(path)(x))
	}
	return t.unmodelled()
}

// abstractName is the name of an abstract base class whose members are modelled, or "".
func abstractName(path string) string {
	name := lastName(path)
	switch strings.TrimSuffix(path, "."+name) {
	case "collections.abc", "typing":
		if listed(name, "Mapping MutableMapping Sequence Iterable Callable Sized") {
			return name
		}
	case "numbers":
		if listed(name, "Integral Real Number") {
			return name
		}
	case "numpy":
		if listed(name, "integer floating generic") {
			return name
		}
	}
	return ""
}

func isNumPyInteger(v object) bool {
	return v.Lib != nil && v.Lib.Dtype != nil && (strings.Contains(v.Lib.Name, "int") || strings.HasSuffix(v.Lib.Name, "longlong"))
}

// isInstance is Python's isinstance.
func (t *tracer) isInstance(v, classes object) bool {
	if classes.Is(boundary.TupleType) {
		t.descend()
		defer func(nesting int) { t.nesting = nesting }(t.nesting - 1)
		for _, class := range t.known(classes).Items {
			if t.isInstance(v, class) {
				return true
			}
		}
		return false
	}
	if ext, ok := classes.Data.(*external); ok && abstractName(ext.path) != "" {
		return t.isAbstract(v, abstractName(ext.path))
	}
	if classes.Kind != boundary.ClassObject {
		if !isPlain(t.typed(classes)) || t.overrides(classes, "__instancecheck__") {
			t.unmodelled()
		}
		t.typeError("isinstance() arg 2 must be a type, a tuple of types, or a union")
	}
	typ := v.Type
	if v.Unseen && v.Kind != boundary.ClassObject {
		// These bases bring methods, and no classes that could be asked about.
		if typ.Unseen = false; v.Class != nil {
			_, standard := standardBases(t.classFor(v.Class).line)
			typ.Unseen = !standard
		}
	}
	answer := typ.Extends(classes.Denotes)
	if answer == boundary.Maybe {
		t.stopAt(v)
	} else if answer == boundary.No && classes.Unseen {
		t.stop(quote(classes.Denotes.ShortName()) + " has a base or a decorator that cannot be seen")
	}
	return answer == boundary.Yes
}

func (t *tracer) isAbstract(v object, name string) bool {
	if name == "Callable" {
		return t.isCallable(v)
	}
	if v.Unseen && v.Class != nil {
		paths, _ := standardBases(t.classFor(v.Class).line)
		if slices.ContainsFunc(paths, func(path string) bool { return strings.HasSuffix(path, name) }) {
			return true
		}
	}
	if name == "Mapping" && v.Unseen && v.Class == nil && listed(v.Lib.Name, "mappingproxy UserDict ChainMap") {
		return true
	}
	scalar := t.typed(v).Lib.Dtype != nil
	if !isPlain(v) && !scalar && !v.Is(boundary.NDArrayType) {
		t.unmodelled()
	}
	floating := scalar && strings.Contains(v.Lib.Name, "float")
	if scalar && !floating && !isNumPyInteger(v) {
		t.unmodelled()
	}
	container := v.Kind >= boundary.Str && v.Kind <= boundary.Dict || v.Kind == boundary.Array
	switch name {
	case "Mapping", "MutableMapping":
		return v.Kind == boundary.Dict
	case "Sequence":
		return isSequence(v)
	case "Iterable":
		return container || t.overrides(v, "__iter__")
	case "Sized":
		return container || t.overrides(v, "__len__")
	case "Integral":
		return v.Kind == boundary.Int || v.Kind == boundary.Bool || isNumPyInteger(v)
	case "integer":
		return isNumPyInteger(v)
	case "floating":
		return floating
	case "generic":
		return scalar
	}
	return isReal(v) || scalar
}

func (t *tracer) isCallable(v object) bool {
	switch data := v.Data.(type) {
	case *function, *method, *wrapper:
		return true
	case *external:
		if listed(strings.TrimPrefix(data.path, "builtins."), builtinFunctions) {
			return true
		}
	}
	return v.Kind == boundary.ClassObject || t.overrides(v, "__call__")
}
