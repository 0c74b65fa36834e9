package trace

import (
	"slices"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

const story = `from dataclasses import dataclass

cpdef object coerce(type cls, value):
    if value is None:
        return cls()
    if isinstance(value, dict):
        return cls(**value)
    return value

@dataclass
cdef class Options:
    shared: bool = False
    max_size: int = 0

cdef class Pool:
    cdef readonly object size
    cdef public double rate
    def __init__(self, int device_id, options: Options | None = None):
        cdef Options opts = coerce(Options, options)
        self.size = opts.max_size
`

func pasted(text string, choices map[string]string) *resolve.Module {
	project := resolve.NewProject([]report.File{{Name: "m.pyx", Text: text}}, true, nil)
	return project.Module("m.pyx", resolve.Settings{Release: release.Newest, Assumptions: choices})
}

func journey(r Result) string {
	var text strings.Builder
	for _, step := range r.Steps {
		text.WriteString(strings.Repeat("  ", step.Depth) + step.Text + "\n")
	}
	return text.String()
}

func TestRefusalAtTheBoundary(t *testing.T) {
	m := resolve.Single(story, release.Newest)
	r := Run(m, `Pool(0, {"max_size": 4})`, Options{})
	options := m.Func("Pool.__init__").Param("options")
	if r.Refusal == nil || r.Refusal.Param != options || !r.Refusal.AtBoundary || r.Refusal.Type != "dict" || r.Line != 18 {
		t.Errorf("refusal %+v at line %d", r.Refusal, r.Line)
	}
	if len(r.Entries) != 1 || !r.Entries[0].Bound || r.Entries[0].Entered || r.Entries[0].Arguments[0].Arrives != "`0`" {
		t.Errorf("entries %+v", r.Entries)
	}
	if len(r.Steps) != 2 || !strings.HasPrefix(r.Steps[1].Text, "`options` refuses `{'max_size': 4}`. ") {
		t.Error(journey(r))
	}
}

func TestJourneyThroughTheHelper(t *testing.T) {
	r := Run(resolve.Single(story, release.V3_0), `Pool(0.5, {"max_size": 4}).size`, Options{})
	want := strings.ReplaceAll(`~device_id~ gets ~0.5~, which becomes ~0~.
~options~ gets ~{'max_size': 4}~, unchecked.
C calls ~coerce~.
  ~value is None~ is false.
  ~isinstance(value, dict)~ is true.
  Python calls ~Options.__init__~.
    ~max_size~ gets ~4~, which ~int~ accepts.
~opts~ gets an ~Options~, which ~Options~ accepts.
The result is ~4~.
`, "~", "`")
	if got := journey(r); got != want || r.Value != "4" {
		t.Errorf("value %q after:\n%s", r.Value, got)
	}
}

func TestUndecidedCallsSayWhy(t *testing.T) {
	m := resolve.Single(`import driver
def forever(n):
    return forever(n + 1)
def spin():
    while True:
        pass
def grow(text):
    while True:
        text = text + text
def query(x: int):
    return driver.query(x)
def cycle():
    x = []
    x.append(x)
    return repr(x)
`, release.Newest)
	for _, c := range []struct {
		call    string
		outcome report.Outcome
		line    int32
		why     string
	}{
		{"forever(0)", report.Enters, 3, "nest deeper"},
		{"spin()", report.Enters, 5, "more steps"},
		{`grow("a")`, report.Enters, 9, "more steps"},
		{"cycle()", report.Enters, 15, "nest deeper"},
		{"query(1)", report.Enters, 11, "`driver.query`"},
		{"query(query(1))", report.Unknown, 11, "`driver.query`"},
		{"query(driver.LIMIT)", report.Unknown, 0, "`driver.LIMIT`"},
		{"query(", report.Unknown, 0, "not a Python expression"},
		{"", report.Unknown, 0, "not a Python expression"},
		{"query(1" + strings.Repeat(" + 1", 50000) + ")", report.Unknown, 0, ""},
	} {
		got := Call(m, c.call)
		if got.Outcome != c.outcome || max(got.Line-c.line, c.line-got.Line) > 1 || !strings.Contains(got.Message, c.why) {
			t.Errorf("%.20s: %s at line %d: %s", c.call, got.Outcome, got.Line, got.Message)
		}
	}
}

func TestCodeThatIsNotFollowedAtImportHidesWhatItTouches(t *testing.T) {
	m := resolve.Single(`import plugins
TABLE = {}
LIMIT = 3
cdef int ready = 0
def setup():
    global ready
    plugins.load(TABLE)
    ready = 1
setup()
def size(): return len(TABLE)
def is_ready(): return ready + 0
def limit(): return LIMIT
`, release.Newest)
	for call, want := range map[string]report.Outcome{"size()": report.Enters, "is_ready()": report.Enters, "limit()": report.Returns} {
		if got := Call(m, call); got.Outcome != want {
			t.Errorf("%s: %s", call, got.Summary)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	const text = "def good(int x):\n    return x\ndef bad(int x):\n    return x +\n"
	if got := Call(resolve.Single(text, release.Newest), "good(1)"); got.Outcome != report.DoesNotCompile || got.Line != 4 {
		t.Errorf("a whole file: %+v", got)
	}
	m := pasted(text, nil)
	for call, want := range map[string]report.Outcome{
		"good(1)": report.Returns, "bad(1)": report.Enters, `bad("a")`: report.Raises, "gone()": report.Unknown,
	} {
		if got := Call(m, call); got.Outcome != want {
			t.Errorf("%s: %s", call, got.Summary)
		}
	}
	if got := Run(m, "gone()", Options{Whole: true}); got.Exception != "NameError" {
		t.Error(got.Summary)
	}
}

func TestUnseenHelperIsAnAssumption(t *testing.T) {
	text := "from utils cimport check_or_create_options\n" + strings.NewReplacer("= coerce(", "= check_or_create_options(", "Options | None", "object").Replace(story)
	const call, key = `Pool(0, {"max_size": 4}).size`, "helper:check_or_create_options"
	if r := Run(pasted(text, nil), call, Options{}); r.Value != "4" || !slices.Contains(r.Assumes, key) {
		t.Errorf("%s, assuming %v", r.Summary, r.Assumes)
	}
	if r := Run(pasted(text, map[string]string{key: choiceNo}), call, Options{}); r.Outcome != report.Enters {
		t.Errorf("turned down: %s", r.Summary)
	}
	if r := Run(pasted(text, nil), call, Options{Helpers: []string{}}); r.Outcome != report.Enters {
		t.Errorf("not listed: %s", r.Summary)
	}
}

func TestConstructorThatIsNotFollowedIsAnAssumption(t *testing.T) {
	m := pasted(`import driver
cdef class Device:
    cdef int id
    def __cinit__(self):
        self.id = driver.open()
    def queue(self, options: dict):
        return self.id + 1
`, nil)
	if r := Run(m, "Device().queue([])", Options{}); r.Exception != "TypeError" || !slices.Equal(r.Assumes, []string{skipKey + "Device"}) {
		t.Errorf("%s, assuming %v", r.Summary, r.Assumes)
	}
	for _, call := range []string{"Device()", "Device().queue({})"} {
		if r := Run(m, call, Options{}); r.Outcome != report.Enters || r.Line != 5 || len(r.Assumes) > 0 {
			t.Errorf("%s: %s, assuming %v", call, r.Summary, r.Assumes)
		}
	}
}

func TestPastedMethod(t *testing.T) {
	m := pasted("    def resize(self, size: cython.int, options: Options | None = None):\n        opts = check_or_create_options(Options, options)\n", nil)
	call, ok := CallWith(m.Funcs[0].Param("options"), "{}")
	if r := Run(m, call, Options{}); !ok || call != "Example().resize(1, {})" || r.Exception != "TypeError" {
		t.Errorf("%s (%v): %s", call, ok, r.Summary)
	}
}
