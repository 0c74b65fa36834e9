from dataclasses import dataclass


@dataclass
cdef class PoolOptions:
    max_size: int = 0
    shared: bool = False


cpdef check_or_create_options(type cls, options):
    """Accept an instance of cls, a dict of its fields, or None."""
    if options is None:
        return cls()
    if isinstance(options, cls):
        return options
    if isinstance(options, dict):
        return cls(**options)
    raise TypeError("options must be an options object or a dict")


cdef class Pool:
    cdef readonly int device
    cdef readonly size_t max_size

    def __init__(self, int device, options: PoolOptions | None = None):
        cdef PoolOptions opts = check_or_create_options(PoolOptions, options)
        self.device = device
        self.max_size = opts.max_size
