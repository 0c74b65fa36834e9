package stub

import (
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/examples"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

func TestMarks(t *testing.T) {
	const source = `cimport cython
from dataclasses import dataclass
@dataclass
cdef class Options:
    table: dict
cdef class Fan:
    cdef public str label
    def enforced(self, options: Options | None = None): pass
    @cython.annotation_typing(False)
    def unenforced(self, options: Options | None = None): pass
def lenient(Fan fan): pass
def strict(Fan fan not None): pass
def counted(int n, double x, other): pass
def wrapped(a_parameter_with_a_long_name, another_one_with_a_long_name, and_a_third, truncated: int): pass
`
	stub := Build(resolve.Single(source, release.Newest), report.StubOptions{}, "Fan.enforced:options")
	lines := strings.Split(stub.Text, "\n")
	var got []string
	for _, mark := range stub.Marks {
		start, _, _ := strings.Cut(strings.TrimSpace(lines[mark.Line-1]), "(")
		got = append(got, start+" "+string(mark.Tone))
	}
	want := []string{
		"def enforced refuses", "table: dict refuses", "label: str refuses", "def unenforced passes", "truncated: int, passes",
		"table: dict passes", "label: str passes", "def lenient passes",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLinksTieEachDefinitionToItsSource(t *testing.T) {
	files := programs()
	m := moduleOf(files, "classes.pyx", release.Newest)
	stub := Build(m, report.StubOptions{})
	lines := strings.Split(stub.Text, "\n")
	for i, line := range lines {
		_, name, found := strings.Cut(strings.Replace(line, "class ", "def ", 1), "def ")
		name = strings.FieldsFunc(name+" x", isPunctuation)[0]
		if !found || isDunder(name) {
			continue
		}
		if !slices.ContainsFunc(stub.Links, func(l report.StubLink) bool {
			return int(l.First) <= i+1 && i+1 <= int(l.Last) && strings.Contains(m.File.Source[l.Source.Start:l.Source.End], name)
		}) {
			t.Errorf("line %d, %q, is not linked to its source", i+1, line)
		}
	}
}

func BenchmarkOpeningExample(b *testing.B) {
	m := resolve.Single(examples.Opening().Workspace.Files[0].Text, release.Newest)
	b.Run("text", func(b *testing.B) {
		for b.Loop() {
			Text(m, report.StubOptions{})
		}
	})
	b.Run("marked", func(b *testing.B) {
		for b.Loop() {
			Build(m, report.StubOptions{})
		}
	})
}
