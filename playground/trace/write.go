package trace

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// A writer composes Python expressions for callers of one module.
type writer struct {
	module *resolve.Module
	// budget bounds the values written, since a class may need an instance of itself.
	budget int
}

func newWriter(m *resolve.Module) *writer { return &writer{m, 48} }

// CallWith writes a Python expression that hands value, itself an expression,
// to the parameter, with valid values for the other required ones. It reports
// false if Python cannot reach the function or no such values can be written.
func CallWith(p *resolve.Param, value string) (string, bool) {
	return CallOf(p.Func, map[string]string{p.Name: value})
}

// CallOf is CallWith for any number of parameters, by name. With none, it is
// the plainest valid call.
func CallOf(f *resolve.Func, values map[string]string) (string, bool) {
	if !f.Reachable() || f.Damaged {
		return "", false
	}
	return newWriter(f.Module).call(f, values)
}

// SetAttr writes the setattr call that hands value to a public attribute.
func SetAttr(m *resolve.Module, attr *resolve.Var, value string) (string, bool) {
	if attr.Owner == nil {
		return "", false
	}
	self, ok := newWriter(m).receiver(attr.Owner)
	return setAttrCall(self, attr.Name, value), ok
}

func setAttrCall(self, name, value string) string {
	return "setattr(" + self + `, "` + name + `", ` + value + ")"
}

// Instance writes an expression that builds an instance of the class, as m's callers name it.
func Instance(m *resolve.Module, c *resolve.Class) (string, bool) { return newWriter(m).instance(c) }

// Sample writes a value that the type takes as it is.
func Sample(m *resolve.Module, t *resolve.Type) (string, bool) { return newWriter(m).sample(t, "1") }

// SampleFor writes a value that suits the variable's type and its annotation.
func SampleFor(m *resolve.Module, v *resolve.Var) (string, bool) {
	return newWriter(m).sampleFor(v, "1")
}

