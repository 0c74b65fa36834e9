package boundary

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// intSource says which Python values a C integer's conversion takes.
type intSource uint8

const (
	// fromInt takes whatever has __int__, floats included.
	fromInt intSource = iota
	// fromIndex takes whatever has __index__.
	fromIndex
	// onlyInts takes int and its subclasses.
	onlyInts
)

// A cInteger is a C integer type as its conversion function sees it.
type cInteger struct {
	// name is as an OverflowError gives it.
	name   string
	bits   uint16
	signed bool
	source intSource
	// declaredOnly is set if a C header has the last word on the range.
	declaredOnly bool
}

var cLong = cInteger{name: "long", bits: 64, signed: true}

func cIntegerOf(t *resolve.Type) cInteger {
	if t.Kind == resolve.Enum {
		return cEnumOf(t.Underlying())
	}
	n := cInteger{bits: t.Bits, signed: t.Signed}
	// A typedef uses its target's conversion, unless it is extern and names a plain integer.
	for ; t.Typedef != nil; t = t.Typedef {
		n.declaredOnly = n.declaredOnly || t.Extern && !t.Library
		if t.Extern && t.Typedef.Typedef == nil && !strings.HasSuffix(t.Typedef.Name, "_t") {
			n.name = t.Name
			return n
		}
	}
	n.name, n.declaredOnly = strings.Replace(t.Name, "long long", "PY_LONG_LONG", 1), false
	switch t.Name {
	case "Py_ssize_t", "Py_hash_t":
		n.source = fromIndex
	case "ssize_t":
		n.source = onlyInts
	}
	return n
}

// cEnumOf follows gcc, which makes an enum unsigned unless a member is negative.
func cEnumOf(t *resolve.Type) cInteger {
	n := cInteger{name: t.CName, bits: 32, declaredOnly: t.Extern || t.Enum == nil || t.Enum.Scoped}
	if t.Enum != nil {
		for _, m := range t.Enum.Members {
			n.signed = n.signed || m.Value < 0
			n.declaredOnly = n.declaredOnly || !m.Known || !Small(m.Value).Fits(32, true)
		}
	}
	n.signed = n.signed || n.declaredOnly
	return n
}

// span is the range in words.
func (n cInteger) span() string {
	if !n.signed {
		return "0 to " + Small(-1).Wrap(n.bits, false).String()
	}
	low := int64(-1) << (n.bits - 1)
	return strconv.FormatInt(low, 10) + " to " + strconv.FormatInt(^low, 10)
}

func (c Context) toCInteger(t *resolve.Type, v *Value) Outcome {
	target := cIntegerOf(t)
	if target.bits == 0 || target.bits > 64 {
		return unknown("Integers as wide as `" + t.Name + "` are not modelled.")
	}
	result := c.asCInteger(target, v)
	if t.Kind == resolve.Enum && result.Exception == "OverflowError" && c.compilesAsCpp() {
		return unknown("The value is out of range; which OverflowError that gives for an enum in C++ is not modelled.")
	}
	if !target.declaredOnly {
		return result
	}
	if result.Exception == "OverflowError" {
		return unknown("The true range of `" + t.Name + "` is in a C header.")
	}
	if result.OK() && (result.Value.Int.Sign() < 0 || !result.Value.Int.Fits(8, true)) {
		if t.Kind == resolve.Enum && result.Value.Int.Sign() < 0 {
			return unknown("Whether `" + t.Name + "` is signed is up to a C header.")
		}
		result.Assumed = c.Module.Assume(report.Assumption{
			Key:  "width:" + t.Name,
			Text: "`" + t.Name + "` is taken to be as wide in its C header as it is declared here.",
		})
	}
	return result
}

// compilesAsCpp reports whether the source shows that the module is C++.
func (c Context) compilesAsCpp() bool {
	return slices.ContainsFunc(c.Module.Project.Files(), func(f *syntax.File) bool {
		return strings.Contains(f.Source, "c++") || strings.Contains(f.Source, "libcpp") || strings.Contains(f.Source, "cppclass")
	})
}

func (c Context) asCInteger(target cInteger, v *Value) Outcome {
	result, found := Outcome{}, true
	switch {
	case v.isInt():
		result = converts(plainInt(v))
	case v.Kind == Opaque:
		return unknown(unknownValue)
	case target.source == fromIndex:
		result = c.asIndex(v)
	case target.source == fromInt:
		result, found = c.slotInt(v)
	case v.Unseen:
		return unknown("Whether `" + v.ShortName() + "` derives from int cannot be seen.")
	default:
		found = false
	}
	if !found {
		return typeError("an integer is required")
	}
	if !result.OK() {
		return result
	}
	if result.Value.Vague {
		return unknown("The integer is not known, and may be out of range.")
	}
	if problem := target.overflow(result.Value.Int); problem != "" {
		return raises("OverflowError", problem)
	}
	return result
}

// overflow is the message for an integer that is out of range, or "".
func (n cInteger) overflow(value Integer) string {
	switch {
	case value.Fits(n.bits, n.signed):
		return ""
	case n.source != fromInt:
		return "Python int too large to convert to C ssize_t"
	case !n.signed && value.Sign() < 0:
		return "can't convert negative value to " + n.name
	case value.Fits(64, n.signed):
		return "value too large to convert to " + n.name
	case n.signed:
		return "Python int too large to convert to C long"
	}
	return "Python int too large to convert to C unsigned long"
}

// toCharacter converts to Py_UCS4 or Py_UNICODE.
func (c Context) toCharacter(t *resolve.Type, v *Value) Outcome {
	name := t.Underlying().Name
	if v.Kind == Str {
		if v.Vague {
			return unknown("The string's length is not known.")
		}
		if length := utf8.RuneCountInString(v.Text); length != 1 {
			return raises("ValueError", "only single character unicode strings can be converted to "+name+", got length "+strconv.Itoa(length))
		}
		return converts(NewStr(v.Text))
	}
	result := c.asCInteger(cLong, v)
	if !result.OK() {
		return result
	}
	code, _ := result.Value.Int.Int64()
	switch {
	case code < 0:
		return raises("OverflowError", "cannot convert negative value to "+name)
	case code > utf8.MaxRune:
		return raises("OverflowError", "value too large to convert to "+name)
	case !utf8.ValidRune(rune(code)):
		return converts(Some(StrType))
	}
	return converts(NewStr(string(rune(code))))
}

// narrow rounds a new float or complex to single precision, if that is its type's.
func narrow(result Outcome, single bool) Outcome {
	if result.OK() && single {
		v := result.Value
		v.Real, v.Imag = float64(float32(v.Real)), float64(float32(v.Imag))
	}
	return result
}
