package trace

import (
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Where it is not certain which type Cython gives an expression, it has one of
// these. Its value is kept as a Python object, and an operation on it goes ahead
// only if C would give the same result.
var (
	// perhapsInt is an object or a C integer; perhapsC is an object or any other type.
	perhapsInt = &resolve.Type{Kind: resolve.Object, Name: "object"}
	perhapsC   = &resolve.Type{Kind: resolve.Object, Name: "object"}
	// displayType is a tuple display's. Cython may make it a C tuple.
	displayType = &resolve.Type{Kind: resolve.Builtin, Name: "tuple", Items: []*resolve.Type{perhapsC}, Uniform: true}
	// unknownType stops whatever uses it.
	unknownType = &resolve.Type{Kind: resolve.Unknown}
	nullType    = &resolve.Type{Kind: resolve.Pointer, Name: "void *"}
)

func isDoubtful(typ *resolve.Type) bool { return typ == perhapsInt || typ == perhapsC }

func isBuiltin(typ *resolve.Type, name string) bool {
	return typ.Kind == resolve.Builtin && (typ.Name == name || name == "str" && typ.Name == "unicode")
}

func (t *tracer) builtinType(name string) *resolve.Type {
	if typ := t.frame.module.BuiltinType(name); typ != nil {
		return typ
	}
	return resolve.AnyObject
}

// typeOf is the static type of an expression in the running frame.
func (t *tracer) typeOf(e syntax.Expr) *resolve.Type {
	if t.frame.python {
		return resolve.AnyObject
	}
	if name, ok := e.(*syntax.Name); ok {
		return t.nameType(name)
	}
	s := t.frame.scope
	if s != nil && s.types[e] != nil {
		return s.types[e]
	}
	if s == nil {
		t.spend(1)
	}
	if t.nesting++; t.nesting > maxNesting {
		t.descend()
	}
	typ := s.specialised(t.workOutType(e))
	t.nesting--
	if s != nil {
		s.types[e] = typ
	}
	return typ
}

func (t *tracer) nameType(name *syntax.Name) *resolve.Type {
	if f := t.owner(name.Text); f != nil {
		l := f.scope.locals[name.Text]
		switch {
		case l.Type == nil:
			f.scope.unsettled = true
			return resolve.AnyObject
		case l.varies && f.scope.inferring:
			return perhapsC
		}
		return l.Type
	}
	if name.Text == "NULL" {
		return nullType
	}
	return t.symbolType(t.symbolOf(name))
}

func (t *tracer) symbolType(s *resolve.Symbol) *resolve.Type {
	switch {
	case s == nil:
	case s.Kind == resolve.SymVariable && s.Var.CDecl:
		return s.Var.Type
	case s.Kind == resolve.SymEnumMember:
		return s.Type
	case s.Kind == resolve.SymConstant:
		return t.literalType(t.compileTime(s))
	case s.Kind == resolve.SymUnseen:
		return unknownType
	}
	return resolve.AnyObject
}

func (t *tracer) literalType(v object) *resolve.Type {
	switch {
	case v.Kind == boundary.Bool:
		return bintType
	case v.Kind == boundary.Float:
		return doubleType
	case v.Kind == boundary.Int && v.Int.Fits(32, true):
		return longType
	case v.Kind == boundary.Int:
		return t.inferredBuiltin("int")
	}
	return resolve.AnyObject
}

func (t *tracer) workOutType(e syntax.Expr) *resolve.Type {
	if v := t.folded(e); v != nil {
		return t.literalType(v)
	}
	switch e := e.(type) {
	case *syntax.Number:
		if e.Suffix != "" {
			return suffixType(strings.ToUpper(e.Suffix))
		}
	case *syntax.Const:
		if e.Kind == syntax.True || e.Kind == syntax.False {
			return bintType
		}
	case *syntax.String:
		switch e.Kind {
		case syntax.Char:
			return resolve.BasicType("char")
		case syntax.Bytes:
			return t.builtinType("bytes")
		}
		return t.builtinType("str")
	case *syntax.List:
		return t.builtinType("list")
	case *syntax.Tuple:
		return displayType
	case *syntax.Set:
		return t.builtinType("set")
	case *syntax.Dict:
		return t.builtinType("dict")
	case *syntax.Comprehension:
		return t.builtinType([...]string{"", "list", "set", "dict"}[e.Kind])
	case *syntax.Walrus:
		return t.typeOf(e.Target)
	case *syntax.Cast:
		return t.frame.module.CType(t.frame.file, e.Type)
	case *syntax.Attribute:
		return t.attributeType(e)
	case *syntax.Subscript:
		return t.subscriptType(e)
	case *syntax.Call:
		return t.callType(e)
	case *syntax.Unary:
		return t.unaryType(e)
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" {
			return eitherType(t.typeOf(e.X), t.typeOf(e.Y))
		}
		return t.binaryType(e.Op, t.typeOf(e.X), t.typeOf(e.Y), e.Y)
	case *syntax.Conditional:
		return eitherType(t.typeOf(e.Then), t.typeOf(e.Else))
	case *syntax.Compare:
		// Inference takes a comparison for an object, even one that C makes.
		if s := t.frame.scope; s == nil || !s.inferring {
			return t.comparisonType(e)
		}
	case *syntax.Chain, *syntax.New, *syntax.TypeExpr, *syntax.BadExpr:
		return unknownType
	}
	return resolve.AnyObject
}

