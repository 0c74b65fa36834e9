package trace

import (
	"slices"
	"strconv"
	"strings"

	"pyxlens/playground/boundary"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Probes lists telling values for a parameter or attribute, as expressions, a fitting one first.
func Probes(m *resolve.Module, v *resolve.Var) []string {
	var probes []string
	add := func(values ...string) {
		for _, value := range values {
			if value != "" && !slices.Contains(probes, value) {
				probes = append(probes, value)
			}
		}
	}
	sample, ok := SampleFor(m, v)
	if ok {
		add(sample)
	}
	add("None")
	types := []*resolve.Type{v.Type}
	if v.Type.Kind == resolve.Fused {
		types = v.Type.Items
	}
	for _, t := range types {
		if value, ok := Sample(m, t); ok && t.Kind != resolve.Object {
			add(value)
		}
		add(nearMisses(m, t)...)
	}
	if c := hintedClass(m, v); c != nil {
		add(classProbes(m, c)...)
	} else if v.Type.Kind == resolve.Object {
		add(builtinMisses(sample)...)
	}
	add(`"a"`, "1", "{}")
	return probes
}

// hintedClass is the first class of the project that a variable's type or annotation names, or nil.
func hintedClass(m *resolve.Module, v *resolve.Var) (c *resolve.Class) {
	if v.Type.Kind == resolve.Extension && !v.Type.Library {
		return v.Type.Class
	}
	hint := v.Annotation
	if quoted, ok := hint.(*syntax.String); ok {
		hint = v.Loc.File.ParseQuoted(quoted)
	}
	if hint == nil || v.Type.Kind != resolve.Object {
		return nil
	}
	syntax.Inspect(hint, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok && c == nil {
			if s := m.Lookup(name.Text); s != nil {
				c = m.Follow(s).Class
			}
		}
		return c == nil
	})
	return c
}

func classProbes(m *resolve.Module, c *resolve.Class) []string {
	probes := []string{OptionsDict(m, c)}
	if at := slices.IndexFunc(m.Classes, func(other *resolve.Class) bool { return other != c && other.Extends(c) }); at >= 0 {
		if value, ok := Instance(m, m.Classes[at]); ok {
			probes = append(probes, value)
		}
	}
	return append(probes, "object()")
}

// nearMisses are values that a reader might expect the type to take, or to leave as they are.
func nearMisses(m *resolve.Module, t *resolve.Type) []string {
	sample, _ := Sample(m, t)
	switch t.Kind {
	case resolve.Int, resolve.Enum:
		limit := int(t.Bits)
		if t.Signed {
			limit--
		}
		return append([]string{"-1", "2**" + strconv.Itoa(max(limit, 7))}, builtinMisses("1")...)
	case resolve.Float:
		return append(builtinMisses(sample), "0.1")
	case resolve.Char:
		return []string{`"ab"`, "97"}
	case resolve.CTuple:
		return []string{"[" + strings.Trim(sample, "(),") + "]", "()"}
	case resolve.Memoryview, resolve.Buffer:
		other := "float32"
		if dtypeFor(t.Elem) != "float64" {
			other = "float64"
		}
		wrongType, _ := arraySample(t, len(t.Axes), other)
		probes := []string{wrongType, "[1, 2]", `b"ab"`}
		if wrongShape, ok := arraySample(t, len(t.Axes)+1, dtypeFor(t.Elem)); ok {
			probes = append(probes, wrongShape, sample+"[::2]")
		}
		return probes
	}
	return builtinMisses(sample)
}

