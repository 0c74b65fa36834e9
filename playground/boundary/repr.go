package boundary

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// maxRepr bounds the text of a container, which may hold itself.
	maxRepr  = 1 << 12
	maxDepth = 16
	maxBrief = 60
)

// Repr is Python's repr, if it is known.
func (v *Value) Repr() (string, bool) {
	text, ok := v.appendRepr(nil, 0)
	return string(text), ok
}

func (v *Value) appendRepr(text []byte, depth int) ([]byte, bool) {
	if v.Vague || v.Class != nil || v.Kind == Opaque || depth > maxDepth || len(text) > maxRepr {
		return nil, false
	}
	switch v.Lib {
	case NoneType:
		return append(text, "None"...), true
	case BoolType:
		if v.Int.Sign() == 0 {
			return append(text, "False"...), true
		}
		return append(text, "True"...), true
	case IntType:
		return append(text, v.Int.String()...), true
	case FloatType:
		return append(text, floatRepr(v.Real, ".0")...), true
	case ComplexType:
		return append(text, complexRepr(v.Real, v.Imag)...), true
	case StrType:
		return appendQuoted(text, v.Text, false)
	case BytesType:
		return appendQuoted(append(text, 'b'), v.Text, true)
	case ListType:
		return v.appendItems(text, "[", "]", depth)
	case TupleType:
		if len(v.Items) == 1 {
			return v.appendItems(text, "(", ",)", depth)
		}
		return v.appendItems(text, "(", ")", depth)
	case DictType:
		return v.appendItems(text, "{", "}", depth)
	case SetType:
		if len(v.Items) == 1 {
			return v.appendItems(text, "{", "}", depth)
		}
	}
	return nil, false
}

func (v *Value) appendItems(text []byte, opening, closing string, depth int) (_ []byte, ok bool) {
	text = append(text, opening...)
	for i, item := range v.Items {
		if i > 0 {
			text = append(text, ", "...)
		}
		if v.Kind == Dict {
			if text, ok = v.Keys[i].appendRepr(text, depth+1); !ok {
				return nil, false
			}
			text = append(text, ": "...)
		}
		if text, ok = item.appendRepr(text, depth+1); !ok {
			return nil, false
		}
	}
	return append(text, closing...), true
}

// floatRepr ends a whole number with the suffix.
func floatRepr(f float64, wholeSuffix string) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f != math.Trunc(f):
		wholeSuffix = ""
	}
	return strconv.FormatFloat(f, 'f', -1, 64) + wholeSuffix
}

func complexRepr(re, im float64) string {
	imaginary := floatRepr(im, "") + "j"
	if re == 0 && !math.Signbit(re) {
		return imaginary
	}
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return "(" + floatRepr(re, "") + imaginary + ")"
}

func appendQuoted(text []byte, content string, isBytes bool) ([]byte, bool) {
	quote := '\''
	if strings.Contains(content, "'") && !strings.Contains(content, `"`) {
		quote = '"'
	}
	text = append(text, byte(quote))
	for content != "" {
		r, size := rune(content[0]), 1
		if !isBytes {
			if r, size = utf8.DecodeRuneInString(content); r == utf8.RuneError && size == 1 {
				return nil, false
			}
		}
		content = content[size:]
		switch i := strings.IndexRune("\t\n\r", r); {
		case r == quote || r == '\\':
			text = append(text, '\\', byte(r))
		case i >= 0:
			text = append(text, '\\', "tnr"[i])
		case strconv.IsPrint(r) && (!isBytes || r < utf8.RuneSelf):
			text = utf8.AppendRune(text, r)
		default:
			text = appendEscape(text, r)
		}
	}
	return append(text, byte(quote)), true
}

func appendEscape(text []byte, r rune) []byte {
	letter, digits := byte('x'), 2
	if r > 0xFFFF {
		letter, digits = 'U', 8
	} else if r > 0xFF {
		letter, digits = 'u', 4
	}
	// The leading 1 keeps the zeros.
	return append(append(text, '\\', letter), strconv.FormatUint(1<<(4*digits)|uint64(r), 16)[1:]...)
}

// Brief shows any value in a few words, for people: "`1.5`", "a `Pool`".
func (v *Value) Brief() string {
	if text, ok := v.Repr(); ok && len(text) <= maxBrief && !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	switch {
	case v.Kind == Opaque:
		return "an unknown value"
	case v.Kind == ClassObject:
		return "the class `" + v.Denotes.ShortName() + "`"
	case v.Member != "":
		return "`" + v.ShortName() + "." + v.Member + "`"
	case v.Class == nil && strings.HasPrefix(v.Lib.Name, "numpy."):
		return withArticle(v.Lib.Name)
	}
	return withArticle(v.ShortName())
}

// withArticle is "a `dict`" or "an `int`".
func withArticle(name string) string {
	if name != "" && strings.IndexByte("aeioAEIO", name[0]) >= 0 || strings.HasPrefix(name, "uns") {
		return "an `" + name + "`"
	}
	return "a `" + name + "`"
}
