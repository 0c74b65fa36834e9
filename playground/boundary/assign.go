package boundary

import (
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// Assign stores a Python object in a typed local, attribute or return value, or
// passes it to a C function. None passes wherever the type can hold it.
func (c Context) Assign(t *resolve.Type, v *Value) Outcome {
	return settle(c.assign(t, v), t, v)
}

// settle tells a value that only changed its form from one that changed, and
// notes what the type rests on.
func settle(result Outcome, t *resolve.Type, given *Value) Outcome {
	if result.Status == Converts && sameContent(result.Value, given) {
		result.Status = Passes
	}
	if t.Assumed != nil {
		result.Assumed = t.Assumed
	}
	return result
}

// sameContent reports whether a conversion's result equals what was given, type included.
func sameContent(a, b *Value) bool {
	if a == b {
		return true
	}
	if a.Type != b.Type || a.Vague != b.Vague || len(a.Items) != len(b.Items) {
		return false
	}
	for i, item := range a.Items {
		if !sameContent(item, b.Items[i]) {
			return false
		}
	}
	bothNaN := a.Real != a.Real && b.Real != b.Real
	return a.Int.Cmp(b.Int) == 0 && (a.Real == b.Real || bothNaN) && a.Imag == b.Imag && a.Text == b.Text
}

func (c Context) assign(t *resolve.Type, v *Value) Outcome {
	switch {
	case t.Kind == resolve.Object, v.Kind == None && t.CanBeNone():
		return passes(v)
	case t.Kind == resolve.Unknown:
		return unknown("The declaration of `" + t.Name + "` cannot be seen.")
	case v.Kind == Opaque:
		return unknown(unknownValue)
	}
	switch t.Kind {
	case resolve.Builtin, resolve.Extension:
		return c.assignObject(t, v)
	case resolve.Buffer:
		if result := c.assignObject(t, v); !result.OK() {
			return result
		}
		return acquire(t, v, nil)
	case resolve.Memoryview:
		return c.toMemoryview(t, v)
	case resolve.Int, resolve.Enum:
		return c.toCInteger(t, v)
	case resolve.Char:
		return c.toCharacter(t, v)
	case resolve.Bint:
		return c.Truth(v)
	case resolve.Float:
		return narrow(c.asDouble(v), t.Bits == 32)
	case resolve.Complex:
		return narrow(c.asComplex(v), t.Bits == 64)
	case resolve.CString:
		return c.toCString(v, true)
	case resolve.CTuple:
		return c.toCTuple(t, v)
	case resolve.Struct:
		return c.toStruct(t, v)
	case resolve.Array:
		return c.toCArray(t, v)
	case resolve.CppClass:
		return c.toCppClass(t, v)
	}
	return notModelled(t)
}

func notModelled(t *resolve.Type) Outcome {
	return unknown("Conversion to `" + t.Name + "` is not modelled.")
}

func (c Context) assignObject(t *resolve.Type, v *Value) Outcome {
	want := RuntimeType(t)
	if result, tried := c.simplifyNumber(t, want, v); tried {
		return result
	}
	switch satisfies(t, want, v) {
	case Yes:
		return passes(v)
	case Maybe:
		return undecidedInstance(want, v)
	}
	if t.Kind != resolve.Builtin {
		return typeError("Cannot convert " + v.TypeName() + " to " + want.TypeName())
	}
	name := t.Underlying().Name
	if name == "basestring" {
		name = "str"
	}
	return typeError("Expected " + name + ", got " + v.TypeName())
}

// simplifyNumber turns another number into a declared Python int or float, on
// the releases that do. What is not a number is left to the type test.
func (c Context) simplifyNumber(t *resolve.Type, want Type, v *Value) (Outcome, bool) {
	if !c.simplifies(t) || v.Kind == None || v.Is(want.Lib) {
		return Outcome{}, false
	}
	return c.asPythonNumber(v, want.Lib)
}

func (c Context) simplifies(t *resolve.Type) bool {
	if t.Kind != resolve.Builtin || !c.has(release.ConvertsPythonNumbers) {
		return false
	}
	name := t.Underlying().Name
	return name == "int" || name == "float"
}

// isExact reports whether the type refuses subclasses: any builtin but an exception.
func isExact(t *resolve.Type, want Type) bool {
	return t.Kind == resolve.Builtin && !want.Lib.Extends(BaseExceptionType)
}

// satisfies is the type test.
func satisfies(t *resolve.Type, want Type, v *Value) Truth {
	switch {
	case v.Kind == Opaque:
		return Maybe
	case !isExact(t, want):
		// NumPy's abstract scalar classes, such as numpy.floating, are not modelled.
		if want.Class != nil && want.Class.Home == "numpy" && strings.HasPrefix(v.Lib.Name, "numpy.") && v.Kind != Array {
			return Maybe
		}
		return v.Extends(want)
	case v.Kind == ClassObject && v.Unseen:
		return Maybe
	}
	return TruthOf(v.Is(want.Lib))
}

func undecidedInstance(want Type, v *Value) Outcome {
	if v.Kind == Opaque {
		return unknown(unknownValue)
	}
	return unknown("Whether " + v.Brief() + " is " + withArticle(want.ShortName()) + " depends on code that cannot be seen.")
}

// toCString converts to char*, which ends at a NUL, or to a C++ string.
func (c Context) toCString(v *Value, endsAtNUL bool) Outcome {
	switch {
	case v.Kind == Str && c.takesText():
		if c.Module.Directives.CStringEncoding == "ascii" && (v.Vague || !isASCII(v.Text)) {
			return unknown("The string may not encode as ASCII, which raises UnicodeEncodeError.")
		}
	case v.Unseen:
		return undecidedInstance(Type{Lib: BytesType}, v)
	case v.Kind != Bytes && v.Kind != ByteArray:
		return typeError("expected bytes, " + v.TypeName() + " found")
	}
	held := NewText(BytesType, v.Text)
	held.Vague = v.Vague
	if endsAtNUL {
		held.Text, _, _ = strings.Cut(v.Text, "\x00")
	}
	return converts(held)
}

// takesText reports whether C strings accept a str.
func (c Context) takesText() bool {
	encoding := c.Module.Directives.CStringEncoding
	return encoding == "ascii" || encoding == "utf8" || encoding == "default"
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return false
		}
	}
	return true
}

