package syntax

import (
	"strings"
	"testing"
)

const host = `cdef class A:
    """Doc."""
    MEMBER
    def first(self, x):
        """Doc, with "quotes"."""
        STATEMENT
        y = [1,
             2]
        return y

    @property
    def second(self):
        """
        More prose here.
        """
        return 1

cpdef last(int a):
    return "a"
`

func TestHalfTypedLines(t *testing.T) {
	const inBody, inClass = "A(first? second) last", "A?(first second) last"
	for _, c := range []struct{ slot, line, message, outline string }{
		{"STATEMENT", "x = f(1, [2", "'[' was never closed", inBody},
		{"STATEMENT", "a[b[c[d[e[f[g[h[i[j[k[l + ]]]]]]]]]]]", "Expected an expression, found ']'", inBody},
		{"STATEMENT", "x = {1:", "'{' was never closed", inBody},
		{"STATEMENT", "x = f(1))", "Expected the end of the line, found ')'", inBody},
		{"STATEMENT", "x = f('abc", "Unclosed string literal", inBody},
		{"STATEMENT", `x = f"{a`, "Unclosed string literal", inBody},
		{"STATEMENT", `x = f"{a"`, "f-string: '{' was never closed", inBody},
		{"STATEMENT", `x = """abc`, "Unclosed string literal", inBody},
		{"STATEMENT", "x = '''abc", "Unclosed string literal", inBody},
		{"STATEMENT", "x.", "Expected an identifier, found the end of the line", inBody},
		{"STATEMENT", "if x", "Expected ':', found the end of the line", inBody},
		{"STATEMENT", "if x:", "Expected an indented block after this line", inBody},
		{"STATEMENT", "try:", "Expected an indented block after this line", inBody},
		{"STATEMENT", "  x = 1", "Unexpected indentation", inBody},
		{"STATEMENT", "x =\u00a01", "Non-breaking space (U+00A0): replace it with an ordinary space", inBody},
		{"STATEMENT", "x = “a”", "Curly quote “ (U+201C): replace it with a straight quote", inBody},
		{"STATEMENT", "x\u200b = 1", "Invisible character (U+200B): delete it", inBody},
		{"MEMBER", "size:", "Expected an expression, found the end of the line", inClass},
		{"MEMBER", "cdef int", "Expected an identifier, found the end of the line", inClass},
		{"MEMBER", "def", "Expected an identifier, found the end of the line", inClass},
		{"MEMBER", `"""Half a docstring`, "Unclosed string literal", inClass},
		{"MEMBER", "def new(self, a: int,", "'(' was never closed", "A(new! first second) last"},
		{"MEMBER", "cpdef int new(self, a", "'(' was never closed", "A(new! first second) last"},
		{"MEMBER", "def new(self)\n        pass", "Expected ':', found the end of the line", "A(new! first second) last"},
		{"MEMBER", "def new(self, a\n        b = a\n        return b", "'(' was never closed", "A(new! first second) last"},
		{"MEMBER", "def new(a b c,\n            d):\n        pass", "Expected ')', found 'c'", "A(new! first second) last"},
		{"MEMBER", "@cython.annotation_typing(", "'(' was never closed", "A(first! second) last"},
	} {
		source := strings.Replace(host, c.slot, c.line, 1)
		f := Parse("m.pyx", source, Options{})
		checkInvariants(t, f)
		line := strings.Count(host[:strings.Index(host, c.slot)], "\n") + 1
		if len(f.Errors) != 1 || f.Errors[0].Message != c.message || f.Line(f.Errors[0].Start) != line {
			t.Errorf("%q on line %d: %v", c.line, line, f.Errors)
		}
		if got := outline(f.Body); got != c.outline {
			t.Errorf("%q leaves %s", c.line, got)
		}
	}
}

