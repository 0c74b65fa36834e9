package trace

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (t *tracer) callType(e *syntax.Call) *resolve.Type {
	if callee := t.cCallee(e); callee.fn != nil {
		if callee.fn.Returns.Type.Kind == resolve.Fused {
			return perhapsC
		}
		return callee.fn.Returns.Type
	}
	if t.sizeOf(e) != nil {
		return resolve.BasicType("size_t")
	}
	if s := t.symbolOf(e.Func); s != nil && s.Kind == resolve.SymClass && s.Class.Type != nil {
		return s.Class.Type
	}
	if path := t.pathOf(e.Func); path != "" && !strings.HasPrefix(path, "builtins.") || len(e.Args) > 0 && path != "" {
		return t.libraryCallType(path, e)
	} else if listed(path, "builtins.list builtins.dict builtins.set") {
		return t.builtinType(path[len("builtins."):])
	}
	method, ok := e.Func.(*syntax.Attribute)
	if !ok {
		return resolve.AnyObject
	}
	owner, name := t.typeOf(method.X), method.Name.Text
	if s := t.symbolOf(method.X); name == "__new__" && s != nil && s.Kind == resolve.SymClass {
		// Known after inference has run, so never inferred.
		return resolve.AnyObject
	}
	switch {
	case owner.Kind != resolve.Builtin || !t.has(release.InfersBuiltinResults):
	case listed(name, "count index find rfind bit_length startswith endswith") || strings.HasPrefix(name, "is"):
		return perhapsInt
	case name == "copy":
		return owner
	case isTextType(owner) && listed(name, "upper lower strip lstrip rstrip replace join format"):
		return owner
	case len(owner.Items) == 0 || owner == displayType:
	case name == "pop" || name == "get":
		return itemType(owner, 1)
	case owner.Name == "dict" && listed(name, "keys values items"):
		pair := &resolve.Type{Kind: resolve.Builtin, Name: "tuple", Items: owner.Items}
		item := map[string]*resolve.Type{"keys": owner.Items[0], "values": owner.Items[1], "items": pair}[name]
		return &resolve.Type{Kind: resolve.Builtin, Name: "dict_" + name, Items: []*resolve.Type{item}}
	}
	return resolve.AnyObject
}

func (t *tracer) libraryCallType(path string, e *syntax.Call) *resolve.Type {
	name, isBuiltin := strings.CutPrefix(path, "builtins.")
	switch {
	case (path == "cython.cast" || path == "cython.declare") && len(e.Args) > 0:
		if typ := t.frame.module.TypeExpr(t.frame.file, e.Args[0].Value); typ != nil {
			return typ
		}
		return unknownType
	case listed(path, allocators):
		return nullType
	case path == "libc.string.strlen":
		return resolve.BasicType("size_t")
	case strings.HasPrefix(path, "libc.math.") && mathFunction(path) != nil:
		return doubleType
	case !isBuiltin:
		if s := t.symbolOf(e.Func); s != nil && s.CImported && !s.Imported && !t.opts.IsHelper(s.Name) {
			return unknownType
		}
		return resolve.AnyObject
	}
	first := t.typeOf(e.Args[0].Value)
	switch name {
	case "len":
		return ssizeType
	case "isinstance", "issubclass", "hasattr", "callable":
		return bintType
	case "float":
		return doubleType
	case "bool", "ord", "hash", "any", "all":
		return perhapsInt
	case "int", "abs":
		switch {
		case name == "abs" && (first.Kind == resolve.Float || first == perhapsC):
			return first
		case isCNumber(first) || isDoubtful(first):
			return perhapsInt
		case name == "int":
			return t.inferredBuiltin(name)
		}
	case "min", "max":
		if len(e.Args) == 1 && isDisplay(e.Args[0].Value) {
			return unknownType
		}
		for _, arg := range e.Args[1:] {
			first = eitherType(first, t.typeOf(arg.Value))
		}
		if len(e.Args) > 1 {
			return first
		}
	case "list", "dict", "set", "frozenset", "tuple", "bytes":
		return t.builtinType(name)
	case "str", "repr":
		return t.inferredBuiltin("str")
	}
	return resolve.AnyObject
}
