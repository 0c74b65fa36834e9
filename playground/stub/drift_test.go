package stub

import (
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
	"pyxlens/playground/syntax"
)

const driftSource = `from dataclasses import dataclass
from typing import Optional
ctypedef int handle_t
LIMIT = 3
cpdef enum Tide:
    EBB = 1

@dataclass
cdef class Options:
    size: int = 1
    name: str = "a"

cdef class Pool:
    """A pool
    of things."""
    cdef readonly int device
    def __cinit__(self, handle_t handle, options: Optional[Options] = None): pass
    @staticmethod
    def make(items: list[int], *, flag: bool = True) -> Pool: pass
    def __len__(self): return 0
    def fill(self, double[:] data, mode='r', size=0x10): pass
    def take(self, list items): pass
    def __repr__(self): return ''

def _hidden(a): pass
`

// The same meaning as driftSource's stub, in another hand.
const driftStub = `import dataclasses, enum
import typing as t
from typing import List, Union
Handle: t.TypeAlias = int
LIMIT: int
class Tide(enum.IntEnum):
    EBB = ...
class Pool(object):
    '''
    A pool of things.
    '''
    device: t.Final[int]
    def __init__(self, handle: Handle,
                 options: "Union[None, Options]" = ...): ...
    def __len__(self, /) -> int: ...
    @staticmethod
    def make(items: List[int], *, flag: bool = True) -> 'Pool': ...
    def fill(self, data: memoryview, mode: str = "r", size=16) -> None: ...
    def take(self, items: list[str]): ...
@dataclasses.dataclass
class Options:
    size: int = 1
    name: str = dataclasses.field(default='a')
def _hidden(b): ...
def _gone(): ...
`

func drift(stub string, opts report.StubOptions) (texts []string) {
	for _, d := range Drift(resolve.Single(driftSource, release.Newest), syntax.Parse("m.pyi", stub, syntax.Options{}), opts) {
		texts = append(texts, d.Text+" @"+d.Stub.Text())
	}
	return texts
}

func TestSpellingIsNoDrift(t *testing.T) {
	if found := drift(driftStub, report.StubOptions{}); found != nil {
		t.Errorf("%q", found)
	}
}

func TestEachRealChangeIsOneDifference(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"Union[None, Options]", "Options | dict | None", "`options` of `Pool.__init__` is `\"Options | dict | None\"` in the stub, but `Optional[Options]` in the source."},
		{"handle: Handle", "handle: str", "is `str` in the stub, but `int` in the source. @str"},
		{"handle: Handle", "device: Handle", "takes `(self, device, options)` in the stub, but `(self, handle, options)`"},
		{"List[int], *,", "List[int],", "takes `(items, flag)` in the stub, but `(items, *, flag)`"},
		{"List[int]", "List[str]", "`items` of `Pool.make` is `List[str]`"},
		{"items: List[int]", "items", "has no hint in the stub"},
		{"= True", "= False", "defaults to `False` in the stub, but to `True`"},
		{": bool = True", ": bool", "has no default in the stub"},
		{"-> 'Pool'", "-> None", "The result of `Pool.make` is `None`"},
		{"    @staticmethod\n", "", "is a function in the stub, but a static method"},
		{"def fill", "async def fill", "is async in the stub, but not async"},
		{"of things", "of stuff", "`Pool` has another docstring"},
		{"size=16) -> None: ...", "size=16): 'Doc.'", "has a docstring in the stub, but none"},
		{"t.Final[int]", "int", "is an attribute in the stub, but a read-only attribute"},
		{"t.Final[int]", "t.Final[str]", "`Pool.device` is `t.Final[str]`"},
		{"    def __len__(self, /) -> int: ...\n", "", "`Pool.__len__` is in the source, but not in the stub. @Pool"},
		{"def _gone", "def gone", "`gone` is in the stub, but not in the source. @gone"},
		{"    def __len__", "    def drain(self): ...\n    def __len__", "`Pool.drain` is in the stub"},
		{"Pool(object)", "Pool(dict)", "has the bases `dict` in the stub, but no base"},
		{"def fill(", "def fill((", "The stub does not parse"},
		{"EBB = ...", "EBB = 2", "`Tide.EBB` is `2`"},
		{"LIMIT: int", "LIMIT: str", "`LIMIT` is `str`"},
		{"size: int = 1", "size: int = 2", "`Options.size` defaults to `2`"},
		{"size: int = 1", "size: float = 1", "`Options.size` is `float`"},
		{"    size: int = 1\n", "    size: int = 1\n    extra: int = 1\n", "`Options.extra` is in the stub"},
		{"dataclass\n", "dataclass(frozen=True)\n", "frozen=True"},
		{"@dataclasses.dataclass\n", "", "has no constructor in the stub"},
	} {
		found := drift(strings.Replace(driftStub, c.old, c.new, 1), report.StubOptions{})
		if len(found) != 1 || !strings.Contains(found[0], c.want) {
			t.Errorf("%q for %q: %q", c.new, c.old, found)
		}
	}
}

func TestTheSwitchesDecideWhatDrifts(t *testing.T) {
	if found := drift(driftStub, report.StubOptions{Private: true}); len(found) != 2 {
		t.Errorf("with private names: %q", found)
	}
	if found := drift(strings.Replace(driftStub, "things", "stuff", 1), report.StubOptions{NoDocstrings: true}); found != nil {
		t.Errorf("without docstrings: %q", found)
	}
}
