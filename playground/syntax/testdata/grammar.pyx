# cython: language_level=3
"""One use of each form, for the property tests and the fuzzer."""
cimport cython, numpy as np
from . cimport sibling
from libcpp.map cimport (map as table,)
include "more.pxi"
DEF WIDTH = 0x1F + 2UL + 1.5e-3j

cdef extern from "a.h" namespace "n" nogil:
    ctypedef unsigned long long big "big_t"
    ctypedef int (*callback)(const char *restrict *, ...) except -1
    ctypedef class a.Thing [object ThingObject, check_size ignore]:
        cdef int size
    cdef cppclass Box[T, U=*](Base[T]):
        Box() except +
        T& operator[](size_t)
        bint operator bool() const
        @staticmethod
        V convert[V](T&&) except +MemoryError
    enum: ONE, TWO

cpdef enum Colour:
    red = 1, green

ctypedef fused number:
    cython.int
    double[:, ::1]

cdef packed struct Point:
    float x, y[3]

IF WIDTH > 1:
    cdef (int, double) pair
ELIF WIDTH:
    pass

@cython.dataclasses.dataclass(frozen=True)
cdef class Größe(Base):
    limit: "int | None" = None
    cdef public:
        table[int, Point*].iterator at

    property old:
        def __get__(self): return <Base?>self.at

    cpdef inline int run(self, np.ndarray[double, ndim=2] a, b=1) except? -1:
        cdef Py_ssize_t i = sizeof(Point*)
        for i from 0 <= i < 9 by 2:
            with nogil, (a) as b: i //= -~i ** 2
        else:
            del a[i:, ::2], b.c
        return new Box[int](&i)

async def go(a, /, Base b not None: Base = None, *c, d: list[int] = [], **e) -> None:
    global pair
    try:
        async for x, *y in (await a):
            yield {k: v for k, v in x if (n := k)}, {*y}, lambda z=1: z \
                if z is not None else ...
    except (A, B) as error:
        raise C(f"{error!r:>{WIDTH}} 😀 {{" r'\d') from None
    except D, a[0]:
        print [ru"x" for x in a], ...
    finally:
        assert a not in b, b'\x00'; pass
    match a:
        case [1, *rest] | {"k": Point(x=0)} as found if rest:
            while True: continue
