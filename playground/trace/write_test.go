package trace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

func TestWrittenCallsReachTheirParameter(t *testing.T) {
	m := resolve.Single(story+`
cpdef enum Colour:
    RED = 1
cdef class Engine:
    def __cinit__(self, Pool pool not None, Colour colour, (int, double) pair):
        pass
    def method(self, double[:, ::1] grid, label: str = "", *, bint fast, list x=None): pass
    @classmethod
    def build(cls, a=1, /, list x=None): pass
    @staticmethod
    def static(const char* name, list x): pass
    @property
    def items(self): pass
    @items.setter
    def items(self, list x): pass
    def __getitem__(self, list x): pass
    def __call__(self, list x): pass
cdef class Factory:
    def __init__(self):
        raise RuntimeError("use a factory")
    cpdef method(self, list x): pass
def function(options: "Options", list x): pass
`, release.Newest)
	found := 0
	for _, f := range m.Funcs {
		if p := f.Param("x"); p != nil {
			found++
			call, ok := CallWith(p, "{}")
			if r := Run(m, call, Options{}); !ok || r.Refusal == nil || r.Refusal.Param != p || !r.Refusal.AtBoundary {
				t.Errorf("%s: %s", call, r.Summary)
			}
		}
	}
	if found != 8 {
		t.Errorf("%d functions", found)
	}
}

func TestStoryIsWrittenAsPeopleWriteIt(t *testing.T) {
	m := resolve.Single(story, release.Newest)
	if got := Suggest(m); len(got) < 2 || !slices.Equal(got[:2], []string{`Pool(0, {"max_size": 4})`, "Pool(0, Options(max_size=4))"}) {
		t.Errorf("suggestions %q", got)
	}
	rows := Values(m.Func("Pool.__init__").Param("options"))
	refused := report.ValueRow{
		Value: `{"max_size": 4}`, Call: `Pool(0, {"max_size": 4})`, Tone: report.ToneRefuses,
		Result: "TypeError: Argument 'options' has incorrect type (expected m.Options, got dict)",
	}
	if rows[0].Value != "Options()" || rows[0].Result != "passes" || !slices.Contains(rows, refused) {
		t.Errorf("rows %+v", rows)
	}
	converted := report.ValueRow{Value: "1", Call: `setattr(Pool(0), "rate", 1)`, Tone: report.ToneConverts, Result: "becomes 1.0"}
	if rows := AttrValues(m, m.Lookup("Pool").Class.Attr("rate")); !slices.Contains(rows, converted) {
		t.Errorf("rows %+v", rows)
	}
}

// Real code has no recorded outcomes. It must still give an answer to every
// written call, and none may be taken for a module that fails to import.
func TestRealSources(t *testing.T) {
	env, err := toolchain.Python("corpus")
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[report.Outcome]int{}
	err = filepath.WalkDir(env.Dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".pyx") {
			return err
		}
		text, err := os.ReadFile(path)
		m := pasted(string(text), nil)
		for _, f := range m.Funcs {
			for _, p := range f.Params {
				if p.Self || !f.Reachable() {
					continue
				}
				for _, value := range Probes(m, &p.Var)[:2] {
					call, _ := CallWith(p, value)
					r := Run(m, call, Options{})
					if outcomes[r.Outcome]++; strings.Contains(r.Message, "mporting") {
						t.Fatalf("%s: %s", path, r.Message)
					}
				}
			}
		}
		return err
	})
	if t.Log(outcomes); err != nil || outcomes[report.Returns] < 50 || outcomes[report.Raises] < 50 {
		t.Error("too few calls were decided", err)
	}
}