// builtinMisses are the look-alikes of a builtin, which its sample stands for.
func builtinMisses(sample string) []string {
	switch sample {
	case "1":
		return []string{"True", "1.5", "np.int64(1)", `type("Count", (int,), {})(1)`, `"1"`}
	case "1.5":
		return []string{"1", "True", "np.float32(1.5)", "np.float64(1.5)", `"1.5"`}
	case "True":
		return []string{"0", "1", `"no"`, "np.bool_(True)"}
	case "1j":
		return []string{"1", "1.5"}
	case `"a"`:
		return []string{`np.str_("a")`, `type("Text", (str,), {})("a")`, `b"a"`}
	case `b"a"`:
		return []string{`bytearray(b"a")`, `type("Blob", (bytes,), {})(b"a")`, `"a"`}
	case "bytearray()":
		return []string{`b"a"`}
	case "[]":
		return []string{"(1, 2)", `type("Items", (list,), {})()`, "range(3)", "np.zeros(3)"}
	case "()":
		return []string{"[1, 2]", `type("Row", (tuple,), {})()`}
	case "{}":
		return []string{"collections.OrderedDict()", "collections.defaultdict(list)", "[]"}
	case "set()", "frozenset()":
		return []string{"set()", "frozenset()", "[]"}
	case "np.zeros(3)":
		return []string{"[1, 2]", "np.float64(1.5)"}
	}
	return nil
}

// Try is what the boundary alone does with one value, given as an expression.
// Tone is passes, converts, refuses or unknown. Call is left empty.
func Try(p *resolve.Param, value string) report.ValueRow {
	return tryValue(p.Func.Module, value, func(c boundary.Context, v object) boundary.Outcome { return c.Argument(p, v) })
}

// TryAttr is Try for a public attribute.
func TryAttr(m *resolve.Module, attr *resolve.Var, value string) report.ValueRow {
	return tryValue(m, value, func(c boundary.Context, v object) boundary.Outcome { return c.Assign(attr.Type, v) })
}

func tryValue(m *resolve.Module, text string, receive func(boundary.Context, object) boundary.Outcome) report.ValueRow {
	row := report.ValueRow{Value: text, Tone: report.ToneUnknown}
	if _, refused := compileError(m); refused {
		row.Result = "does not compile"
		return row
	}
	t := newTracer(m, Options{Quiet: true})
	defer t.rollBack()
	var o boundary.Outcome
	if h := t.try(func() { o = receive(t.context(m), t.evalProbe(text)) }); h != nil {
		row.Result = "unknown"
		if h.why != "" {
			row.Result += ": " + h.why
		}
		return row
	}
	switch o.Status {
	case boundary.Passes:
		row.Tone, row.Result = report.TonePasses, "passes"
	case boundary.Converts:
		row.Tone, row.Result = report.ToneConverts, "becomes "+strings.ReplaceAll(brief(o.Value), "`", "")
	case boundary.Raises:
		row.Tone, row.Result = report.ToneRefuses, o.Error()
	default:
		row.Result = "unknown: " + clause(o.Message)
	}
	return row
}

// evalProbe evaluates a value. An instance that cannot be built is still of its class.
func (t *tracer) evalProbe(text string) (v object) {
	h := t.try(func() { v = t.evalText(text, true) })
	if h == nil {
		return v
	}
	name, _, isCall := strings.Cut(text, "(")
	if s := t.main.Lookup(name); isCall && s != nil && t.main.Follow(s).Class != nil && !h.decided() {
		if v = boundary.Instance(t.main.Follow(s).Class); v.Kind == boundary.Object {
			v.Data = &instance{blurred: true}
			return v
		}
	}
	panic(h)
}

// Values is Try for each of the parameter's Probes, with Call filled in.
func Values(p *resolve.Param) []report.ValueRow {
	var rows []report.ValueRow
	for _, value := range Probes(p.Func.Module, p.Variable()) {
		row := Try(p, value)
		if call, ok := CallWith(p, value); ok {
			row.Call = call
		}
		rows = append(rows, row)
	}
	return rows
}

// AttrValues is Values for a public attribute.
func AttrValues(m *resolve.Module, attr *resolve.Var) []report.ValueRow {
	var rows []report.ValueRow
	for _, value := range Probes(m, attr) {
		row := TryAttr(m, attr, value)
		if call, ok := SetAttr(m, attr, value); ok {
			row.Call = call
		}
		rows = append(rows, row)
	}
	return rows
}
