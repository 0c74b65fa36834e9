package generate

// common is the start of every module: classes to pass, in plain Python.
const common = `import array
import collections
import dataclasses
import decimal
import enum
import fractions
import typing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Callable, ClassVar, Dict, Final, FrozenSet, List, Literal, Optional, Set, Tuple, Type, Union
from typing import Optional as Maybe
import typing as t

@dataclass
class Plain:
    size: object = 0
class Text(str): pass
class Blob(bytes): pass
class Count(int): pass
class Ratio(float): pass
class Items(list): pass
class Pair(tuple): pass
class Table(dict): pass
class Failure(ValueError): pass
class Level(enum.IntEnum):
    LOW = 1
    HUGE = 1000
class Colour(enum.Enum):
    RED = 1
class Mood(str, enum.Enum):
    CALM = "calm"
class HasIndex:
    def __index__(self): return 7
class HasInt:
    def __int__(self): return 300
class HasFloat:
    def __float__(self): return 2.5
class BadInt:
    def __int__(self): return "7"
class BadIndex:
    def __index__(self): return 7.0
class BadFloat:
    def __float__(self): return 2
class Falsy:
    def __bool__(self): return False
class Empty:
    def __len__(self): return 0
class Angry:
    def __bool__(self): raise ValueError("no truth")
    def __int__(self): raise KeyError
`

// cythonPrelude follows common in a .pyx.
const cythonPrelude = `cimport cython
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, intptr_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc cimport stdint

cdef class Options:
    cdef public int size
cdef class SubOptions(Options): pass
cdef class Other: pass
cdef class Registry(dict): pass
cdef class Handle:
    def __int__(self): return 5
cdef class Slot:
    def __index__(self): return 6
class PyOptions(Options): pass
Alias = Options
ctypedef Options options_t
ctypedef unsigned short port_t
ctypedef port_t socket_t
ctypedef double real_t
ctypedef bint flag_t
ctypedef Py_ssize_t index_t
ctypedef dict table_t
ctypedef const char* name_t
ctypedef (int, double) entry_t
cdef enum Shade:
    DARK, LIGHT
cdef enum Sign:
    MINUS = -1
    PLUS = 1
cpdef enum Mode:
    FAST = 1
    SAFE = 2
ctypedef enum state_t:
    IDLE, BUSY
cdef struct Point:
    int x
    double y
`

// fusedPrelude declares fused types.
const fusedPrelude = `ctypedef fused number:
    int
    double
ctypedef fused whole:
    short
    unsigned int
    long long
    char
ctypedef fused anything:
    float
    str
    Options
    object
ctypedef fused flagged:
    bint
    long
    double complex
ctypedef fused holder:
    list
    dict
    bytes
    Options
    SubOptions
ctypedef fused sized:
    uint8_t
    int64_t
ctypedef fused view:
    float[:]
    double[:, ::1]
    long[:]
`

// purePrelude follows common in a .py.
const purePrelude = `import cython

@cython.cclass
class Options:
    size = cython.declare(cython.int, visibility="public")
@cython.cclass
class SubOptions(Options): pass
@cython.cclass
class Other: pass
@cython.cclass
class Registry(dict): pass
@cython.cclass
class Handle:
    def __int__(self): return 5
@cython.cclass
class Slot:
    def __index__(self): return 6
class PyOptions(Options): pass
Alias = Options
port_t = cython.typedef(cython.ushort)
`

const numpyPrelude = `import numpy as np
cimport numpy as cnp
from cpython cimport array
cnp.import_array()
`

const cppPrelude = `from libcpp cimport bool as cbool
from libcpp.map cimport map
from libcpp.pair cimport pair
from libcpp.string cimport string
from libcpp.unordered_set cimport unordered_set
from libcpp.vector cimport vector
`

// importsPrelude reaches one library in every way, with libraryFiles beside it.
const importsPrelude = `cimport lib
cimport lib as l
import lib
from lib cimport Part, Gear as Cog, Speed, tag_t
from lib import Wheel, Hidden
`

var libraryFiles = map[string]string{
	"lib.pxd": `cdef class Part:
    cdef public int size
cdef class Gear(Part): pass
cdef class Wheel: pass
cdef class Axle: pass
ctypedef unsigned char tag_t
cpdef enum Speed:
    SLOW = 1
`,
	"lib.pyx": `cdef class Part: pass
cdef class Gear(Part): pass
cdef class Wheel: pass
cdef class Axle: pass
cdef class Hidden: pass
`,
	"m.pxd": "from lib cimport Axle\n",
}
