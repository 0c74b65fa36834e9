package stub

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

// Each of these inputs has tripped some stub generator. The file says what should happen; this is that, in full.
func TestKnownPitfalls(t *testing.T) {
	expected := map[string]string{
		"none-default-not-optional": "def greet(name: str | None = None): ...\ndef lenient(name: str): ...\ndef strict(name: str): ...",
		"cinit-in-stub":             "class Jar:\n    def __init__(self, size: int) -> None: ...",
		"setter-dropped": "class Dial:\n    @property\n    def level(self) -> int: ...\n" +
			"    @level.setter\n    def level(self, amount: int) -> None: ...",
		"cpdef-enum-base":        "from enum import IntEnum\n\nclass Tide(IntEnum):\n    EBB = 0\n    FLOOD = 1",
		"cimport-leaks":          "def poke(address: int, byte: int): ...",
		"cython-decorators-leak": "from typing import final\n\n@final\nclass Seal:\n    def press(self, force: int) -> str: ...",
		"mypy-stubgen-loses-signatures": "def measure(unit: str, repeat: int = 1) -> list: ...\n\nclass Ruler:\n" +
			"    def __init__(self, length: int) -> None: ...\n    def mark(self, label: str) -> None: ...",
		"stub-narrower-than-runtime": "from dataclasses import dataclass\n\n" +
			"@dataclass\nclass FanSettings:\n    speed: int = 1\n    quiet: bool = False\n\nclass Fan:\n" +
			"    def enforced(self, settings: FanSettings | None = None): ...\n" +
			"    def unenforced(self, settings: FanSettings | None = None): ...",
	}
	for line := range strings.Lines(string(must(os.ReadFile("testdata/stubs.jsonl")))) {
		var c struct {
			ID, Main, Should string
			Files            map[string]string
		}
		must(0, json.Unmarshal([]byte(line), &c))
		if got := stubOf(c.Files[c.Main], report.StubOptions{}); got != expected[c.ID] {
			t.Errorf("%s: %s\n%s", c.ID, c.Should, got)
		}
		delete(expected, c.ID)
	}
	if len(expected) > 0 {
		t.Errorf("cases are missing: %v", expected)
	}
}

func TestEnumsFollowTheRelease(t *testing.T) {
	for r, want := range map[release.Release]string{
		release.V0_29: "(IntEnum):\n    EBB = 0\n\nEBB: Tide\n",
		release.V3_0:  "(IntFlag):\n    EBB = 0\n\nEBB: Tide\n",
		release.V3_1:  "(IntFlag):\n    EBB = 0\n",
		release.V3_2:  "(IntFlag):\n    EBB = 0\n",
		release.V3_3:  "(IntEnum):\n    EBB = 0\n",
	} {
		if got := Text(resolve.Single("cpdef enum Tide:\n    EBB\n", r), report.StubOptions{}); !strings.HasSuffix(got, want) {
			t.Errorf("%s:\n%s", r, got)
		}
	}
}