func TestFragments(t *testing.T) {
	const method = "    @staticmethod\n    def f(x):\n        pass\n"
	for _, c := range []struct {
		source, indent, outline string
		fenced                  bool
	}{
		{method, "    ", "f", false},
		{method + "def g(): pass", "    ", "f g", false},
		{strings.TrimSpace(method), "    ", "f", false},
		{"def g(self):\n        pass\n\n" + method, "    ", "g f", false},
		{"def f(x: int)", "", "f", false},
		{"def f(x):\ndef g(y):", "", "f g", false},
		{"Isn't this (odd?\n```cython\n" + method + "```\nIt's “wrong”.", "    ", "f", true},
		{"```console\n$ make\n```\n~~~\r\ndef f(): pass\r\n~~~\r\n", "", "f", true},
		{"```python\ndef f(): pass", "", "f", true},
		{"def f(): pass\n```\n", "", "f", true},
		{"def f():\n    '''\n    ```\n    def g(): pass\n    ```\n    '''", "", "f", false},
	} {
		f := Parse("m.pyx", c.source, Options{Fragment: true})
		checkInvariants(t, f)
		if len(f.Errors) > 0 || f.Indent != c.indent || f.Fenced != c.fenced || outline(f.Body) != c.outline {
			t.Errorf("%q: %s, indent %q, fenced %v, %v", c.source, outline(f.Body), f.Indent, f.Fenced, f.Errors)
		}
		if strict := Parse("m.pyx", c.source, Options{}); (c.fenced || c.indent != "") && len(strict.Errors) == 0 {
			t.Errorf("%q is taken as a whole file", c.source)
		}
	}
}

func TestLongRunsStayShallow(t *testing.T) {
	const n = 50_000
	for _, source := range []string{
		"a" + strings.Repeat(" + b", n),
		"a" + strings.Repeat(" or b * 2", n),
		"a" + strings.Repeat(" < b", n),
		"a" + strings.Repeat(".x(b)", n),
		"a" + strings.Repeat("[b]", n),
		"if a: pass\n" + strings.Repeat("elif b: pass\n", n),
	} {
		seen := 0
		Inspect(mustParse(t, source), func(n Node) bool {
			if name, ok := n.(*Name); ok && name.Text == "b" {
				seen++
			}
			return true
		})
		if seen != n {
			t.Errorf("%.20s: found %d operands", source, seen)
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	const n, nesting = 50_000, "limit of 100 levels"
	var blocks strings.Builder
	for i := range 200 {
		blocks.WriteString(strings.Repeat(" ", i) + "if a:\n")
	}
	for source, limit := range map[string]string{
		strings.Repeat("#", MaxSource+1):        "limit of 4 MB",
		blocks.String():                         nesting,
		strings.Repeat("(", n):                  nesting,
		strings.Repeat("{**", n):                nesting,
		strings.Repeat("a[", n):                 nesting,
		strings.Repeat("-", n):                  nesting,
		strings.Repeat("not ", n):               nesting,
		strings.Repeat("a**", n):                nesting,
		strings.Repeat("<a>", n):                nesting,
		strings.Repeat("f'{", n):                nesting,
		strings.Repeat("lambda:", n):            nesting,
		strings.Repeat("cdef:", n):              nesting,
		strings.Repeat("[a for a in ", n):       nesting,
		"cdef int" + strings.Repeat("*", n):     nesting,
		"cdef int a" + strings.Repeat("[1]", n): nesting,
		"cdef a[b]" + strings.Repeat(".c", n):   nesting,
		"cdef a" + strings.Repeat("[b]", n):     nesting,
		"cdef int " + strings.Repeat("f(a ", n): nesting,
		"cdef " + strings.Repeat("a[b[<", 12) + "c" + strings.Repeat(">y] + 1]", 12) + " x": nesting,
		strings.Repeat("f(a b\n", n): "limit of 100 syntax errors",
		strings.Repeat("([", 45) + "a" + strings.Repeat("].b + 1 < 2 or 3 if 4 else 5, 6)", 45): "limit of 256 levels",
	} {
		f := Parse("m.pyx", source, Options{})
		checkInvariants(t, f)
		if len(f.Errors) == 0 || !strings.Contains(f.Errors[len(f.Errors)-1].Message, limit) {
			t.Errorf("%.30q: %.200v", source, f.Errors)
		}
	}
	mustParse(t, strings.Repeat("[", 90)+strings.Repeat("]", 90))
}

func FuzzParse(f *testing.F) {
	f.Add(host)
	f.Add("A(\\\n\n\\E\n\\\n\n")
	f.Add(tour(f))
	f.Fuzz(func(t *testing.T, source string) {
		checkInvariants(t, Parse("m.pyx", source, Options{Fragment: true}))
		checkInvariants(t, Parse("m.py", source, Options{}))
		file, _ := ParseExpr(source)
		checkInvariants(t, file)
	})
}
