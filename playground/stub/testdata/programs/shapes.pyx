cdef class Shape:
    """Something with an area."""

    def __cinit__(self, str label not None, double scale=1.0):
        self.label = label
        self.scale = scale

    def __dealloc__(self):
        pass

    cpdef double area(self, int precision=2):
        return 0.0
