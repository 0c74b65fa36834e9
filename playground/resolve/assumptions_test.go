package resolve_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

var newest = resolve.Settings{Release: release.Newest}

func keysOf(m *resolve.Module) []string {
	var keys []string
	for _, a := range m.Assumptions() {
		keys = append(keys, a.Key)
	}
	slices.Sort(keys)
	return keys
}

func TestAssumptions(t *testing.T) {
	for _, c := range []struct {
		form, key, choice string
		assumed, chosen   string
	}{
		{"!from lib cimport Options ;; def f(x: Options): pass", "type:lib.Options", "python", "x=ext:Options!", "x=object"},
		{"!cimport lib ;; def f(lib.handle_t x): pass", "type:lib.handle_t", "int", "x=unknown", "x=c:handle_t"},
		{"!from lib cimport * ;; def f(x: Options | None): pass", "type:lib.Options", "unknown", "x=ext:Options", "x=unknown"},
		{"!IF FAST: ;;     def f(x: list): pass ;; ELSE: ;;     def f(x): pass", "if:FAST", "false", "x=py:list!", "x=object"},
	} {
		m := resolveForm(c.form, false, newest)
		if got := describeModule(m); got != c.assumed || m.Assumption(c.key) == nil || m.Assumption(c.key).Confirmed {
			t.Errorf("%s: got %s under %v, want %s under %s", c.form, got, keysOf(m), c.assumed, c.key)
		}
		m = resolveForm(c.form, false, resolve.Settings{Release: release.Newest, Assumptions: map[string]string{c.key: c.choice}})
		if got := describeModule(m); got != c.chosen || !m.Assumption(c.key).Confirmed {
			t.Errorf("%s as %s: got %s, want %s", c.form, c.choice, got, c.chosen)
		}
	}
}

func TestBothArmsAreLabelled(t *testing.T) {
	m := resolveForm("!IF FAST: ;;     def f(x: list): pass ;; ELSE: ;;     cdef class K: pass ;;     def f(x: K): pass", false, newest)
	first, second := m.Func("f"), m.Func("f#2")
	if first.Condition != "IF FAST" || first.Dormant || second.Condition != "ELSE of IF FAST" || !second.Dormant {
		t.Errorf("got %q and %q", first.Condition, second.Condition)
	}
	if second.Params[0].Type.Name != "K" || m.Lookup("K") != nil {
		t.Error("an arm that is not compiled must see its own class, and hide it from the rest")
	}
}

// Taking each action in turn must end in a file that needs no assumption and means the same.
func TestFragmentsCanBeCompleted(t *testing.T) {
	for _, c := range []struct{ form, keys, want string }{
		{"!@dataclass ;; cdef class K: ;;     a: Optional[int] = None", "import:Optional import:dataclass", "a=py:int public"},
		{"!    def go(self, x: Options | None = None): ;;         pass", "class type:Options", "x=ext:Options"},
		{"!def go(self, uint8_t x): ;;     pass", "class import:uint8_t", "x=c:uint8_t"},
		{"!Try this: ;; ```cython ;; @cython.annotation_typing(False) ;; def f(x: list): pass ;; ``` ;; Thanks!", "fence import:cython", "x=object"},
		{"!\tdef f(np.ndarray x):\r ;; \t\tpass\r", "import:np indent", "x=ext:ndarray"},
	} {
		m := resolveForm(c.form, true, newest)
		if got := strings.Join(keysOf(m), " "); got != c.keys || describeModule(m) != c.want {
			t.Errorf("%q: got %s under %s", c.form, describeModule(m), got)
		}
		for range 5 {
			if len(m.Assumptions()) > 0 {
				m = m.Edited(m.Assumptions()[0].Edits)
			}
		}
		whole := resolve.Single(m.File.Source, release.Newest)
		if got := describeModule(whole); got != c.want || len(m.Assumptions()) > 0 {
			t.Errorf("%q became %q: got %s under %v", c.form, m.File.Source, got, keysOf(m))
		}
	}
}

func TestBuildDirectivesYieldToTheHeader(t *testing.T) {
	off := resolve.Settings{Release: release.Newest, Directives: map[string]string{"annotation_typing": "false"}}
	if got := describeModule(resolveForm("!def f(x: list): pass", false, off)); got != "x=object" {
		t.Errorf("build flag: got %s", got)
	}
	if got := describeModule(resolveForm("!# cython: annotation_typing=True ;; def f(x: list): pass", false, off)); got != "x=py:list!" {
		t.Errorf("header over build flag: got %s", got)
	}
}

func TestCyclesAndLongChainsEnd(t *testing.T) {
	chain := func(first string, link func(previous, next string) string) string {
		lines := []string{first}
		for i := range 3000 {
			lines = append(lines, link("T"+strconv.Itoa(i), "T"+strconv.Itoa(i+1)))
		}
		return "!" + strings.Join(lines, "\n") + "\ndef f(x: T3000): pass"
	}
	for form, want := range map[string]string{
		"!ctypedef A B ;; ctypedef B A":                      "error: 'A' is not a type identifier",
		"!cdef class A(B): pass ;; cdef class B(A): pass":    "error: Compiler crash in AnalyseDeclarationsTransform",
		"!include \"m.pyx\"":                                 "error: 'm.pyx' includes itself",
		"!cdef struct S: ;;     S inner ;; def f(S x): pass": "x=c:S",
		"!cimport a ;; def f(x: a.A): pass ;; @@ a.pxd ;; cimport b ;; cdef class A: pass ;; @@ b.pxd ;; from a cimport A": "x=ext:A!",
		chain("ctypedef int T0", func(a, b string) string { return "ctypedef " + a + " " + b }):                            "x=unknown",
		chain("cdef class T0: pass", func(a, b string) string { return "cdef class " + b + "(" + a + "): pass" }):          "x=ext:T3000!",
	} {
		if got := describeModule(resolveForm(form, false, newest)); got != want {
			t.Errorf("%.60q: got %s, want %s", form, got, want)
		}
	}
}

func TestAForwardDeclarationInPastedTextDefinesNothing(t *testing.T) {
	m := resolveForm("cdef class A ;; cdef class A: ;;     pass", true, resolve.Settings{Release: release.Newest})
	if len(m.Errors) > 0 {
		t.Error(m.Errors[0].Message)
	}
}

func TestAPastedHeaderIsAFunction(t *testing.T) {
	m := resolveForm("cpdef int f(int a):", true, resolve.Settings{Release: release.Newest})
	if f := m.Func("f"); f == nil || f.Params[0].Type.Name != "int" {
		t.Errorf("got %+v", f)
	}
}

func TestADataclassDefinedTwiceIsAnError(t *testing.T) {
	const a, b = "@dataclass ;; cdef class A: ;;     x: int ;; def f(): pass ;; ", "@dataclass ;; cdef class B: ;;     x: int ;; def g(): pass ;; "
	m := resolveForm(a+b+a, false, resolve.Settings{Release: release.Newest})
	if len(m.Errors) == 0 || m.Errors[0].Message != "C class 'A' already implemented" {
		t.Errorf("got %v", m.Errors)
	}
}
