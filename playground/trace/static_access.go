package trace

import (
	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

func (t *tracer) attributeType(e *syntax.Attribute) *resolve.Type {
	if s := t.compiledMember(e); s != nil {
		return t.symbolType(s)
	}
	switch owner := t.typeOf(e.X); {
	case owner.Class != nil && owner.Class.Attr(e.Name.Text) != nil:
		return owner.Class.Attr(e.Name.Text).Type
	case owner.Kind == resolve.Struct:
		if field := structField(owner, e.Name.Text); field != nil {
			return field.Type
		}
		return unknownType
	case owner.Kind == resolve.Memoryview && e.Name.Text == "shape":
		return &resolve.Type{Kind: resolve.Array, Elem: ssizeType}
	case isArrayType(owner) && listed(e.Name.Text, "shape ndim size"):
		return perhapsInt
	case owner == perhapsC:
		return perhapsC
	case !owner.IsPython() && !isCNumber(owner) && owner.Kind != resolve.Memoryview && owner.Kind != resolve.Char && owner.Kind != resolve.CString:
		return unknownType
	}
	return resolve.AnyObject
}

// compiledMember is the symbol of `Enum.NAME` or `cimported.name`, or nil.
func (t *tracer) compiledMember(e *syntax.Attribute) *resolve.Symbol {
	if owner := t.symbolOf(e.X); owner == nil || owner.Kind != resolve.SymType && owner.Kind != resolve.SymModule {
		return nil
	}
	return t.symbolOf(e)
}

func isArrayType(typ *resolve.Type) bool {
	return typ.Kind == resolve.Buffer || typ.Kind == resolve.Memoryview || typ.Kind == resolve.Extension && typ.Library
}

func structField(typ *resolve.Type, name string) *resolve.Var {
	for _, field := range typ.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

func (t *tracer) subscriptType(e *syntax.Subscript) *resolve.Type {
	base := t.typeOf(e.X)
	if _, sliced := e.Index.(*syntax.Slice); sliced {
		switch {
		case base.Kind == resolve.Builtin && base.Name == "tuple" && !base.Uniform:
			return t.builtinType("tuple")
		case base.Kind == resolve.Builtin && base.Name != "dict":
			return base
		case base.IsPython():
			return resolve.AnyObject
		}
		return unknownType
	}
	position := -1
	if v := t.folded(e.Index); v != nil && v.Kind == boundary.Int && v.Int.Fits(16, true) {
		if position = smallOf(v); position < 0 {
			position += len(base.Items)
		}
	}
	switch {
	case isBuiltin(base, "dict"):
		return itemType(base, 1)
	case isDisplay(e.X):
		return perhapsC
	case len(base.Axes) > 1:
		if indices, ok := e.Index.(*syntax.Tuple); !ok || len(indices.Items) != len(base.Axes) {
			return unknownType
		}
	case (isTextType(base) || base.Kind == resolve.Buffer) && !isCInteger(t.typeOf(e.Index)):
		return perhapsC
	}
	return itemType(base, position)
}

func isDisplay(e syntax.Expr) bool {
	_, isSequence := displayItems(e)
	_, isSet := e.(*syntax.Set)
	return isSequence || isSet
}

func isTextType(typ *resolve.Type) bool {
	return isBuiltin(typ, "str") || isBuiltin(typ, "bytes") || isBuiltin(typ, "bytearray")
}

// itemType is the type of a container's item at a position, or of any item at -1.
// For a dict, positions 0 and 1 stand for a key and a value.
func itemType(container *resolve.Type, position int) *resolve.Type {
	items := container.Items
	switch {
	case container.Elem != nil:
		return container.Elem
	case isDoubtful(container):
		return container
	case isTextType(container):
		// A Py_UCS4 or a C integer. The first acts as a str wherever that is followed.
		return perhapsInt
	case !container.IsPython() && container.Kind != resolve.CTuple:
		return unknownType
	case len(items) == 0:
		return resolve.AnyObject
	case len(items) == 1 && (container.Uniform || container.Name != "tuple"):
		return items[0]
	case position >= 0 && position < len(items):
		return items[position]
	case isBuiltin(container, "dict"):
		return items[0]
	}
	for _, item := range items {
		if item != items[0] {
			return unknownType
		}
	}
	return items[0]
}

// loopType is the type of a loop's item, or of one part of it, counted from 1.
func (t *tracer) loopType(source syntax.Expr, part int) *resolve.Type {
	whole := t.typeOf(source)
	item := itemType(whole, -1)
	if items, ok := displayItems(source); ok {
		item = perhapsC
		for _, e := range items {
			if typ := t.typeOf(e); typ.Kind == resolve.Float && typ != t.typeOf(items[0]) || typ.Kind != resolve.Float && t.typeOf(items[0]).Kind == resolve.Float {
				return unknownType
			}
		}
	}
	if call, ok := source.(*syntax.Call); ok {
		switch path := t.pathOf(call.Func); {
		case (path == "builtins.range" || path == "builtins.xrange") && len(call.Args) > 0:
			item = t.typeOf(call.Args[0].Value)
			for _, arg := range call.Args[1:] {
				item = t.spanForInference(item, t.typeOf(arg.Value))
			}
		case path == "builtins.reversed" && len(call.Args) == 1:
			if inner := t.typeOf(call.Args[0].Value); inner.Kind == resolve.Builtin && len(inner.Items) > 0 && inner != displayType {
				return resolve.AnyObject
			}
			return t.loopType(call.Args[0].Value, part)
		case path == "builtins.enumerate" && len(call.Args) > 0 && part > 0:
			if part == 1 {
				return perhapsInt
			}
			if inner := t.typeOf(call.Args[0].Value); inner.Kind != resolve.Builtin || len(inner.Items) == 0 {
				return t.loopType(call.Args[0].Value, 0)
			}
			return perhapsC
		}
	}
	if part > 0 {
		return itemType(item, part-1)
	}
	return item
}