// OptionsDict writes a dict from which the class can be built, such as `{"max_size": 4}`.
func OptionsDict(m *resolve.Module, c *resolve.Class) string {
	init := constructorOf(c)
	if init == nil {
		return "{}"
	}
	params := slices.DeleteFunc(slices.Clone(init.Params), func(p *resolve.Param) bool {
		return p.Self || p.Kind != resolve.Ordinary && p.Kind != resolve.KeywordOnly
	})
	chosen := slices.DeleteFunc(slices.Clone(params), func(p *resolve.Param) bool { return p.Optional })
	w := newWriter(m)
	if len(chosen) == 0 && len(params) > 0 {
		// A number shows best that the value arrived.
		at := max(0, slices.IndexFunc(params, func(p *resolve.Param) bool {
			value, _ := newWriter(m).sampleFor(variableOf(p), "4")
			return value == "4"
		}))
		chosen = params[at : at+1]
	}
	var entries []string
	for _, p := range chosen {
		if value, ok := w.sampleFor(variableOf(p), "4"); ok {
			entries = append(entries, `"`+p.Name+`": `+value)
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// variableOf is what decides a parameter's values: in a generated __init__, the field.
func variableOf(p *resolve.Param) *resolve.Var {
	if p.Field != nil {
		return p.Field.Var
	}
	return &p.Var
}

// constructorOf is the function whose signature a class's callers must fit, or nil.
func constructorOf(c *resolve.Class) (init *resolve.Func) {
	const maxBases = 32
	var cinit *resolve.Func
	for range maxBases {
		if c.Opaque && c.Module != nil {
			c.Module.Complete()
		}
		if s := c.Member("__init__"); init == nil && s != nil {
			init = s.Func
		} else if init == nil && c.Dataclass != nil {
			init = c.Dataclass.Init
		}
		if s := c.Member("__cinit__"); cinit == nil && s != nil && s.Func != nil && hasNamedParams(s.Func) {
			cinit = s.Func
		}
		if len(c.Parents()) == 0 {
			break
		}
		c = c.Parents()[0]
	}
	if cinit != nil && (init == nil || !hasNamedParams(init)) {
		return cinit
	}
	return init
}

func hasNamedParams(f *resolve.Func) bool {
	return slices.ContainsFunc(f.Params, func(p *resolve.Param) bool { return !p.Self && p.Kind < resolve.StarArgs })
}

// className is how the module's callers reach a class.
func (w *writer) className(c *resolve.Class) string {
	s := w.module.Lookup(c.Name)
	if c.Module == w.module && (c.Node != nil || s == nil || !s.CImported) || s != nil && s.Imported || c.Home == "" || strings.HasPrefix(c.Home, ".") {
		return c.QualName()
	}
	top, rest, _ := strings.Cut(c.Home+".", ".")
	return `__import__("` + top + `").` + rest + c.QualName()
}

func (w *writer) instance(c *resolve.Class) (string, bool) {
	if typ := boundary.TypeOf(c); typ.Is(boundary.NDArrayType) {
		return "np.zeros(3)", true
	} else if typ.Lib.Extends(boundary.EnumType) {
		at := slices.IndexFunc(c.Members, func(s *resolve.Symbol) bool { return s.Kind == resolve.SymVariable && s.Name[0] != '_' })
		if at < 0 {
			return "", false
		}
		return w.className(c) + "." + c.Members[at].Name, true
	}
	init, args, ok := constructorOf(c), "", true
	if init != nil && c.Type != nil && alwaysRaises(init) {
		// Such a class is made by a factory, and __new__ stands in for that.
		return w.className(c) + ".__new__(" + w.className(c) + ")", true
	}
	if init != nil {
		args, ok = w.arguments(init, nil)
	}
	return w.className(c) + "(" + args + ")", ok
}

func alwaysRaises(f *resolve.Func) bool {
	return f.Name == "__init__" && f.Node != nil && slices.ContainsFunc(f.Node.Body, func(s syntax.Stmt) bool {
		_, raises := s.(*syntax.Raise)
		return raises
	})
}

// receiver is an instance to call a method on. If none can be built properly, a bare one does.
func (w *writer) receiver(c *resolve.Class) (string, bool) {
	if self, ok := w.instance(c); ok {
		return self, true
	}
	init := constructorOf(c)
	return w.className(c) + ".__new__(" + w.className(c) + ")", init != nil && init.Name == "__init__" && c.Member("__cinit__") == nil
}

func (w *writer) call(f *resolve.Func, values map[string]string) (string, bool) {
	args, ok := w.arguments(f, values)
	c := f.Class
	switch {
	case c == nil:
		return f.Name + "(" + args + ")", ok
	case listed(f.Name, "__init__ __cinit__ __new__"):
		if other := constructorOf(c); other != nil && other != f && !hasNamedParams(f) {
			args, ok = w.arguments(other, values)
		}
		return w.className(c) + "(" + args + ")", ok
	case f.Role == resolve.ClassMethod || f.Role == resolve.StaticMethod:
		return w.className(c) + "." + f.Name + "(" + args + ")", ok
	}
	self, made := w.receiver(c)
	switch ok = ok && made; {
	case f.Role == resolve.Getter:
		return self + "." + f.Name, ok
	case f.Role == resolve.Setter:
		return setAttrCall(self, f.Name, args), ok
	case f.Role == resolve.Deleter || listed(f.Name, "__dealloc__ __richcmp__ __getbuffer__ __releasebuffer__"):
		return "", false
	case f.Name == "__call__":
		return self + "(" + args + ")", ok
	case f.Name == "__getitem__":
		return self + "[" + args + "]", ok
	}
	return self + "." + f.Name + "(" + args + ")", ok
}

// arguments writes the values given and one for each other required parameter.
// They go by position as far as they can.
func (w *writer) arguments(f *resolve.Func, values map[string]string) (string, bool) {
	var args []string
	skipped := false
	for i, p := range f.Params {
		value, given := values[p.Name]
		needed := p.Kind == resolve.PositionalOnly && slices.ContainsFunc(f.Params[i:], func(later *resolve.Param) bool {
			return later.Kind == resolve.PositionalOnly && values[later.Name] != ""
		})
		if p.Self {
			continue
		}
		if !given && !needed && (p.Optional || p.Kind >= resolve.StarArgs) {
			skipped = true
			continue
		}
		if !given {
			if value, given = w.sampleFor(variableOf(p), numberFor(p.Name)); !given && p.AcceptsNone && p.Type.CanBeNone() {
				value = "None"
			} else if !given {
				return "", false
			}
		}
		switch {
		case p.Kind == resolve.StarArgs && skipped:
			return "", false
		case p.Kind == resolve.KeywordOnly || p.Kind == resolve.StarStarArgs || skipped:
			value = p.Name + "=" + value
		}
		args = append(args, value)
	}
	return strings.Join(args, ", "), true
}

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