func suffixType(suffix string) *resolve.Type {
	name := "long"
	if strings.Contains(suffix, "LL") {
		name = "long long"
	}
	if strings.Contains(suffix, "U") {
		name = "unsigned " + name
	}
	return resolve.BasicType(name)
}

// folded is the value of arithmetic on literals, which the compiler does by Python's rules, or nil.
func (t *tracer) folded(e syntax.Expr) (v object) {
	const maxDepth = 12
	if n, ok := e.(*syntax.Number); ok && n.Suffix == "" {
		return t.number(n)
	}
	if !t.isLiteralArithmetic(e, maxDepth) {
		return nil
	}
	quiet := t.opts.Quiet
	t.opts.Quiet = true
	h := t.try(func() {
		t.in(&frame{module: t.frame.module, file: t.frame.file, python: true}, func() { v = t.eval(e) })
	})
	if t.opts.Quiet = quiet; h != nil {
		return nil
	}
	return v
}

func (t *tracer) isLiteralArithmetic(e syntax.Expr, depth int) bool {
	switch e := e.(type) {
	case *syntax.Number:
		return e.Suffix == ""
	case *syntax.Unary:
		return depth > 0 && listed(e.Op, "- + ~") && t.isLiteralArithmetic(e.X, depth-1)
	case *syntax.Binary:
		return depth > 0 && e.Op != "and" && e.Op != "or" && (e.Op != "/" || t.frame.directives.LanguageLevel != "2") &&
			t.isLiteralArithmetic(e.Y, depth-1) && t.isLiteralArithmetic(e.X, depth-1)
	}
	return false
}

func (t *tracer) comparisonType(e *syntax.Compare) *resolve.Type {
	left := t.typeOf(e.X)
	for _, c := range e.Rest {
		right := t.typeOf(c.Y)
		if !listed(c.Op, "is not in") && c.Op != "is not" && c.Op != "not in" && (left.IsPython() || right.IsPython()) {
			return resolve.AnyObject
		}
		left = right
	}
	return bintType
}

