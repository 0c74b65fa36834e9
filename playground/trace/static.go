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
		case l.declared != nil && l.Type == resolve.AnyObject && f.scope.inferring:
			return f.module.InferredAs(l.declared)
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
	case s.Kind == resolve.SymVariable && t.frame.scope != nil && t.frame.scope.inferring:
		return t.frame.module.InferredAs(s.Var)
	case s.Kind == resolve.SymEnumMember:
		return s.Type
	case s.Kind == resolve.SymConstant:
		return t.literalType(t.compileTime(s))
	case s.Kind == resolve.SymFunc && s.Func.Kind != resolve.Def && t.frame.scope != nil && t.frame.scope.inferring:
		// It would be inferred as a pointer to a C function.
		return unknownType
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
			if isConstant(e.X) {
				return unknownType
			}
			return eitherType(t.typeOf(e.X), t.typeOf(e.Y))
		}
		return t.binaryType(e.Op, t.typeOf(e.X), t.typeOf(e.Y), e.Y)
	case *syntax.Conditional:
		if isConstant(e.Cond) {
			return unknownType
		}
		return eitherType(t.typeOf(e.Then), t.typeOf(e.Else))
	case *syntax.Compare:
		// Inference takes a comparison for an object, even one that C makes.
		if s := t.frame.scope; s == nil || !s.inferring {
			return t.comparisonType(e)
		} else if isConstant(e) {
			return perhapsC
		}
	case *syntax.Chain, *syntax.New, *syntax.TypeExpr, *syntax.BadExpr:
		return unknownType
	}
	return resolve.AnyObject
}

// isConstant reports whether a test is one that the compiler folds away, with the branch not taken.
func isConstant(e syntax.Expr) (constant bool) {
	switch e := e.(type) {
	case *syntax.Unary:
		return isConstant(e.X)
	case *syntax.Compare:
		return isConstant(e.X) && isConstant(e.Rest[0].Y)
	case *syntax.Number, *syntax.Const:
		return true
	}
	return false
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
		return depth > 0 && e.Op != "and" && e.Op != "or" && (e.Op != "/" || t.frame.directives.LanguageLevel != "2" && !t.frame.directives.CDivision) &&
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
		if t.frame.scope != nil && t.frame.scope.inferring && (operand != widest(operand, intType) || operand.Kind == resolve.Bint) {
			// Inference does not widen the operand as C does.
			if operand.Kind == resolve.Bint || operand.Kind == resolve.Int && !operand.Signed {
				return unknownType
			}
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
