package trace

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of generated bodies")
	seedCount = flag.Uint64("seeds", 1, "how many modules of bodies to generate, each for the next release in turn")
)

const generatedPrelude = `cimport cython
from typing import Optional

cdef class Box:
    cdef public int n
    cdef public double d
    cdef public unsigned char u
    cdef object o
    def __init__(self, n=3):
        self.n = n
    cdef long scaled(self, short by):
        return self.n * by
    cdef int bump(self):
        self.n += 1
        return self.n
    cpdef pick(self, x):
        return x if self.n else self.o

cdef int as_int(int x):
    return x
cdef double as_double(double x) except? -1:
    return x
cpdef str as_text(str x):
    return x
def same(x):
    return x
`

// A form is a way to declare a parameter, with values that mostly get through it.
type form struct {
	declaration string
	values      []string
}

var (
	integers = []string{"0", "1", "2", "7", "-1", "-9", "100", "2**31 - 1", "True"}
	naturals = []string{"0", "1", "3", "200", "255"}
	floats   = []string{"0.0", "0.1", "1.5", "-2.25", "3", "1e10"}
	anything = []string{"0", "2", "-3", "2**40", "1.5", "True", "None", `"ab"`, "[1, 2]", "Box()"}

	numberForms = []form{
		{"int %s", integers}, {"long %s", integers}, {"Py_ssize_t %s", integers}, {"unsigned int %s", naturals},
		{"unsigned char %s", naturals}, {"size_t %s", naturals}, {"bint %s", integers}, {"double %s", floats}, {"float %s", floats},
		{"%s: int", integers}, {"%s: float", floats}, {"%s: bool", integers}, {"%s: cython.int", integers},
		{"%s: Optional[int]", []string{"None", "2", "0"}}, {"%s: Optional[float]", []string{"None", "2.5", "0.0"}}, {"%s", anything}, {"%s", integers},
	}
	lists          = []string{"[]", "[1, 2]", "[2.5, 0]", `["a"]`, "[None]", "None"}
	texts          = []string{`""`, `"a"`, `"12"`, `"a b"`, "None"}
	dicts          = []string{"{}", `{"a": 1}`, `{"a": "x", 1: 2.5}`, "None"}
	containerForms = []form{
		{"list %s", lists}, {"%s: list[int]", lists}, {"%s: list[float]", lists}, {"str %s", texts}, {"%s: str", texts},
		{"dict %s", dicts}, {"%s: dict[str, int]", dicts}, {"tuple %s", []string{"()", "(1, 2)", `("a", 0.5)`, "None"}},
		{"bytes %s", []string{`b""`, `b"ab"`, "None"}}, {"%s", anything}, {"%s", dicts}, {"%s", lists},
	}
	localTypes = []string{"int", "long", "unsigned char", "unsigned int", "double", "float", "bint", "object", "Py_ssize_t"}
)

