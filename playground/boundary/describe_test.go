package boundary

import (
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const declarations = `cimport cython
from typing import Optional
cdef class Options: pass
class Plain: pass
ctypedef fused number:
    int
    double
ctypedef unsigned char byte
`

func parameter(t *testing.T, form string, r release.Release) *resolve.Param {
	t.Helper()
	m := resolve.Single(declarations+"def f("+form+"): pass\n", r)
	if len(m.Errors) > 0 || len(m.SyntaxErrors()) > 0 {
		t.Fatalf("%s does not compile", form)
	}
	return m.Func("f").Params[0]
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		form    string
		release release.Release
		tone    report.Tone
		says    []string
	}{
		{"x", release.V3_3, report.TonePasses, []string{"anything", "has no type"}},
		{"x: Plain", release.V3_3, report.TonePasses, []string{"a Python class"}},
		{"x: Options | dict", release.V3_3, report.TonePasses, []string{"union"}},
		{"x: Options | None", release.V3_0, report.TonePasses, []string{"Cython 3.0 ignores"}},
		{"x: Options | None", release.V3_1, report.ToneChecks, []string{"an `Options` or a subclass, or `None`", "(expected m.Options, got dict)"}},
		{"x: dict", release.V3_3, report.ToneChecks, []string{"exactly a `dict`", "got collections.OrderedDict"}},
		{"x: int", release.V3_1, report.ToneChecks, []string{"exactly an `int`", "got bool"}},
		{"x: int", release.V3_2, report.ToneConverts, []string{"`1.5` becomes `1`", "got str"}},
		{"x: int, /", release.V3_2, report.ToneChecks, []string{"got bool"}},
		{"object x not None", release.V3_3, report.ToneChecks, []string{"Argument 'x' must not be None"}},
		{"byte x", release.V3_3, report.ToneConverts, []string{"from 0 to 255", "an integer is required"}},
		{"long x", release.V3_3, report.ToneConverts, []string{"-9223372036854775808 to 9223372036854775807"}},
		{"double[:, ::1] x", release.V3_3, report.ToneChecks, []string{"a writable, C-contiguous, 2-D buffer of `double`, or `None`", "not 'list'"}},
		{"number x", release.V3_3, report.ToneChecks, []string{"`int`, `double`", "No matching signature found"}},
		{"const char* x", release.V3_3, report.ToneConverts, []string{"expected bytes, str found"}},
	} {
		v := Describe(parameter(t, c.form, c.release))
		text := strings.Join([]string{v.Accepts, v.Converts, v.Refuses, v.Error, v.Why.Text}, " | ")
		for _, want := range c.says {
			if v.Tone != c.tone || !strings.Contains(text, want) {
				t.Errorf("%s on %s: want %s and %q, got %s: %s", c.form, c.release, c.tone, want, v.Tone, text)
			}
		}
	}
}

// Same must never call two parameters alike if some value tells them apart.
func TestSameAgreesWithTheOutcomes(t *testing.T) {
	var params []*resolve.Param
	for form := range strings.SplitSeq("x;x: object;x: int;x: Optional[int];x: float;double x;float x;int x;byte x;unsigned char x;"+
		"Py_ssize_t x;long x;bint x;x: bool;x: str;str x;Options x;x: Options;x: Options | None;(int, int) x;char* x;double[:] x;const double[:] x", ";") {
		for _, r := range release.All() {
			params = append(params, parameter(t, form, r))
		}
	}
	one := NewInt(Small(1))
	values := []*Value{
		NoneValue, True, one, NewInt(Small(300)), NewInt(Small(1 << 40)), NewInt(truncate(1e30)), NewInt(Small(-1)), NewFloat(0.1), NewStr("s"), NewText(BytesType, "12345678"),
		New(DictType), NewItems(TupleType, one, one), NewItems(ListType, one, one), Make("numpy.zeros", []*Value{one}, nil),
		Make("numpy.frombuffer", []*Value{NewText(BytesType, "12345678")}, nil),
	}
	behaviour := func(p *resolve.Param) (text string) {
		for _, v := range append(values, Instance(p.Func.Module.Classes[0])) {
			if result := (Context{Module: p.Func.Module}).Argument(p, v); result.OK() {
				text += result.Value.Brief()
			}
			text += ";"
		}
		return text
	}
	for _, a := range params {
		for _, b := range params {
			if same := Same(a, b); same != (behaviour(a) == behaviour(b)) {
				t.Fatalf("Same is %v for %s on %s and %s on %s:\n%s\n%s", same, a.Func.Module.File.Source[len(declarations):], a.Func.Module.Release,
					b.Func.Module.File.Source[len(declarations):], b.Func.Module.Release, behaviour(a), behaviour(b))
			}
		}
	}
}