func isCppString(t *resolve.Type) bool {
	return t.Kind == resolve.CppClass && t.Underlying().Library && t.Underlying().Name == "string"
}

// ToPython turns what a variable of type t holds back into a Python object. It
// changes only a cpdef enum, held as an int, and C strings, held as bytes.
func (c Context) ToPython(t *resolve.Type, v *Value) Outcome {
	switch {
	case t.Kind == resolve.Enum && t.Enum != nil && t.Enum.Cpdef && t.Enum.Name != "" && c.has(release.EnumsKeepTheirClass):
		return enumFromC(t.Enum, v)
	case v.Kind != Bytes || t.Kind != resolve.CString && !isCppString(t):
		return passes(v)
	}
	var text *Value
	switch c.Module.Directives.CStringType {
	case "bytearray":
		text = NewText(ByteArrayType, v.Text)
	case "str", "unicode":
		if v.Vague || !isASCII(v.Text) {
			return unknown("Decoding text that is not ASCII is not modelled.")
		}
		text = NewStr(v.Text)
	default:
		return passes(v)
	}
	text.Vague = v.Vague
	return converts(text)
}

func enumFromC(e *resolve.EnumDef, v *Value) Outcome {
	for i := range e.Members {
		if m := &e.Members[i]; m.Known && !v.Vague && v.Int.Cmp(Small(m.Value)) == 0 {
			return converts(EnumMember(e, m))
		}
	}
	if e.Scoped || v.Vague || v.Int.Sign() < 0 {
		return unknown("The value may not be a member of `" + e.Name + "`.")
	}
	return converts(&Value{Kind: Int, Type: Type{Lib: enumClass(e)}, Int: v.Int})
}