// A generator writes function bodies over the numbers a and b, the container c and the Box k.
type generator struct {
	*rand.Rand
	names []string
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

// fill replaces each § with an expression, each ¿ with a test and each @ with a local.
func (g *generator) fill(depth int, templates ...string) string {
	var text strings.Builder
	for _, r := range pick(g, templates...) {
		switch r {
		case '§':
			text.WriteString(g.expression(depth))
		case '¿':
			text.WriteString(g.test(depth))
		case '@':
			text.WriteString(pick(g, "x", "x", "y", "z"))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (g *generator) expression(depth int) string {
	if depth <= 0 || g.IntN(4) == 0 {
		if g.IntN(4) == 0 {
			return pick(g, "0", "1", "2", "-3", "0.5", "2.0", "300", "True", "k.n", "k.d", "k.u")
		}
		return pick(g, g.names...)
	}
	return g.fill(depth-1,
		"(§ + §)", "(§ - §)", "(§ * §)", "(§ / §)", "(§ // §)", "(§ % §)", "(§ + §)", "(§ * §)", "(§ ** 2)", "(a & §)", "(b << 2)", "(-§)",
		"(§ if ¿ else §)", "(§ or §)", "(§ and §)", "(¿)", "min(§, §)", "max(§, §)", "abs(§)", "int(§)", "float(§)", "bool(§)",
		"(<int>§)", "(<double>§)", "as_int(§)", "as_double(§)", "same(§)", "k.scaled(§)", "k.pick(§)", "Box(§).n",
		"len(c)", "c[0]", "c[§]", "c[-1]", `c["a"]`, "sum(c)", "len(c[1:])", "(§, §)[1]", "[§, §][0]", "(a * 65536)", "(b - 1)", "k.bump()",
	)
}

func (g *generator) test(depth int) string {
	return g.fill(depth-1,
		"§ < §", "§ >= §", "§ == §", "§ != §", "0 <= § < §", "not §", "c", "c is None", "§ in (1, 2)", "§ in c", `"a" in c`,
		"isinstance(§, int)", "isinstance(c, (list, str))", "k is not None", "a", "b",
	)
}

func (g *generator) statement() string {
	return g.fill(2,
		"@ = §", "@ = §", "@ = §", "@ += §", "@ *= §", "a = §", "k.n = §", "k.u += §", "k.d = §", "@, b = §, §",
		"if ¿:\n        @ = §", "if ¿:\n        return §", "if ¿:\n        raise ValueError(f'bad {§}')",
		"for i in range(§ % 4):\n        @ += i", "for item in c:\n        @ = item", "for item in c:\n        @ += item",
		"for i, item in enumerate(c):\n        @ = i", "k.o = §", `c["a"] = §`, "@ = len([item for item in c if ¿])",
		"try:\n        @ = §\n    except (TypeError, ZeroDivisionError):\n        @ = §",
	)
}

func (g *generator) function(name string) (source string, calls []string) {
	forms := []form{pick(g, numberForms...), pick(g, numberForms...), pick(g, containerForms...)}
	source = pick(g, "", "", "", "", "", "@cython.cdivision(True)\n", "@cython.overflowcheck(True)\n", "@cython.infer_types(True)\n")
	source += fmt.Sprintf("def %s("+forms[0].declaration+", "+forms[1].declaration+", "+forms[2].declaration+", Box k not None):\n", name, "a", "b", "c")
	g.names = []string{"a", "b", "a", "b"}
	if g.IntN(2) == 0 {
		source += "    cdef " + pick(g, localTypes...) + " y\n"
	}
	for _, local := range []string{"x", "y", "z"} {
		source += "    " + local + " = " + g.expression(g.IntN(2)) + "\n"
		g.names = append(g.names, local)
	}
	for range g.IntN(3) {
		source += "    " + g.statement() + "\n"
	}
	source += "    return " + g.fill(1, "@", "§", `f"{x} {y} {z}"`, `f"{x!r} {§} {k.n} {k.u}"`, "repr((x, y, z))", `"%s" % (§,)`) + "\n"
	for range 24 {
		calls = append(calls, fmt.Sprintf("%s(%s, %s, %s, Box())", name, pick(g, forms[0].values...), pick(g, forms[1].values...), pick(g, forms[2].values...)))
	}
	return source, calls
}

func generated(seed uint64) judge.Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	source := generatedPrelude
	var calls []string
	for i := range 60 {
		text, more := g.function(fmt.Sprint("f", i))
		source, calls = source+text, append(calls, more...)
	}
	p := judge.Single(source, calls...)
	p.Stateless = true
	return p
}

// TestGeneratedBodies compares random bodies with a live compiler.
func TestGeneratedBodies(t *testing.T) {
	var sum tally
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		r := release.Newest - release.Release((seed-1)%uint64(release.Count))
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			got := judged(t, generated(seed), r)
			if got.Result.Outcomes == nil {
				t.Fatal("the program did not run")
			}
			sum.check(t, got, r)
		})
	}
	t.Logf("%d of %d outcomes decided", sum.decided, sum.calls)
}
