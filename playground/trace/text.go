package trace

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"pyxlens/playground/boundary"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// str is Python's str().
func (t *tracer) str(v object) string {
	if v.Kind != boundary.ClassObject {
		if text, found := t.ownText(v, "__str__"); found {
			return text
		}
	}
	switch {
	case v.Lib.Extends(boundary.EnumType):
		return t.enumText(v, false)
	case v.Kind == boundary.Str:
		return t.known(v).Text
	case isException(v.Type):
		return t.exceptionText(v)
	case isNumPyInteger(v):
		return t.known(v).Int.String()
	case v.Lib.Name == "numpy.float64" && math.Abs(v.Real) < 1e15:
		return t.repr(boundary.NewFloat(t.known(v).Real))
	}
	return t.repr(v)
}

func (t *tracer) ownText(v object, name string) (string, bool) {
	m := t.special(v, name)
	if m == nil {
		return "", false
	}
	text := t.typed(t.call(m, arguments{}))
	if text.Kind != boundary.Str {
		t.typeError(name + " returned non-string (type " + text.TypeName() + ")")
	}
	if !text.Is(boundary.StrType) {
		// repr() and str() hand a subclass on as it is.
		t.unmodelled()
	}
	return t.known(text).Text, true
}

// repr is Python's repr().
func (t *tracer) repr(v object) string {
	t.descend()
	text := t.reprOf(v)
	t.nesting--
	t.spend(len(text))
	return text
}

func (t *tracer) reprOf(v object) string {
	if v.Kind == boundary.ClassObject && !v.Unseen && !isEnumClass(v) && (v.Denotes.Class != nil || isPlain(boundary.New(v.Denotes.Lib)) || strings.Contains(v.Denotes.Lib.Name, ".")) {
		if c := v.Denotes.Class; c != nil {
			return "<class '" + c.Home + "." + c.QualName() + "'>"
		}
		return "<class '" + v.Denotes.TypeName() + "'>"
	}
	if c := t.generatedBy(t.typed(v), "repr"); c != nil {
		return t.dataclassRepr(c, v)
	}
	if text, found := t.ownText(v, "__repr__"); found {
		return text
	}
	switch {
	case v.Lib.Extends(boundary.EnumType):
		return t.enumText(v, true)
	case isException(v.Type) && len(instanceOf(v).args) == 1 && !instanceOf(v).blurred && !strings.HasPrefix(v.Lib.Name, "Unicode"):
		return v.ShortName() + "(" + t.repr(instanceOf(v).args[0]) + ")"
	case v.Is(boundary.OrderedDictType) && len(t.known(v).Items) > 0:
		return "OrderedDict({" + t.reprItems(v) + "})"
	case v.Is(boundary.OrderedDictType):
		return "OrderedDict()"
	case v.Class == nil && (isNumPyInteger(v) && !strings.HasSuffix(v.Lib.Name, "long") || v.Lib.Name == "numpy.float64" && math.Abs(v.Real) < 1e15):
		return "np." + v.ShortName() + "(" + t.str(v) + ")"
	case v.Lib == boundary.ListType:
		return "[" + t.reprItems(v) + "]"
	case v.Lib == boundary.DictType:
		return "{" + t.reprItems(v) + "}"
	case v.Lib == boundary.TupleType && len(v.Items) == 1:
		return "(" + t.reprItems(v) + ",)"
	case v.Lib == boundary.TupleType:
		return "(" + t.reprItems(v) + ")"
	}
	plain := *t.known(v)
	if v.Kind != boundary.Set {
		plain.Class = nil
	}
	text, ok := plain.Repr()
	if !ok {
		t.stop("the text of " + brief(v) + " is not known")
	}
	return text
}

