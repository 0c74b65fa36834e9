cdef class Stream:
    pass
