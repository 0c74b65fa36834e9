package syntax

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"os/exec"
	"testing"

	"pyxlens/build/toolchain"
	"pyxlens/playground/release"
)

// features has a module for each Feature.
var features = map[Feature]string{
	PositionalOnlyMarker:   "def f(a, /): pass",
	BareWalrus:             "if b := 1: pass",
	WalrusInParentheses:    "print(b := 1)",
	WalrusInBrackets:       "a = [b := 1]",
	EnclosedWithItems:      "def f(a):\n  with (a as b, a as c): pass",
	ExpressionDecorator:    "d = [id]\n@d[0]\ndef f(): pass",
	NonASCIIName:           "é = 1",
	EchoField:              "def f(a): return f'{a=}'",
	ScopedEnum:             "# distutils: language=c++\ncdef enum class E:\n  a",
	EnumDocstring:          "cpdef enum E:\n  'Doc.'\n  a",
	VolatileType:           "cdef volatile int x",
	NestedQuotes:           "def f(a): return f'{a['k']}'",
	TemplateString:         "def f(a): return t'{a}'",
	MatchStatement:         "match 1:\n  case 1: pass",
	ExceptGroup:            "try: pass\nexcept* ValueError: pass",
	UnpackingComprehension: "x = {**d for d in []}",
	GenericFunction:        "def f[T](a): pass",
	GenericClass:           "class A[T]: pass",
	GenericCdefClass:       "cdef class A[T]: pass",
	TypeStatement:          "type X = int",
	MixedBytes:             "x = 'a' b'b'",
	CdefReturnAnnotation:   "cpdef f() -> int: pass",
	MixedIndentation:       "def f():\n\tpass\ndef g():\n  pass",
	MisplacedCdef:          "if 1:\n  cdef int x",
	MisplacedCtypedef:      "def f():\n  ctypedef int x",
	MisplacedCFunction:     "def f():\n  cdef g(): pass",
	MisplacedCdefClass:     "cdef class A:\n  cdef class B: pass",
	MisplacedClass:         "cdef class A:\n  class B: pass",
	MisplacedStruct:        "cdef class A:\n  cdef enum B: a",
	MisplacedProperty:      "class A:\n  property x:\n    pass",
	PrintStatement:         "print 1",
}

//go:embed testdata/first_errors.py
var firstErrors string

func TestRefusalsAreTheCompilersOwn(t *testing.T) {
	var sources []string
	for feature := range PrintStatement + 1 {
		source := features[feature]
		if uses := mustParse(t, source).Features; len(uses) != 1 || uses[0].Feature != feature {
			t.Fatalf("%q uses %v, want feature %d", source, uses, feature)
		}
		sources = append(sources, source)
	}
	request, err := json.Marshal(sources)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range release.All() {
		env, err := toolchain.Python("cython-" + r.String())
		if err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), env.Bin("python"), "-I", "-c", firstErrors)
		cmd.Dir, cmd.Stdin, cmd.Stderr = t.TempDir(), bytes.NewReader(request), t.Output()
		answer, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		if err := json.Unmarshal(answer, &want); err != nil {
			t.Fatal(err)
		}
		for i, source := range sources {
			if got, _ := mustParse(t, source).Refusal(r, "3"); got.Message != want[i] {
				t.Errorf("%s, %q:\n got %q\nwant %q", r, source, got.Message, want[i])
			}
		}
	}
}