func TestForms(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a private class that a hint names", "class _A: pass\nclass _B: pass\ndef f(a: _A): pass", "class _A: ...\n\ndef f(a: _A): ..."},
		{"an undefined name", "def f(a: Missing | None): pass", "from _typeshed import Incomplete\n\ndef f(a: Incomplete | None): ..."},
		{"a name from a star import", "from a import *\ndef f(x: Thing): pass", "from a import *\n\ndef f(x: Thing): ..."},
		{"an explicit re-export", "from a import b as b, c", "from a import b as b"},
		{"an import in __all__", "from a import b, c\n__all__ = ['b']", "from a import b\n\n__all__ = [\"b\"]"},
		{"an __all__ that is computed", "__all__ = [n for n in dir()]\ndef f(): pass", "def f(): ..."},
		{"a submodule", "import a.b, a.c\ndef f(x: a.c.T): pass", "import a.c\n\ndef f(x: a.c.T): ..."},
		{"flags and a union", "from a import B, Left, Right\nX = B | B\nY = Left | Right",
			"from _typeshed import Incomplete\n\nfrom a import Left, Right\n\nX: Incomplete\nY = Left | Right"},
		{"a class variable of another type", "class A:\n    x = y = False\nclass B(A):\n    x = 1\n    y = True",
			"from _typeshed import Incomplete\n\nclass A:\n    x = False\n    y = False\n\nclass B(A):\n    x: Incomplete\n    y = True"},
		{"a deleted name", "x = 1\ndel x\ny = 2", "y = 2"},
		{"a redefinition", "def f(a): pass\ndef f(b): pass", "def f(b): ..."},
		{"a hidden builtin", "def int(): pass\ndef f(long x): pass", "import builtins\n\ndef int(): ...\ndef f(x: builtins.int): ..."},
		{"a taken name", "class Buffer: pass\ndef f(char[:] x): pass",
			"from typing_extensions import Buffer as _Buffer\n\nclass Buffer: ...\n\ndef f(x: _Buffer): ..."},
		{"an unseen class", "from pkg.streams cimport Stream\ndef f(Stream a, b: Stream | None): pass",
			"from pkg.streams import Stream\n\ndef f(a: Stream, b: Stream | None): ..."},
		{"a relative cimport", "from .streams cimport Stream\ndef f(Stream a): pass", "from .streams import Stream\n\ndef f(a: Stream): ..."},
		{"a DEF constant", "DEF N = 5\ndef f(int n=N, m=-N): pass", "def f(n: int = 5, m=-5): ..."},
		{"a default that its hint refuses", "def f(x: str = 0, char c=c'a'): pass", "def f(x: str = ..., c: int = 97): ..."},
		{"an annotation that is prose", "def f(int x: 'the count of it'): pass", "def f(x: int): ..."},
		{"a compile-time IF", "IF 0:\n    def f(a): pass\nELSE:\n    def f(b): pass", "def f(b): ..."},
		{"a string encoding", "# cython: c_string_type=str, c_string_encoding=ascii\ncpdef char* f(char* s): return s", "def f(s: bytes | str) -> str: ..."},
		{"no keywords", "# cython: always_allow_keywords=False\ndef f(a): pass\ndef g(a=1): pass", "def f(a, /): ...\ndef g(a=1): ..."},
		{"a bare __cinit__", "cdef class A:\n    def __init__(self, a): pass\ncdef class B(A):\n    def __cinit__(self): pass",
			"class A:\n    def __init__(self, a) -> None: ...\n\nclass B(A): ..."},
		{"a hostile docstring", "def f():\n    '''a \"\"\" b \\\\ \\x00 \"'''", "def f():\n    \"\"\"a \\\"\"\" b \\\\ \\x00 \\\"\"\"\""},
		{"a broken signature", "def f(a b c,: pass\ndef g(): pass",
			"from _typeshed import Incomplete\n\ndef f(*args: Incomplete, **kwargs: Incomplete): ...\ndef g(): ..."},
	} {
		if got := stubOf(c.source+"\n", report.StubOptions{}); got != c.want {
			t.Errorf("%s:\n%s", c.name, got)
		}
	}
}

func TestSwitches(t *testing.T) {
	const source = "def _f():\n    'Doc.'\n"
	for opts, want := range map[report.StubOptions]string{
		{}:                                  "",
		{Private: true}:                     "def _f():\n    \"\"\"Doc.\"\"\"",
		{Private: true, NoDocstrings: true}: "def _f(): ...",
	} {
		if got := stubOf(source, opts); got != want {
			t.Errorf("%+v:\n%s", opts, got)
		}
	}
}

