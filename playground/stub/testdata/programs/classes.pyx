cimport cython
from cpython.datetime cimport datetime
from shapes cimport Shape, Side

import enum
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

__all__ = ["Options", "Frozen", "Square", "Dial", "Table", "Seal", "Box", "Level", "Pair", "Job", "Base", "Failure"]
__all__ += ["Plain", "Closable", "_exported", "place"]

T = TypeVar("T")


@dataclass
cdef class Options:
    """What a caller may choose."""

    size: int
    name: str | None = None
    ratio: cython.double = 0.5
    tags: list = field(default_factory=list)


@cython.dataclasses.dataclass(frozen=True)
cdef class Frozen:
    x: cython.int = 1
    y: list = cython.dataclasses.field(default_factory=list, repr=False)


cdef class Square(Shape):
    cpdef double area(self, int precision=2):
        return 1.0


cdef class _Handle:
    def close(self):
        pass


@cython.internal
cdef class Cursor:
    def __next__(self):
        raise StopIteration


cdef class _Unmentioned:
    pass


cdef class Dial:
    cdef:
        public bint enabled
        readonly object owner
        dict __dict__
    internal: int
    STEPS = 10

    def __cinit__(self, *args, **kwargs):
        pass

    def __init__(self, options: Options | None = None):
        """Set it up."""

    @property
    def level(self) -> int:
        """How far it is turned."""
        return 1

    @level.setter
    def level(self, amount: int):
        pass

    @level.deleter
    def level(self):
        pass

    property angle:
        """In radians."""

        def __get__(self):
            return 0.0

        def __set__(self, double radians):
            pass

    @staticmethod
    def parse(text: str) -> "Dial":
        return Dial()

    @classmethod
    def default(cls):
        return cls()

    cpdef _Handle handle(self):
        return _Handle()

    cdef int fast(self):
        return 1

    def _tune(self):
        pass


cdef class Table:
    def __len__(self):
        return 0

    def __getitem__(self, Py_ssize_t index):
        return index

    def __iter__(self) -> Cursor:
        return Cursor()

    def __richcmp__(self, other, int op):
        return False

    def __nonzero__(self):
        return True

    def __getbuffer__(self, Py_buffer* view, int flags):
        pass

    def __releasebuffer__(self, Py_buffer* view):
        pass

    def list(self, limit: int = 1) -> list[int]:
        return []

    def since(self, datetime start not None):
        pass


@cython.final
cdef class Seal:
    cdef int pressure

    def __eq__(self, Seal other):
        return True


cdef class Failure(Exception):
    cdef readonly int code


class Box(Generic[T]):
    count: ClassVar[int] = 0

    class Lid:
        pass

    def __init__(self, item: T, label="box"):
        self.item = item
        self.label = label
        self.opened: bool = False

    def lid(self) -> Lid:
        return self.Lid()


class Level(enum.Enum):
    LOW = 1
    HIGH = enum.auto()


class Pair(NamedTuple):
    left: int
    right: str = ""


class Closable(Protocol):
    def close(self) -> None: ...


@dataclass
class Job:
    name: str
    retries: int = 3


class Base(ABC):
    @abstractmethod
    def run(self, job: Job) -> int:
        pass


class Plain(Base):
    __slots__ = ()

    def run(self, job: Job, attempt: int) -> int:
        return 1


def _exported():
    pass


def place(Shape shape not None, Side side, level: Level = Level.LOW, closer: Closable | None = None):
    pass


class _Later(Base):
    pass


class _Flags(enum.IntFlag):
    def describe(self) -> str:
        return ""


@dataclass(kw_only=True)
class _Batch:
    jobs: list[Job] = field(default_factory=lambda: [])
    done: list[Job] = field(default_factory=lambda: [], kw_only=False)
    count: int = field(default=len("a"), init=False)


class _Old:
    Key = int

    def make(key: Key):
        pass

    make = staticmethod(make)


class _Sum:
    __slots__ = ("total",)

    def __add__(self, other: "_Sum"):
        return self

    def __iadd__(self, other):
        return self