func (t *tracer) reprItems(v object) string {
	parts := make([]string, len(t.known(v).Items))
	for i, item := range v.Items {
		if parts[i] = t.repr(item); v.Kind == boundary.Dict {
			parts[i] = t.repr(v.Keys[i]) + ": " + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

// interpolate evaluates an f-string.
func (t *tracer) interpolate(parts []syntax.StringPart) string {
	var text []byte
	for i := range parts {
		part := &parts[i]
		if part.X == nil {
			if strings.Contains(part.Text, `\N`) {
				t.unmodelled()
			}
			text = append(text, part.Value()...)
			continue
		}
		o := t.operand(part.X)
		// Cython formats C values with its own code, which releases have changed.
		if o.typ.Kind == resolve.Enum && o.typ.Enum.Cpdef || o.typ.Kind == resolve.Char && (part.Conversion != 0 || part.Spec != nil) {
			t.unmodelled()
		}
		text = append(text, t.format(t.python(o), part.Conversion, t.interpolate(part.Spec))...)
	}
	t.spend(len(text))
	return string(text)
}

// format is one replacement field. Of specifications, it knows a width and a fixed precision.
func (t *tracer) format(v object, conversion byte, spec string) string {
	switch {
	case conversion == 'r':
		v = boundary.NewStr(t.repr(v))
	case conversion == 's':
		v = boundary.NewStr(t.str(v))
	case conversion != 0 || v.Kind != boundary.ClassObject && t.overrides(v, "__format__"):
		t.unmodelled()
	}
	if spec == "" {
		return t.str(v)
	}
	widthText, precisionText, precise := strings.Cut(strings.TrimRight(spec, "dfs"), ".")
	width, badWidth := strconv.ParseUint("0"+widthText, 10, 8)
	precision, badPrecision := strconv.ParseUint(precisionText, 10, 5)
	kind := spec[len(strings.TrimRight(spec, "dfs")):]
	var text string
	switch finite := !math.IsInf(v.Real, 0) && !math.IsNaN(v.Real); {
	case badWidth != nil || v.Class != nil || t.known(v).Lib.Base != nil:
		t.unmodelled()
	case kind == "f" && precise && badPrecision == nil && isReal(v) && finite && v.Int.Fits(53, true):
		text = strconv.FormatFloat(floatOf(v), 'f', int(precision), 64)
	case !precise && v.Kind == boundary.Int && (kind == "d" || kind == ""):
		text = v.Int.String()
	case !precise && v.Kind == boundary.Str && (kind == "s" || kind == "") && !strings.HasPrefix(widthText, "0"):
		return v.Text + strings.Repeat(" ", max(0, int(width)-utf8.RuneCountInString(v.Text)))
	default:
		t.unmodelled()
	}
	gap := max(0, int(width)-len(text))
	if !strings.HasPrefix(widthText, "0") {
		return strings.Repeat(" ", gap) + text
	}
	digits := strings.TrimPrefix(text, "-")
	return text[:len(text)-len(digits)] + strings.Repeat("0", gap) + digits
}

// percent is `template % values`, where it succeeds.
func (t *tracer) percent(template string, values object) string {
	items := []object{values}
	if t.typed(values).Kind == boundary.Tuple {
		items = t.known(values).Items
	}
	var text []byte
	for {
		before, rest, found := strings.Cut(template, "%")
		if text = append(text, before...); !found {
			break
		}
		end := len(rest) - len(strings.TrimLeft(rest, ".0123456789"))
		if end == len(rest) || len(items) == 0 && rest[0] != '%' {
			t.unmodelled()
		}
		verb := rest[end]
		switch template = rest[end+1:]; {
		case rest[0] == '%':
			text = append(text, '%')
			continue
		case end == 0 && (verb == 's' || verb == 'r'):
			text = append(text, t.format(items[0], verb, "")...)
		case verb == 'd' && isReal(items[0]) && items[0].Class == nil:
			text = append(text, t.format(t.toInt(items[0]), 0, rest[:end+1])...)
		case verb == 'f' && end > 0:
			text = append(text, t.format(items[0], 0, rest[:end+1])...)
		default:
			t.unmodelled()
		}
		items = items[1:]
	}
	if len(items) > 0 {
		t.unmodelled()
	}
	return string(text)
}

// braces is str.format, where it succeeds.
func (t *tracer) braces(template string, args arguments) string {
	var text []byte
	next, numbered := 0, false
	for template != "" {
		before, rest, found := strings.Cut(template, "{")
		field, rest, closed := strings.Cut(rest, "}")
		if strings.Contains(before, "}") || found != closed || strings.Contains(field, "{") {
			t.unmodelled()
		}
		if text, template = append(text, before...), rest; !found {
			break
		}
		field, spec, _ := strings.Cut(field, ":")
		name, conversion, _ := strings.Cut(field, "!")
		v := args.keyword(name)
		at, err := strconv.ParseUint(name, 10, 8)
		if numbered = numbered || err == nil; name == "" {
			at, err = uint64(next), nil
			next++
		}
		if err == nil && int(at) < len(args.values) {
			v = args.values[at]
		}
		if v == nil || len(conversion) > 1 || numbered && next > 0 {
			t.unmodelled()
		}
		text = append(text, t.format(v, (conversion + "\x00")[0], spec)...)
	}
	return string(text)
}
