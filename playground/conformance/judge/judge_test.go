package judge

import (
	"slices"
	"testing"

	"pyxlens/playground/release"
)

func TestEachCallStartsCleanAndSurvivesACrash(t *testing.T) {
	got, err := Run(Single(`
seen = []
cdef class A:
    cdef int get(self): return 1
def count():
    print("noise")
    seen.append(1)
    return len(seen)
def get(A a): return a.get()
`, "count()", "get(None)", "count()", "get(np.int8(1))", "A()"), release.Newest)
	want := []string{"ok: 1", "crash", "ok: 1", "TypeError: Argument 'a' has incorrect type (expected m.A, got numpy.int8)", "ok"}
	if err != nil || !slices.Equal(got.Outcomes, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestCompileErrorsHaveTheirLine(t *testing.T) {
	got, err := Run(Single("def f():\n    return missing\n"), release.V0_29)
	want := []Error{{"m.pyx", 2, "undeclared name not builtin: missing"}}
	if err != nil || !slices.Equal(got.Errors, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}
