package resolve

import (
	"slices"

	"pyxlens/playground/release"
	"pyxlens/playground/syntax"
)

func refusesNone(t *Type) bool { return !t.CanBeNone() && t.Kind != Unknown && t.Kind != Fused }

// checkDefault reports a literal that Cython cannot assign to the variable.
func (s *scope) checkDefault(v *Var) {
	if v.Default == nil || v.Type.Assumed != nil {
		return
	}
	if message := s.literalRefusal(v.Default, v.Type); message != "" {
		s.fail(typingExpressions, v.Default.Range(), message)
	}
}

func (s *scope) literalRefusal(literal syntax.Expr, t *Type) string {
	isNumber := t.Kind >= Int && t.Kind <= Enum
	isOtherThan := func(name string) bool { return t.Kind == Extension || t.Kind == Builtin && t.Name != name }
	switch value := literal.(type) {
	case *syntax.Const:
		if i := slices.IndexFunc(t.Items, refusesNone); t.Kind == Fused && i >= 0 {
			t = t.Items[i]
		}
		if value.Kind == syntax.None && refusesNone(t) {
			plain := *t
			plain.Const = false
			return "Cannot assign None to " + plain.String()
		}
	case *syntax.Number:
		if value.Kind == syntax.Float && (t.Kind == Int || t.Kind == Bint) && t.Typedef == nil {
			return "Cannot assign type 'double' to " + quoted(t.String())
		}
	case *syntax.String:
		if value.Kind <= syntax.Bytes && s.module.Directives.LanguageLevel == "3" {
			return s.stringRefusal(value, t)
		}
	case *syntax.Dict:
		if isOtherThan("dict") && len(t.Items) == 0 {
			return "Cannot interpret dict as type " + quoted(t.String())
		}
	case *syntax.List:
		if isOtherThan("list") && len(t.Items) == 0 || isNumber || t.Kind == Memoryview {
			return "Cannot coerce list to type " + quoted(t.String())
		}
	}
	return ""
}

func (s *scope) stringRefusal(literal *syntax.String, t *Type) string {
	text, bytes := s.module.BuiltinType("str"), pythonType("bytes")
	from, old := text, s.module.Release.Has(release.Python2Types)
	if literal.Kind == syntax.Bytes {
		from = bytes
	}
	whole := t.Kind == Int || t.Kind == Bint
	switch {
	case t == from || t.Name == "basestring" || len(t.Items) > 0:
	case from == bytes && t == text:
		return "Cannot convert 'bytes' object to " + text.Name + " implicitly, decoding required"
	case t == bytes:
		return "Cannot convert Unicode string to 'bytes' implicitly, encoding required."
	case t.Kind == Builtin || t.Kind == Extension:
		return "Cannot assign type " + quoted(from.String()) + " to " + quoted(t.String())
	case from == text && old && (whole || t.Kind == Float):
		return "Unicode literals do not support coercion to C types other than Py_UNICODE/Py_UCS4 (for characters) or Py_UNICODE* (for strings)."
	case from == text && t.Kind == Float:
		return "Unicode literals do not support coercion to C types other than Py_UCS4/Py_UNICODE (for characters), Py_UNICODE* (for strings) or char*/void* (for auto-encoded strings)."
	case whole && len(literal.Value()) != 1:
		return "Only single-character string literals can be coerced into ints."
	}
	return ""
}