func TestAPastedMethod(t *testing.T) {
	files := []report.File{{Name: "m.pyx", Text: "    def open(self, options: Optional[Options] = None):\n        pass\n"}}
	m := resolve.NewProject(files, true, nil).Module("m.pyx", resolve.Settings{Release: release.Newest})
	got := Text(m, report.StubOptions{})
	if !strings.Contains(got, "\n    def open(self, options: Optional[Options] = None): ...\n") || !strings.Contains(got, "import Optional") {
		t.Error(got)
	}
}

// The fixes for a refused dict rely on these leaving the stub as it was.
func TestSpellingsThatOnlyCythonTellsApart(t *testing.T) {
	for _, group := range [][]string{
		{"x: Ext | None", `x: "Ext | None"`, "Ext x or None", "object x: Ext | None"},
		{"x: Optional[Ext]", `x: Optional["Ext"]`, `x: "Optional[Ext]"`},
		{"x: Ext", `x not None: "(Ext)"`, "Ext x not None: Ext", "Ext x"},
		{"Ext x=None", `x: "Ext | None"=None`, "x: Ext = None"},
		{"x: float", "double x: float", "x: cython.double"},
	} {
		var stubs []string
		for _, param := range group {
			stubs = append(stubs, stubOf("cimport cython\nfrom typing import Optional\ncdef class Ext: pass\ndef f("+param+"): pass\n", report.StubOptions{}))
		}
		if len(slices.Compact(stubs)) != 1 {
			t.Errorf("%q differ: %q", group, stubs)
		}
	}
}

func TestTheDirectiveAndLineEndsChangeNothing(t *testing.T) {
	files, all := subjects()
	crlf := slices.Clone(files)
	for i := range crlf {
		crlf[i].Text = "\uFEFF" + strings.ReplaceAll(crlf[i].Text, "\n", "\r\n")
	}
	off := resolve.Settings{Release: release.Newest, Directives: map[string]string{"annotation_typing": "False"}}
	for _, s := range all {
		want := Text(moduleOf(files, s.main, release.Newest), report.StubOptions{})
		if got := Text(resolve.NewProject(files, false, nil).Module(s.main, off), report.StubOptions{}); got != want {
			t.Errorf("%s without annotation typing:\n%s", s.main, got)
		}
		if got := Text(moduleOf(crlf, s.main, release.Newest), report.StubOptions{}); got != want {
			t.Errorf("%s with CRLF:\n%s", s.main, got)
		}
	}
}

func TestDamagedSourceStillGivesPython(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	files := programs()
	for range 500 {
		damaged := slices.Clone(files)
		file := &damaged[random.IntN(len(damaged))]
		if !isModule(file.Name) {
			continue
		}
		for range 1 + random.IntN(3) {
			from, to := random.IntN(len(file.Text)), random.IntN(len(file.Text))
			file.Text = file.Text[:to] + file.Text[from:min(len(file.Text), from+random.IntN(30))] + file.Text[min(len(file.Text), to+random.IntN(30)):]
		}
		m := moduleOf(damaged, file.Name, release.All()[random.IntN(release.Count)])
		stub := Build(m, report.StubOptions{Private: true})
		parsed := syntax.Parse(stub.Name, stub.Text, syntax.Options{})
		if len(parsed.Errors) > 0 {
			t.Fatalf("%s: %s", parsed.Errors[0].Message, parsed.Text(parsed.LineSpan(parsed.Line(parsed.Errors[0].Start))))
		}
		Drift(m, syntax.Parse("m.pyi", string(must(os.ReadFile("testdata/expected/"+stem(file.Name)+".pyi"))), syntax.Options{}), report.StubOptions{})
		for _, call := range programCalls(stem(file.Name)) {
			Check(m, call, report.StubOptions{})
		}
	}
}

func TestGeneratedTellsAHandWrittenStub(t *testing.T) {
	for text, want := range map[string]bool{
		Text(resolve.Single("", release.Newest), report.StubOptions{}): true,
		"# This file was generated by stubgen-pyx v0.3.0\n":            true,
		"def f(): ...\n# Generated by pyxlens.\n":                      false,
		"": false,
	} {
		if Generated(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
