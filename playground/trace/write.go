package trace

import (
	"slices"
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
			value, _ := newWriter(m).sampleFor(p.Variable(), "4")
			return value == "4"
		}))
		chosen = params[at : at+1]
	}
	var entries []string
	for _, p := range chosen {
		if value, ok := w.sampleFor(p.Variable(), "4"); ok {
			entries = append(entries, `"`+p.Name+`": `+value)
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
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
			if value, given = w.sampleFor(p.Variable(), numberFor(p.Name)); !given && p.AcceptsNone && p.Type.CanBeNone() {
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
