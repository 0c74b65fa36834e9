cpdef enum Side:
    LEFT
    RIGHT

cdef class Shape:
    cdef public double scale
    cdef readonly str label
    cdef int secret
    cpdef double area(self, int precision=*)

cpdef inline int double_of(int x):
    return 2 * x
