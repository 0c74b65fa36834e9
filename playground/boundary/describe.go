package boundary

import (
	"strconv"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// A receiver is a parameter or a variable, as far as its treatment of values goes.
type receiver struct {
	Context
	v *resolve.Var
	t *resolve.Type
	// param is nil where the value is assigned rather than passed.
	param *resolve.Param
}

func paramReceiver(p *resolve.Param) receiver {
	c := Context{Module: p.Func.Module}
	if p.Field != nil {
		return receiver{c, p.Field.Var, fieldType(p), nil}
	}
	return receiver{c, &p.Var, p.Type, p}
}

func varReceiver(m *resolve.Module, v *resolve.Var) receiver {
	return receiver{Context{Module: m}, v, v.Type, nil}
}

func (r receiver) takesNone() bool {
	return r.t.CanBeNone() && (r.param == nil || r.param.AcceptsNone)
}

func (r receiver) takesAnyNumber() bool {
	if r.param == nil {
		return r.simplifies(r.t)
	}
	return r.simplifiesArgument(r.param, r.t)
}

func (r receiver) try(v *Value) Outcome {
	if r.param == nil {
		return r.Assign(r.t, v)
	}
	return r.Argument(r.param, v)
}

// Describe says what a parameter does with all values at once.
func Describe(p *resolve.Param) report.Verdict {
	verdict := paramReceiver(p).describe()
	switch {
	case p.Kind >= resolve.StarArgs:
		verdict.Why = report.Note{Text: "Cython does not check the items that `" + p.Name + "` collects.", Place: p.Loc.Place()}
	case p.Field != nil && !isCField(p.Field) && p.Func.Class.Type == nil:
		verdict.Why.Text = "A plain dataclass stores its fields without checking them."
	case p.Field != nil && verdict.Tone != report.TonePasses && verdict.Tone != report.ToneUnknown:
		verdict.Why.Text = "The generated `__init__` assigns to a typed attribute. " + verdict.Why.Text
	}
	return verdict
}

// DescribeVar is Describe for an attribute or a return value.
func DescribeVar(m *resolve.Module, v *resolve.Var) report.Verdict {
	return varReceiver(m, v).describe()
}

func (r receiver) describe() report.Verdict {
	verdict := r.summary()
	switch {
	case verdict.Accepts == "":
		verdict.Tone, verdict.Label = report.ToneUnknown, "unknown"
	case verdict.Converts != "":
		verdict.Tone, verdict.Label = report.ToneConverts, "converted"
	case verdict.Refuses != "":
		verdict.Tone, verdict.Label = report.ToneChecks, "checked"
	default:
		verdict.Tone, verdict.Label = report.TonePasses, "unchecked"
	}
	if verdict.Refuses != "" {
		r.addExample(&verdict)
	}
	cause := r.v.Cause
	if cause.File == nil {
		cause = r.v.Loc
	}
	verdict.Why = report.Note{Text: r.why(verdict.Tone), Place: cause.Place()}
	if r.t.Assumed != nil {
		verdict.Assumes = r.t.Assumed.Key
	}
	return verdict
}

// summary fills in the three lists. Accepts stays empty for a type that is not modelled.
func (r receiver) summary() (s report.Verdict) {
	t := r.t
	if fused := t.Fused(); fused != nil {
		return r.fusedSummary(fused)
	}
	if isSequenceIndex(r.param) {
		return sequenceIndexSummary(t)
	}
	switch t.Kind {
	case resolve.Object:
		s.Accepts = "anything"
		if !r.takesNone() {
			s.Accepts, s.Refuses = "anything but `None`", "`None`"
		}
		return s
	case resolve.Builtin, resolve.Extension:
		s = r.objectSummary()
	case resolve.Memoryview, resolve.Buffer:
		s.Accepts, s.Refuses = bufferPhrase(t, "`"+t.Elem.Name+"`"), "lists, and other item types, shapes or layouts"
	case resolve.Int, resolve.Enum:
		return integerSummary(cIntegerOf(t))
	case resolve.Char:
		s.Accepts, s.Converts, s.Refuses = "a `str` of one character", "a number, taken as a code point", "other strings, `None` and anything else"
	case resolve.Bint:
		s.Accepts, s.Converts = "anything", "any value to `True` or `False`, by its truth"
	case resolve.Float:
		s.Accepts, s.Converts, s.Refuses = "a `float`", "`int`, `bool` and anything with `__float__` or `__index__`", "`None`, strings, complex numbers and anything else"
		if t.Bits == 32 {
			s.Converts += "; all are rounded to single precision"
		}
	case resolve.Complex:
		s.Accepts, s.Converts, s.Refuses = "a `complex`", "any other number", "`None`, strings and anything else"
	default:
		return r.compoundSummary()
	}
	if r.takesNone() {
		s.Accepts += ", or `None`"
	} else if t.CanBeNone() {
		s.Refuses = "`None`, " + s.Refuses
	}
	return s
}

func (r receiver) objectSummary() (s report.Verdict) {
	want := RuntimeType(r.t)
	name := want.ShortName()
	switch {
	case !isExact(r.t, want):
		s.Accepts, s.Refuses = withArticle(name)+" or a subclass", "a `dict` and anything else"
		if want.Lib.Extends(DictType) {
			s.Refuses = "a plain `dict` and anything else"
		}
		return s
	case r.takesAnyNumber() && want.Lib == IntType:
		s.Converts, s.Refuses = "any other real number, with `int()`: `1.5` becomes `1`", "strings and anything else"
	case r.takesAnyNumber():
		s.Converts, s.Refuses = "any other real number, with `float()`", "strings and anything else"
	default:
		s.Refuses = lookAlikes(want.Lib) + " and anything else"
	}
	if s.Accepts = withArticle(name); s.Converts == "" {
		s.Accepts = "exactly " + s.Accepts
	}
	return s
}

// lookAlikes names what people most often pass for a builtin, in vain.
func lookAlikes(t *LibType) string {
	switch t {
	case DictType:
		return "subclasses such as `OrderedDict`,"
	case StrType:
		return "subclasses such as `numpy.str_`,"
	case IntType:
		return "`bool`, `IntEnum`, NumPy integers"
	case FloatType:
		return "`int`, NumPy floats"
	case BoolType:
		return "`0`, `1`, `numpy.bool`"
	case ListType:
		return "tuples, subclasses"
	case TupleType:
		return "lists, named tuples"
	case TypeType:
		return "classes with a metaclass"
	}
	return "subclasses"
}

func integerSummary(n cInteger) (s report.Verdict) {
	if n.bits == 0 || n.bits > 64 {
		return s
	}
	s.Accepts = "an `int` from " + n.span()
	if n.declaredOnly {
		s.Accepts = "an `int` in the range that the C header gives"
	}
	switch n.source {
	case fromInt:
		s.Converts, s.Refuses = "`bool`, `float` and anything with `__int__`: `1.5` becomes `1`", "numbers out of range, `None`, strings and anything else"
	case fromIndex:
		s.Converts, s.Refuses = "`bool`, NumPy integers and anything with `__index__`", "numbers out of range, floats, `None` and anything else"
	case onlyInts:
		s.Converts, s.Refuses = "`bool` and other subclasses of `int`", "numbers out of range, NumPy integers, floats, `None` and anything else"
	}
	return s
}

func bufferPhrase(t *resolve.Type, item string) string {
	var traits string
	if t.Kind == resolve.Memoryview && !t.ReadOnly {
		traits = "writable, "
	}
	if d := layoutOf(t); d.c {
		traits += "C-contiguous, "
	} else if d.fortran {
		traits += "Fortran-contiguous, "
	}
	holder := "buffer"
	if t.Class != nil {
		holder = "`" + t.Class.Name + "`"
	}
	return "a " + traits + strconv.Itoa(len(t.Axes)) + "-D " + holder + " of " + item
}

func (r receiver) fusedSummary(fused *resolve.Type) (s report.Verdict) {
	names := make([]string, len(fused.Items))
	for i, alternative := range fused.Items {
		names[i] = "`" + alternative.Name + "`"
	}
	s.Accepts, s.Refuses = "a value whose class picks one of "+strings.Join(names, ", "), "whatever matches no alternative"
	if fused != r.t {
		s.Accepts = bufferPhrase(r.t, strings.Join(names, " or "))
	}
	return s
}

func (r receiver) compoundSummary() (s report.Verdict) {
	t := r.t
	switch name := t.Underlying().Name; {
	case t.Kind == resolve.CString || isCppString(t):
		s.Accepts, s.Converts, s.Refuses = "`bytes`", "a `bytearray`", "`str`, `None` and anything else"
		if r.takesText() {
			s.Converts, s.Refuses = "a `bytearray`, or a `str` by encoding it", "`None` and anything else"
		}
		return s
	case t.Kind == resolve.CTuple && r.has(release.CTupleTakesSequences):
		s.Accepts = "a sequence of " + plural(len(t.Items), "item")
	case t.Kind == resolve.CTuple:
		s.Accepts = "a tuple of " + plural(len(t.Items), "item")
	case t.Kind == resolve.Array && t.Length > 0:
		s.Accepts = "an iterable of " + plural(t.Length, "item")
	case t.Kind == resolve.Struct && !t.Union:
		s.Accepts = "a mapping with a key for each field"
	case t.Kind != resolve.CppClass || !t.Underlying().Library:
		return s
	case name == "pair":
		s.Accepts = "an iterable of 2 items"
	case strings.HasSuffix(name, "map") && !strings.Contains(name, "multi"):
		s.Accepts = "a `dict`"
	case name == "vector" || name == "list" || name == "set" || name == "unordered_set":
		s.Accepts = "any iterable"
	default:
		return s
	}
	s.Converts, s.Refuses = "each item to its C type, in a copy", "`None`, items that do not convert, and anything else"
	return s
}

// An example is a value to show an error with, and how to write it.
type example struct {
	text  string
	value *Value
}

var (
	dictExample    = example{"{}", &Value{Kind: Dict, Type: Type{Lib: DictType}}}
	noneExample    = example{"None", NoneValue}
	textExample    = example{`"text"`, &Value{Kind: Str, Type: Type{Lib: StrType}, Text: "text"}}
	listExample    = example{"[]", &Value{Kind: List, Type: Type{Lib: ListType}}}
	tupleExample   = example{"()", &Value{Kind: Tuple, Type: Type{Lib: TupleType}}}
	oneExample     = example{"1", &Value{Kind: Int, Type: Type{Lib: IntType}, Int: Integer{small: 1}}}
	orderedExample = example{"OrderedDict()", &Value{Kind: Dict, Type: Type{Lib: OrderedDictType}}}
)

// addExample shows the error for the most telling value that is refused.
func (r receiver) addExample(verdict *report.Verdict) {
	first := noneExample
	switch r.t.Kind {
	case resolve.Extension:
		first = dictExample
	case resolve.Memoryview, resolve.Buffer:
		first = listExample
	case resolve.CString:
		first = textExample
	case resolve.Builtin:
		switch RuntimeType(r.t).Lib {
		case DictType:
			first = orderedExample
		case ListType:
			first = tupleExample
		case TupleType:
			first = listExample
		case IntType:
			first = example{"True", True}
		default:
			first = oneExample
		}
	}
	for _, e := range [...]example{first, textExample, noneExample} {
		if result := r.try(e.value); result.Status == Raises {
			verdict.Error, verdict.ErrorFor = result.Error(), e.text
			return
		}
	}
}
