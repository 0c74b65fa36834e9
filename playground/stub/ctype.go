package stub

import (
	"strconv"
	"strings"

	"pyxlens/playground/resolve"
)

// A flow is the way that a value crosses the boundary. Cython builds a vector
// from any iterable, say, and hands one back as a list.
type flow uint8

const (
	inward flow = iota
	outward
)

// maxHintParts bounds one translated type. Typedefs of tuples of typedefs can
// double it at every step.
const maxHintParts = 64

// pythonType is the Python type of the values that Cython converts to or from t.
func (s scope) pythonType(t *resolve.Type, way flow) *hint {
	return (&translation{scope: s, way: way}).of(t)
}

type translation struct {
	scope
	way flow
	// variables are the fused types that are spelled as a TypeVar.
	variables []*resolve.Type
	parts     int
}

func (tr *translation) of(t *resolve.Type) *hint {
	if tr.parts++; t == nil || tr.parts > maxHintParts {
		return incompleteHint
	}
	switch t.Kind {
	case resolve.Object:
		return objectHint
	case resolve.Builtin:
		return tr.builtin(t)
	case resolve.Extension:
		return tr.classHint(t.Class)
	case resolve.Int:
		return intHint
	case resolve.Char:
		if tr.way == inward {
			return unionOf(strHint, intHint)
		}
		return strHint
	case resolve.Bint:
		return boolHint
	case resolve.Float:
		return floatHint
	case resolve.Complex:
		return complexHint
	case resolve.Enum:
		return tr.enumHint(t.Underlying())
	case resolve.CString:
		return tr.cString()
	case resolve.Array:
		if t.Elem != nil && t.Elem.Kind == resolve.Int && t.Elem.Bits == 8 {
			return tr.cString()
		}
		return tr.collection("builtins.list", t.Elem)
	case resolve.CTuple:
		return library("builtins.tuple", tr.each(t.Items)...)
	case resolve.Struct:
		if t.Union || len(t.Fields) == 0 {
			return library("builtins.dict", strHint, anyHint)
		}
		return &hint{text: lastName(t.Underlying().Name), ctype: t.Underlying()}
	case resolve.CppClass:
		return tr.cppClass(t)
	case resolve.Void:
		return noneHint
	case resolve.Fused:
		for _, variable := range tr.variables {
			if variable == t {
				return &hint{text: "_" + strings.TrimLeft(lastName(t.Name), "_"), ctype: t}
			}
		}
		return unionOf(tr.each(t.Items)...)
	case resolve.Memoryview:
		return bufferHint
	case resolve.Buffer:
		return tr.buffer(t)
	case resolve.Unknown:
		if t.Assumed == nil && isBuiltin(t.Name) {
			// As in `from cpython cimport bool`.
			return sharedHint("builtins." + t.Name)
		}
	case resolve.Pointer:
		if t.Elem != nil && lastName(t.Elem.Name) == "Py_UNICODE" {
			return strHint
		}
	}
	return incompleteHint
}

func (tr *translation) each(types []*resolve.Type) []*hint {
	hints := make([]*hint, len(types))
	for i, t := range types {
		hints[i] = tr.of(t)
	}
	return hints
}

func (tr *translation) builtin(t *resolve.Type) *hint {
	name := t.Underlying().Name
	if renamed := python2Type(name); renamed != nil {
		return renamed
	}
	if !isBuiltin(name) {
		return incompleteHint
	}
	items := tr.each(t.Items)
	if t.Uniform {
		items = append(items, ellipsisHint)
	}
	return library("builtins."+name, items...)
}

// python2Type translates the builtins that only Cython still knows, or returns nil.
func python2Type(name string) *hint {
	switch name {
	case "unicode", "basestring":
		return strHint
	case "long":
		return intHint
	}
	return nil
}

func (tr *translation) cString() *hint {
	directives := tr.m.Directives
	switch {
	case tr.way == inward && (directives.CStringEncoding == "ascii" || directives.CStringEncoding == "utf8"):
		return unionOf(bytesHint, strHint)
	case tr.way == inward || directives.CStringType == "bytes" || directives.CStringType == "":
		return bytesHint
	case directives.CStringType == "bytearray":
		return library("builtins.bytearray")
	}
	return strHint
}

func (tr *translation) collection(result string, item *resolve.Type) *hint {
	if tr.way == inward {
		result = "collections.abc.Iterable"
	}
	return library(result, tr.of(item))
}

