package resolve

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

// A reading is what an expression means as a type.
type reading struct {
	// typ is nil if it is no type, and then why says so and cause may point at the reason.
	typ   *Type
	why   Reason
	cause Loc
	// optional, classVar and initVar are the modifiers around the type.
	optional, classVar, initVar bool
}

func typed(t *Type) reading {
	if t == nil {
		return reading{why: NotAType}
	}
	return reading{typ: t}
}

// The modifiers are types only until they are subscripted. Bare, each is an
// object that refuses None.
var (
	optionalModifier = &Type{Kind: Object, Name: "typing.Optional"}
	unionModifier    = &Type{Kind: Object, Name: "typing.Union"}
	classVarModifier = &Type{Kind: Object, Name: "typing.ClassVar"}
	initVarModifier  = &Type{Kind: Object, Name: "dataclasses.InitVar"}
)

func isModifier(t *Type) bool { return t.Kind == Object && t != AnyObject && t.Assumed == nil }

func isContainer(t *Type) bool {
	switch t.Name {
	case "dict", "list", "set", "frozenset", "tuple", "frozendict":
		return t.Kind == Builtin
	}
	return false
}

// importedType is the type behind a name of cython, typing or dataclasses, or nil.
func (s *scope) importedType(root *Symbol, path string) *Type {
	if name, ok := strings.CutPrefix(path, "cython."); ok && (root.ofCython || root.Path == "cython") {
		if t := s.module.cythonType(name); t != nil {
			return t
		}
		path = name
	}
	if root.ambiguous {
		return nil
	}
	return standardType(path, s.module.Release)
}

func standardType(path string, r release.Release) *Type {
	if !r.Has(release.TypingModule) {
		return nil
	}
	switch path {
	case "typing.Dict", "typing.List", "typing.Tuple", "typing.Set", "typing.FrozenSet":
		return pythonType(strings.ToLower(path[len("typing."):]))
	case "typing.Optional":
		return optionalModifier
	case "typing.ClassVar":
		return classVarModifier
	case "dataclasses.InitVar":
		return initVarModifier
	case "typing.Union":
		if r.Has(release.UnionWithNone) {
			return unionModifier
		}
	}
	return nil
}

// annotation reads an annotation. On 0.29 the default value takes part.
func (s *scope) annotation(e, defaultValue syntax.Expr) reading {
	modern := s.module.Release.Has(release.TypingModule)
	inC := !modern
	switch x := e.(type) {
	case *syntax.Dict:
		for _, item := range x.Items {
			if key := s.constant(item.Key).text; key == "ctype" {
				e, inC = item.Value, true
				break
			} else if key == "type" {
				e = item.Value
			}
		}
	case *syntax.Tuple:
		if modern {
			return typed(nil)
		}
	}
	r := s.readType(e, inC)
	if modern {
		if name := s.cythonName(e); r.typ == nil && name != "" && !strings.Contains(name, ".") {
			s.fail(s.typeStage(), e.Range(), "Unknown type declaration "+quoted(s.file.Text(e.Range()))+" in annotation")
		}
		return r
	}
	// This release mostly fails on a fused type in an annotation, in many ways.
	if s.mentionsFused(e) {
		s.doubt(e.Range(), "a fused type in an annotation")
	}
	if r.typ != nil && r.typ.Fused() != nil && s.function == nil {
		return typed(unmodelled(r.typ.Name))
	}
	if name, ok := e.(*syntax.Name); ok && s.cythonName(e) == "" {
		switch {
		case name.Text == "int" || name.Text == "long":
			return reading{why: ReleaseIgnores}
		case name.Text == "float" && defaultValue != nil && !s.isCValue(defaultValue):
			return reading{why: ReleaseIgnores}
		case name.Text == "float":
			r.typ = BasicType("double")
		}
	}
	return r
}

func (s *scope) mentionsFused(e syntax.Expr) (found bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name, *syntax.Attribute:
			e := n.(syntax.Expr)
			symbol := s.resolve(e)
			found = found || fusedOfCython(s.cythonName(e)) != nil || symbol != nil && symbol.Type != nil && symbol.Type.Fused() != nil
		}
		return !found
	})
	return found
}

// isCValue reports whether Cython types an expression as a C number.
func (s *scope) isCValue(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Number:
		return true
	case *syntax.Const:
		return e.Kind == syntax.True || e.Kind == syntax.False
	case *syntax.Call:
		path, _ := s.pathOf(e.Func)
		return path == "builtins.float" || path == "builtins.len"
	case *syntax.Unary:
		return s.isCValue(e.X)
	case *syntax.Binary:
		return s.isCValue(e.X) && s.isCValue(e.Y)
	}
	symbol := s.resolve(e)
	return symbol != nil && (symbol.Kind == SymEnumMember || symbol.Kind == SymUnseen || symbol.Var != nil && (symbol.Kind == SymConstant || !symbol.Var.Type.IsPython()))
}

// TypeExpr resolves the type argument of cython.cast or cython.declare, or returns nil.
func (m *Module) TypeExpr(file *syntax.File, e syntax.Expr) *Type {
	return m.topScope(file).readType(e, true).typ
}

