cdef class Stream:
    cdef int handle
