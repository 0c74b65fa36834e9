# distutils: language = c++
cimport numpy as cnp
from libcpp cimport bool as cpp_bool
from libcpp.map cimport map
from libcpp.pair cimport pair
from libcpp.string cimport string
from libcpp.vector cimport vector

import numpy as np

cnp.import_array()

DTYPE = np.float64

cpdef enum class Order:
    rows
    columns

cdef class Samples:
    cdef public vector[double] values

cpdef vector[string] split(string text, vector[int] cuts, cpp_bool strip=False):
    return [text]

cpdef map[string, int] count(map[string, int] seed, pair[int, double] extra):
    return seed

def mean(cnp.ndarray[cnp.float64_t, ndim=2] grid, cnp.ndarray weights=None, cnp.intp_t axis=0, dtype=np.float32):
    pass

def total(const double[:] values not None, double floor=np.inf, Order order=Order.rows) -> np.ndarray:
    return np.zeros(1)
