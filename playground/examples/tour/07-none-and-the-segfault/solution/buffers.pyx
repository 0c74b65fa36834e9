cdef class Buffer:
    cdef size_t length

    def __init__(self, size_t length):
        self.length = length

    cdef size_t size(self):
        return self.length


def size_of(Buffer buffer not None):
    return buffer.size()