// readType reads an expression as a type. In a C context, such as the argument
// of cython.declare, `int` and `float` are C's.
func (s *scope) readType(e syntax.Expr, inC bool) reading {
	switch e := e.(type) {
	case *syntax.Name:
		return s.readName(e, inC)
	case *syntax.Attribute:
		return s.readAttribute(e)
	case *syntax.String:
		return s.readQuoted(e, inC)
	case *syntax.Subscript:
		return s.readSubscript(e, inC)
	case *syntax.Binary:
		if e.Op == "|" {
			return s.readUnion(e)
		}
	case *syntax.Call:
		if s.cythonName(e.Func) == "pointer" && len(e.Args) == 1 && (s.module.Release.Has(release.TypingModule) || s.function != nil) {
			if elem := s.readType(e.Args[0].Value, inC).typ; elem != nil {
				return typed(pointerTo(elem))
			}
		}
	case *syntax.Tuple:
		items := make([]*Type, len(e.Items))
		for i, item := range e.Items {
			if items[i] = s.readType(item, inC).typ; items[i] == nil {
				return typed(nil)
			}
		}
		if len(items) > 0 {
			return typed(tupleOf(items))
		}
	case *syntax.TypeExpr:
		return typed(s.cType(e.Type))
	}
	return typed(nil)
}

func (s *scope) readName(e *syntax.Name, inC bool) reading {
	r := s.module.Release
	symbol := s.lookup(e.Text, e.Span)
	if inC && (symbol == nil || r.Has(release.Python2Types) && !symbol.ofCython || BasicType(e.Text) != nil) {
		if t := wordType(e.Text); t != nil {
			return typed(t)
		}
	}
	t := s.typeOfSymbol(symbol, e.Span)
	if symbol == nil {
		if t = s.module.BuiltinType(e.Text); t == nil && e.Text == "object" {
			t = AnyObject
		} else if t == nil {
			t = s.assumeUnbound(e.Text, e.Span, false)
		}
	}
	switch {
	case t == nil:
		return s.notAType(symbol, e)
	case !r.Has(release.TypingModule):
	case t == pythonType("long"), t == pythonType("int") && r.Has(release.Python2Types) && s.module.Directives.LanguageLevel == "2":
		t = AnyObject
	case cEquivalent(t) != nil && (symbol == nil || !symbol.ofCython):
		t = cEquivalent(t)
	}
	return typed(t)
}

func (s *scope) readAttribute(e *syntax.Attribute) reading {
	path, root := s.pathOf(e)
	if root != nil && root.Kind == SymImport {
		if t := s.importedType(root, path); t != nil {
			return typed(t)
		}
		return s.notAType(root, e)
	}
	symbol := s.resolve(e)
	if t := s.typeOfSymbol(symbol, e.Span); t != nil {
		return typed(t)
	}
	return s.notAType(symbol, e)
}

// notAType says why a name gives no type.
func (s *scope) notAType(symbol *Symbol, e syntax.Expr) reading {
	path, _ := s.pathOf(e)
	if standardType(path, release.Newest) != nil && !symbol.ambiguous || path == "builtins.bool" || path == "builtins.range" {
		return reading{why: ReleaseIgnores}
	}
	switch {
	case symbol == nil:
	case symbol.Kind == SymClass:
		return reading{why: PythonClass, cause: symbol.Loc}
	case symbol.Kind == SymVariable:
		return reading{why: Alias, cause: symbol.Loc}
	case symbol.Kind == SymImport && !isTypingModule(path):
		return reading{why: PythonImport, cause: symbol.Loc}
	}
	return typed(nil)
}

func isTypingModule(path string) bool {
	top, _, _ := strings.Cut(path, ".")
	return top == "typing" || top == "typing_extensions" || top == "collections" || top == "cython"
}

// readUnion reads `A | B`, which is a type only if one side is None itself.
func (s *scope) readUnion(e *syntax.Binary) reading {
	other := e.X
	if syntax.IsNone(e.X) {
		other = e.Y
	} else if !syntax.IsNone(e.Y) {
		return reading{why: WideUnion}
	}
	if !s.module.Release.Has(release.UnionWithNone) {
		if r := s.quietly().readType(other, false); r.typ == nil {
			return r
		}
		return reading{why: ReleaseIgnores}
	}
	r := s.readType(other, false)
	if r.typ == nil {
		return r
	}
	t := s.nullable(typeArgument{typ: r.typ, span: other.Range(), explicitC: s.cythonName(other) != ""}, "'[...] | None'")
	return reading{typ: t, optional: true}
}

// readQuoted reads a string. It is a type if it is exactly a type's name, or
// starts like a type in C syntax.
func (s *scope) readQuoted(e *syntax.String, inC bool) reading {
	if e.Kind > syntax.Bytes {
		return typed(nil)
	}
	text := e.Value()
	word := wordType(text)
	if word != nil && inC {
		return typed(word)
	}
	var named *Type
	if isIdentifier(text) {
		symbol := s.global(text, e.Span)
		if symbol == nil {
			if named = s.module.BuiltinType(text); named == nil && word == nil {
				named = s.assumeUnbound(text, e.Span, false)
			}
		} else if symbol.Kind != SymImport || symbol.CImported {
			named = s.typeOfSymbol(symbol, e.Span)
		}
		if named == nil && word == nil && symbol != nil && symbol.Kind != SymImport {
			return s.notAType(symbol, e)
		}
	}
	switch modern := s.module.Release.Has(release.TypingModule); {
	case named != nil && (named.IsPython() || named.Kind == Struct || named.Kind == CppClass || named.Kind == Unknown):
		return typed(named)
	case word != nil:
		return typed(word)
	case named != nil && modern:
		return typed(named)
	}
	written := s.file.ParseQuotedType(e)
	if written == nil || !startsLikeCType(written) || strings.HasPrefix(strings.TrimSpace(text), "(") {
		return reading{why: Quoted}
	}
	t := s.quietly().cType(written)
	if t.invalid || t.Kind == CTuple || written.Name != "" && len(written.Args) > 1 && t == AnyObject {
		// Cython hides the error, and then often crashes.
		t = unmodelled(text)
	}
	return typed(t)
}

func isIdentifier(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < 0x80 && c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return text != ""
}
