package trace

import (
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// numberFor is the likeliest valid integer: identifiers and positions start at 0, and sizes at 1.
func numberFor(name string) string {
	if listed(name[strings.LastIndexByte(name, '_')+1:], "id device ordinal index idx offset start flags") {
		return "0"
	}
	return "1"
}

// sampleFor writes number for an integer.
func (w *writer) sampleFor(v *resolve.Var, number string) (string, bool) {
	if v.Type.Kind == resolve.Bint || v.Type.Kind == resolve.Object && v.Annotation != nil {
		if value, ok := w.sampleHint(v.Loc.File, v.Annotation, number); ok {
			return value, true
		}
	}
	return w.sample(v.Type, number)
}

// sampleHint writes a value for an annotation that Cython does not enforce.
func (w *writer) sampleHint(file *syntax.File, hint syntax.Expr, number string) (string, bool) {
	switch e := hint.(type) {
	case nil:
		return "", false
	case *syntax.String:
		return w.sampleHint(file, file.ParseQuoted(e), number)
	case *syntax.Binary:
		if value, ok := w.sampleHint(file, e.X, number); ok {
			return value, true
		}
		return w.sampleHint(file, e.Y, number)
	case *syntax.Subscript:
		if !listed(lastName(w.module.PathOf(e.X)), "Optional Union Annotated") {
			return w.sampleHint(file, e.X, number)
		}
		if options, ok := displayItems(e.Index); ok && len(options) > 0 {
			return w.sampleHint(file, options[0], number)
		}
		return w.sampleHint(file, e.Index, number)
	}
	if s := w.module.Resolve(hint); s != nil {
		if s = w.module.Follow(s); s.Class != nil {
			return w.instance(s.Class)
		} else if s.Kind == resolve.SymType {
			return w.sample(s.Type, number)
		}
	}
	path := w.module.PathOf(hint)
	if typ := w.module.TypeExpr(file, hint); typ != nil && strings.HasPrefix(path, "cython.") {
		return w.sample(typ, number)
	}
	value := builtinSample(strings.ToLower(lastName(path)), number)
	return value, value != ""
}

func builtinSample(name, number string) string {
	switch name {
	case "int", "long":
		return number
	case "float":
		return "1.5"
	case "bool":
		return "True"
	case "complex":
		return "1j"
	case "str", "unicode", "basestring":
		return `"a"`
	case "bytes":
		return `b"a"`
	case "list", "sequence", "iterable":
		return "[]"
	case "tuple":
		return "()"
	case "dict", "mapping":
		return "{}"
	case "type", "callable":
		return "int"
	case "slice":
		return "slice(0, 1)"
	case "range":
		return "range(3)"
	case "memoryview":
		return `memoryview(b"a")`
	case "ndarray":
		return "np.zeros(3)"
	case "set", "frozenset", "bytearray":
		return name + "()"
	}
	return ""
}

func (w *writer) sample(t *resolve.Type, number string) (string, bool) {
	if w.budget--; w.budget < 0 {
		return "", false
	}
	switch t.Kind {
	case resolve.Object, resolve.Int:
		return number, true
	case resolve.Builtin:
		name := t.Underlying().Name
		if boundary.RuntimeType(t).Lib.Extends(boundary.BaseExceptionType) {
			return name + "()", true
		}
		return builtinSample(name, number), builtinSample(name, number) != ""
	case resolve.Extension:
		return w.instance(t.Class)
	case resolve.Bint, resolve.Float, resolve.Complex, resolve.Char, resolve.CString:
		return builtinSample(map[resolve.Kind]string{
			resolve.Bint: "bool", resolve.Float: "float", resolve.Complex: "complex", resolve.Char: "str", resolve.CString: "bytes",
		}[t.Kind], number), true
	case resolve.Enum:
		if e := t.Enum; e != nil && len(e.Members) > 0 && e.Members[0].Known {
			if e.Cpdef && e.Name != "" && e.Module == w.module {
				return e.Name + "." + e.Members[0].Name, true
			}
			return strconv.FormatInt(e.Members[0].Value, 10), true
		}
		return "0", true
	case resolve.Fused:
		if len(t.Items) > 0 {
			return w.sample(t.Items[0], number)
		}
	case resolve.Memoryview, resolve.Buffer:
		return arraySample(t, len(t.Axes), dtypeFor(t.Elem))
	case resolve.CTuple, resolve.Struct:
		return w.sampleParts(t, number)
	case resolve.CppClass:
		value := map[string]string{"string": `b"a"`, "vector": "[]", "list": "[]", "set": "set()", "map": "{}", "unordered_map": "{}"}[t.Underlying().Name]
		return value, t.Library && value != ""
	}
	return "", false
}

func (w *writer) sampleParts(t *resolve.Type, number string) (string, bool) {
	var parts []string
	ok := !t.Union
	add := func(label string, part *resolve.Type) {
		value, written := w.sample(part, number)
		parts, ok = append(parts, label+value), ok && written
	}
	for _, item := range t.Items {
		add("", item)
	}
	for _, field := range t.Fields {
		add(`"`+field.Name+`": `, field.Type)
	}
	if t.Kind == resolve.Struct {
		return "{" + strings.Join(parts, ", ") + "}", ok
	}
	if len(parts) == 1 {
		parts[0] += ","
	}
	return "(" + strings.Join(parts, ", ") + ")", ok
}

// dtypeFor is NumPy's name for a C number, or "".
func dtypeFor(t *resolve.Type) string {
	if t != nil && t.Kind == resolve.Fused && len(t.Items) > 0 {
		t = t.Items[0]
	}
	switch {
	case t == nil:
	case t.Kind == resolve.Float && t.Bits <= 64:
		return "float" + strconv.Itoa(int(t.Bits))
	case t.Kind == resolve.Complex && t.Bits <= 128:
		return "complex" + strconv.Itoa(int(t.Bits))
	case t.Kind == resolve.Int && t.Signed:
		return "int" + strconv.Itoa(int(t.Bits))
	case t.Kind == resolve.Int:
		return "uint" + strconv.Itoa(int(t.Bits))
	}
	return ""
}

func arraySample(t *resolve.Type, dimensions int, dtype string) (string, bool) {
	args := "3"
	if dimensions != 1 {
		args = "(2" + strings.Repeat(", 2", max(dimensions-1, 0)) + ")"
	}
	if dtype != "float64" {
		args += ", dtype=np." + dtype
	}
	if dimensions > 1 && (t.Mode == "fortran" || len(t.Axes) > 1 && t.Axes[0] == resolve.Contiguous) {
		args += `, order="F"`
	}
	return "np.zeros(" + args + ")", dtype != ""
}
