package stub

import (
	"fmt"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// ladder repeats a step that may name its own number and the one before.
func ladder(first, step string, n int) string {
	var source strings.Builder
	source.WriteString(first)
	for i := 1; i <= n; i++ {
		source.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@@", fmt.Sprint(i-1)).Replace(step))
	}
	return source.String()
}

// Each of these would take forever, or give a stub of no end, if followed naively.
func TestSelfMultiplyingSourcesStaySmall(t *testing.T) {
	for name, source := range map[string]string{
		"aliases":          ladder("A0 = int\n", "A# = A@@ | A@@ | list[A@@]\n", 200) + "def f(x: A200 = None): pass\n",
		"a cyclic alias":   "A = B | int\nB = A | str\ndef f(x: A = None): pass\n",
		"typedefs":         ladder("ctypedef int t0\n", "ctypedef (t@@, t@@) t#\n", 60) + "def f(t60 x): pass\n",
		"structs":          ladder("cdef struct s0:\n    int a\n", "cdef struct s#:\n    s@@ a\n    s@@ b\n", 200) + "def f(s200 x): pass\n",
		"diamonds":         ladder("class A0: pass\nclass B0: pass\n", "class A#(A@@, B@@):\n    def m#(self): pass\nclass B#(A@@, B@@): pass\n", 100) + "def f(x: list = A100): pass\n",
		"platform ladders": ladder("import sys\nif sys.platform == 'a':\n    x = 0\n", "elif sys.platform == 'a#':\n    x = #\n", 2000) + "def f(x): pass\n",
		"a long union":     "def f(x: " + strings.Repeat("list[int] | ", 50000) + "None): pass\n",
		"a long default":   "def f(x=" + strings.Repeat("1 + ", 50000) + "1): pass\n",
	} {
		m := resolve.Single(source, release.Newest)
		text := Build(m, report.StubOptions{}).Text
		if len(text) > 10*len(source)+2000 || !strings.Contains(text, "def f(") {
			t.Errorf("%s: a stub of %d bytes", name, len(text))
		}
		if found := Drift(m, syntax.Parse("m.pyi", text, syntax.Options{}), report.StubOptions{}); found != nil {
			t.Errorf("%s: %s", name, found[0].Text)
		}
		for _, call := range []string{`f({"a": {"a": 1}})`, "f(A100())"} {
			if Check(m, call, report.StubOptions{}) == nil {
				t.Errorf("%s: no answer for %s", name, call)
			}
		}
	}
}

func BenchmarkManyDefinitions(b *testing.B) {
	for _, n := range []int{200, 2000} {
		m := resolve.Single(ladder("cdef class C0: pass\n", "from m# import T#\nv# = #\ncdef class C#(C0):\n    cdef public str a\n"+
			"    def m(self, C@@ x, y: T# = None, z: dict = None):\n        'Doc.'\n", n), release.Newest)
		existing := syntax.Parse("m.pyi", Text(m, report.StubOptions{}), syntax.Options{})
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Build(m, report.StubOptions{})
				Drift(m, existing, report.StubOptions{})
			}
		})
	}
}
