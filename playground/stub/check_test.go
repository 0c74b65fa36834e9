package stub

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

func programCalls(module string) (calls []string) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/calls.txt")))) {
		if call, ok := strings.CutPrefix(strings.TrimSpace(line), module+": "); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

const callPrelude = "import collections\nfrom collections import OrderedDict, defaultdict\nimport numpy as np\n"

// agreeWithMypy asks mypy about every call, each in a statement of its own, and
// returns how many of our answers are not unknown.
func agreeWithMypy(t *testing.T, files []report.File, all []subject) (decided, asked int) {
	dir, _ := writeStubs(t, files, release.Newest, report.StubOptions{})
	for _, s := range all {
		script := callPrelude + "from " + stem(s.main) + " import *\n" + strings.Join(s.calls, "\n") + "\n"
		save(t, filepath.Join(dir, "call_"+stem(s.main)+".py"), script)
	}
	refusals := map[string]string{}
	for _, line := range mypy(t, dir, ".") {
		place, message, _ := strings.Cut(line, ": error: ")
		refusals[place] = message
	}
	for _, s := range all {
		m := moduleOf(files, s.main, release.Newest)
		for i, call := range s.calls {
			refusal := refusals[fmt.Sprintf("call_%s.py:%d", stem(s.main), strings.Count(callPrelude, "\n")+2+i)]
			answer := Check(m, call, report.StubOptions{})
			if asked++; answer.Tone == report.ToneUnknown {
				t.Log(s.main, call, answer.Text)
				continue
			}
			if decided++; (answer.Tone == report.ToneRefuses) != (refusal != "") {
				t.Errorf("%s: %s\n  ours: %s\n  mypy: %s", s.main, call, answer.Text, refusal)
			}
		}
	}
	t.Logf("%d of %d calls decided", decided, asked)
	return decided, asked
}

func TestAnswersAgreeWithMypyOnTheExamples(t *testing.T) {
	files, all := subjects()
	if decided, asked := agreeWithMypy(t, files, all); decided < asked*95/100 || asked < 100 {
		t.Errorf("only %d of %d calls are decided", decided, asked)
	}
}

const gridPrelude = `
import enum, os
from collections import OrderedDict, abc, deque
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import *
import numpy as np
import numpy.typing as npt
cdef struct Point:
    int x
cpdef enum Tide:
    EBB
cdef class Base:
    def __len__(self): return 0
cdef class Derived(Base): pass
class Level(enum.IntEnum):
    LOW = 1
class Text2(str): pass
class Settings(TypedDict):
    a: int
class Closable(Protocol):
    def close(self): ...
Alias = int | None
Bounded = TypeVar("Bounded", bound=Base)
def anything(): pass
def ints() -> list[int]: pass
def maybe() -> Optional[Base]: pass
`

func TestAnswersAgreeWithMypyOnAGrid(t *testing.T) {
	hints := strings.Split(`int;float;complex;bool;str;bytes;bytearray;object;Any;None;list;list[int];List[float];list[str | None];`+
		`tuple;tuple[int, str];tuple[int, ...];tuple[()];set[int];frozenset;dict;dict[str, int];dict[str, object];OrderedDict;deque[int];`+
		`Sequence[int];Sequence[str];abc.Iterable[float];Iterable;Iterator;Mapping[str, float];MutableMapping;abc.Set[int];Collection[str];Sized;Hashable;`+
		`Callable;Callable[[int], int];type;type[Base];SupportsIndex;SupportsFloat;SupportsInt;Literal["a", 1];Literal[True];Literal[Level.LOW];`+
		`Optional[Base];"Derived | dict[str, object]";Union[int, str];Annotated[int, "x"];Alias;Bounded;Tide;Level;Text2;Settings;Closable;`+
		`Path;os.PathLike;Decimal;Exception;LookupError;enum.Enum;np.ndarray;npt.NDArray[np.float64];np.float64;np.int64;np.integer;Point;"double[:]"`, ";")
	values := strings.Split(`None;True;1;-1;2**70;2**8;1.5;1j;"a";'b';b"a";bytearray(b"a");memoryview(b"a");object();[];[1];[1.5];["a", None];[1, "a"];`+
		`();(1,);(1, "a");{1};set();frozenset([1]);{};{"a": 1};{"x": 1};{"a": 1.5};{1: 1};dict(a=1);OrderedDict();OrderedDict(a=1);defaultdict(int);`+
		`collections.deque([1]);range(3);tuple([1]);lambda x: x;int;Base;Derived;Base();Derived();Tide.EBB;Tide(0);Level.LOW;Text2("a");KeyError();`+
		`np.int64(1);np.uint8(1);np.float64(1);np.float32(1);np.bool_(True);np.str_("a");np.zeros(2);np.zeros(2, dtype=np.int32);np.array([1]);`+
		`type("S", (str,), {})("a");anything();ints();maybe()`, ";")
	source, s := gridPrelude, subject{main: "grid.pyx"}
	for i, hint := range hints {
		source += fmt.Sprintf("def f%d(x: %s): pass\n", i, hint)
		for _, value := range values {
			s.calls = append(s.calls, fmt.Sprintf("f%d(%s)  # %s", i, value, hint))
		}
	}
	if decided, asked := agreeWithMypy(t, []report.File{{Name: s.main, Text: source}}, []subject{s}); decided < asked*85/100 {
		t.Errorf("only %d of %d calls are decided", decided, asked)
	}
}

func TestAllowsJudgesAValueByWhatItIs(t *testing.T) {
	m := resolve.Single("from other import Thing\ndef f(a: str, int b, c, d: Thing, e: Missing) -> dict: pass\n", release.Newest)
	f := m.Func("f")
	for _, c := range []struct {
		param, value string
		want         Answer
	}{
		{"a", `type("S", (str,), {})("a")`, Yes},
		{"b", `type("S", (str,), {})("a")`, No},
		{"a", `np.str_("a")`, Yes},
		{"a", "None", No},
		{"b", "2**70", Yes},
		{"b", `__import__("decimal").Decimal(1)`, No},
		{"c", "{}", Yes},
		{"d", "{}", Unknown},
		{"e", "{}", Unknown},
		{"a", "1 +", Unknown},
	} {
		if got := Allows(f.Param(c.param), c.value); got != c.want {
			t.Errorf("%s=%s: got %d, want %d", c.param, c.value, got, c.want)
		}
	}
	if AllowsReturn(f, "OrderedDict()") != Yes || AllowsReturn(f, "[]") != No {
		t.Error("the return hint is misread")
	}
}

func TestACallAddsNoAssumptionToTheSource(t *testing.T) {
	files := []report.File{{Name: "m.pyx", Text: "def f(x: int): pass\n"}}
	m := resolve.NewProject(files, true, nil).Module("m.pyx", resolve.Settings{Release: release.Newest})
	for _, call := range []string{"f(np.linspace(0, 1))", "f(np.zeros(2).T)", "f(Path())", "f(collections.ChainMap)"} {
		if answer := Check(m, call, report.StubOptions{}); answer.Tone != report.ToneUnknown || len(m.Assumptions()) > 0 {
			t.Errorf("%s: %s, with %d assumptions", call, answer.Text, len(m.Assumptions()))
		}
	}
}