// eitherType is the type of `a or b`, and of `a if ... else b`. Cython often
// converts each side by itself, straight to the type that the result is wanted in.
func eitherType(a, b *resolve.Type) *resolve.Type {
	switch {
	case a == b:
		return a
	case a.Kind == resolve.Unknown || b.Kind == resolve.Unknown:
		return unknownType
	case a.Kind == resolve.Extension && b.Kind == resolve.Extension:
		return commonBase(a, b)
	case a.Kind == resolve.Int && b.Kind == resolve.Int, a.Kind == resolve.Float && isCNumber(b) && b.Kind != resolve.Bint,
		b.Kind == resolve.Float && isCNumber(a) && a.Kind != resolve.Bint:
		return widest(a, b)
	case a.Kind == resolve.Float || b.Kind == resolve.Float || a == perhapsC || b == perhapsC || isBuiltin(a, "float") || isBuiltin(b, "float"):
		return perhapsC
	case isCInteger(a) || isCInteger(b) || a == perhapsInt || b == perhapsInt:
		return perhapsInt
	case a.IsPython() && b.IsPython(), a.Kind == resolve.Char || b.Kind == resolve.Char:
		return resolve.AnyObject
	}
	return unknownType
}

func (t *tracer) unaryType(e *syntax.Unary) *resolve.Type {
	operand := t.typeOf(e.X)
	switch {
	case e.Op == "not":
		return bintType
	case e.Op == "&":
		return unknownType
	case isCInteger(operand):
		if t.frame.scope != nil && t.frame.scope.inferring && operand != widest(operand, intType) {
			return perhapsInt
		}
		return arithmeticType(operand, intType)
	case isDoubtful(operand), isBuiltin(operand, "int"), isBuiltin(operand, "float"), !operand.IsPython():
		return operand
	}
	return resolve.AnyObject
}

// binaryType is the type of `a op b`. The right operand may be nil.
func (t *tracer) binaryType(op string, a, b *resolve.Type, right syntax.Expr) *resolve.Type {
	switch {
	case isCNumber(a) && isCNumber(b):
		return t.cResultType(op, a, b, right)
	case a.Kind == resolve.Char || b.Kind == resolve.Char:
		return perhapsC
	case !a.IsPython() && !isCNumber(a) && !b.IsPython(), !b.IsPython() && !isCNumber(b) && !a.IsPython(),
		a.Kind == resolve.Unknown, b.Kind == resolve.Unknown:
		return unknownType
	case (isDoubtful(a) || isDoubtful(b)) && mayBeNumber(a) && mayBeNumber(b):
		if op == "/" || op == "**" || a == perhapsC || b == perhapsC || a.Kind == resolve.Float || b.Kind == resolve.Float ||
			isBuiltin(a, "float") || isBuiltin(b, "float") {
			return perhapsC
		}
		return perhapsInt
	case a == b && a.Kind == resolve.Builtin && listed(op, "** * % + | & ^"):
		return a
	}
	if typ := builtinArithmetic(a, b); typ != nil && t.has(release.InfersBuiltinResults) {
		switch {
		case op == "*" && a.Kind == resolve.Int:
			return b
		case op == "*" && b.Kind == resolve.Int:
			return a
		case op == "**":
			return perhapsC
		case op == "/":
			return doubleType
		}
		return typ
	}
	return resolve.AnyObject
}

func mayBeNumber(typ *resolve.Type) bool {
	return isDoubtful(typ) || isCNumber(typ) || isBuiltin(typ, "int") || isBuiltin(typ, "float")
}

// builtinArithmetic is the type that later releases give to arithmetic with a
// Python int or float on one side and a number on the other, or nil.
func builtinArithmetic(a, b *resolve.Type) *resolve.Type {
	if a.Kind != resolve.Builtin {
		a, b = b, a
	}
	switch {
	case !isBuiltin(a, "int") && !isBuiltin(a, "float"), !mayBeNumber(b), isDoubtful(b), b.Kind == resolve.Enum:
		return nil
	case a.Name == "float" || b.Kind == resolve.Float || isBuiltin(b, "float"):
		return doubleType
	}
	return a
}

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

func (t *tracer) callType(e *syntax.Call) *resolve.Type {
	if callee := t.cCallee(e); callee.fn != nil {
		if callee.fn.Returns.Type.Kind == resolve.Fused {
			return perhapsC
		}
		return callee.fn.Returns.Type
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
