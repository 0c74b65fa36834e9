"""Functions of every kind.

The second paragraph keeps its indent:
    like this.
"""
from __future__ import annotations

cimport cython
from cython cimport floating
from libc.stdint cimport int64_t, uint8_t

import functools
import os.path
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Final, Literal, Optional, TypeAlias, TypeVar, Union, overload

if TYPE_CHECKING:
    from pathlib import Path

try:
    from decimal import Decimal
except ImportError:
    Decimal = None

T = TypeVar("T")
Number = int | float
Mode: TypeAlias = "Literal['r', 'w']"
LIMIT: Final = 3
RATIO: float = 0.5
NAMES = ["a", "b"]
HOME = os.path.expanduser("~")
LOW, HIGH = 1, 2
_SENTINEL = object()
cache = None
cdef int hidden = 3
cdef object also_hidden
also_hidden = 4

ctypedef unsigned long handle_t

ctypedef fused number:
    int
    long
    double

ctypedef fused text:
    str
    bytes

cdef struct Point:
    int x
    double y

cdef enum Colour:
    RED, GREEN

cpdef enum Tide:
    """Which way the water goes."""
    EBB = 1
    FLOOD

cpdef enum:
    ANONYMOUS = 4

cdef extern from "math.h":
    cpdef double cos(double x)


def kinds(a, b, /, c, *, d, e=1):
    """Has a "quote", and ends in one: "x\""""


def stars(*args: int, **kwargs: "Path"):
    r"""Matches \d+."""


def numbers(handle_t handle, uint8_t byte, float ratio=1, double complex z=1j, bint flag=0, int64_t big=10L):
    pass


def strings(char* name="anon", unicode title=u'x', Py_UCS4 letter=u"a", bytes raw=None, str or_none or None="x"):
    pass


def enums(Colour colour=GREEN, Tide tide=FLOOD, int count=ANONYMOUS, other=hidden, secret=_SENTINEL, limit=LIMIT):
    pass


def hinted(a: cython.int, b: "cython.double", c: cython.double[:], d: list[cython.int], e: uint8_t, f: int = None):
    pass


def written(a: Optional["Path"], b: Union[int, str], c: Number, d: Mode = "r", e: Callable[[int], str] | None = None):
    pass


def containers(a: Sequence[int] = (), b: Mapping[str, float] | None = None, c: tuple[int, str] = (1, "a"), d: Iterable[str] = ""):
    pass


def first(items: list[T], amount: Decimal | None = None, anything: Any = 0) -> T:
    return items[0]


def commented(a, b=""):
    # type: (int, str) -> bool
    return True


cpdef number twice(number value):
    return value * 2


cpdef Py_ssize_t length(text value):
    return len(value)


cpdef void fill(floating[:, ::1] grid, const unsigned char[:] mask=None):
    pass


cpdef (int, double) pair(Point point):
    return point.x, point.y


cpdef untyped(object x, list items=None):
    pass


cdef int helper(int x):
    return x


def _private():
    pass


async def fetch(url: str) -> bytes:
    return b""


async def stream(count: int):
    yield count


@contextmanager
def opened(name: str):
    yield name


@functools.lru_cache(maxsize=8)
def cached(key: str) -> int:
    return 1


@cython.boundscheck(False)
@cython.locals(step=cython.int)
def walk(step):
    pass


@overload
def echo(value: int) -> int: ...
@overload
def echo(value: str) -> str: ...
def echo(value):
    """Give the value back."""
    return value


if sys.platform == "win32":
    def native(handle):
        pass
else:
    def native(descriptor, flags):
        pass

double_it = walk

if __name__ == "__main__":
    result = 1