func (tr *translation) cppClass(t *resolve.Type) *hint {
	name, _, _ := strings.Cut(t.Underlying().Name, "[")
	switch name = lastName(name); {
	case name == "string" || name == "string_view":
		return tr.cString()
	case name == "complex":
		return complexHint
	case len(t.Items) == 0:
	case name == "vector" || name == "list":
		return tr.collection("builtins.list", t.Items[0])
	case name == "set" || name == "unordered_set":
		return tr.collection("builtins.set", t.Items[0])
	case len(t.Items) == 1:
	case name == "pair":
		return library("builtins.tuple", tr.each(t.Items)...)
	case name == "map" || name == "unordered_map":
		if tr.way == inward {
			return library("collections.abc.Mapping", tr.each(t.Items[:2])...)
		}
		return library("builtins.dict", tr.each(t.Items[:2])...)
	}
	return incompleteHint
}

func (tr *translation) buffer(t *resolve.Type) *hint {
	if t.Class == nil {
		return bufferHint
	}
	holder := tr.classHint(t.Class)
	if holder.path != "numpy.ndarray" || t.Cast {
		return holder
	}
	items := []*resolve.Type{t.Elem}
	if t.Elem != nil && t.Elem.Kind == resolve.Fused {
		items = t.Elem.Items
	}
	scalars := make([]*hint, len(items))
	for i, item := range items {
		name := numpyScalar(item)
		if name == "" {
			return holder
		}
		scalars[i] = library("numpy." + name)
	}
	return library("numpy.typing.NDArray", unionOf(scalars...))
}

// numpyScalar names the NumPy type that has the layout of a C number, or is "".
func numpyScalar(t *resolve.Type) string {
	if t == nil || t.Assumed != nil || t.Bits == 0 {
		return ""
	}
	bits := strconv.Itoa(int(t.Bits))
	switch {
	case t.Kind == resolve.Int && t.Bits <= 64 && t.Signed:
		return "int" + bits
	case t.Kind == resolve.Int && t.Bits <= 64:
		return "uint" + bits
	case t.Kind == resolve.Float && t.Bits <= 64:
		return "float" + bits
	case t.Kind == resolve.Complex && t.Bits <= 128:
		return "complex" + bits
	}
	return ""
}

// classHint names a class where Python can import it, whatever it was cimported as.
func (s scope) classHint(c *resolve.Class) *hint {
	if c == nil {
		return incompleteHint
	}
	if s.defines(c) {
		return &hint{text: c.QualName(), class: c}
	}
	home := c.Home
	if t := c.Type; t != nil && t.Assumed != nil && !t.Assumed.Confirmed && s.m.Lookup(c.Name) == nil {
		// What is reached through an unseen cimported module is mostly a C library's.
		return incompleteHint
	}
	if c.Node == nil || c.Node.Module == "" {
		home = s.spelledHome(c.Name, home)
	}
	switch home {
	case "__builtin__", "builtins":
		if !isBuiltin(c.Name) {
			return incompleteHint
		}
		home = "builtins"
	case "":
		return incompleteHint
	case s.m.Name:
		return &hint{text: c.Name, class: c}
	}
	h := library(resolve.JoinPath(home, c.Name))
	if c.Node != nil && c.Node.Module == "" {
		h.class = c
	}
	return h
}

// defines reports whether the class is the stub's own.
func (s scope) defines(c *resolve.Class) bool {
	return c.Module == s.m && (c.Node == nil && c.Home == s.m.Name || c.Node != nil && c.Node.Module == "")
}

// spelledHome keeps a relative cimport relative, since the package may not be known.
func (s scope) spelledHome(name, home string) string {
	if sym := s.m.Lookup(name); sym != nil && strings.HasPrefix(sym.Path, ".") && lastName(sym.Path) == name {
		module, _ := resolve.SplitPath(sym.Path)
		return module
	}
	return home
}

func (s scope) enumHint(t *resolve.Type) *hint {
	e := t.Enum
	switch {
	case e == nil || !e.Cpdef || e.Name == "":
		return intHint
	case e.Module == s.m:
		return &hint{text: e.Name, ctype: t}
	case e.Module == nil || e.Module.File == nil && !e.Module.Complete() && t.Extern:
		// A .pxd of C declarations often has no module to import the class from.
		return intHint
	}
	h := library(resolve.JoinPath(s.spelledHome(e.Name, e.Module.Name), e.Name))
	h.ctype = t
	return h
}
