from dataclasses import dataclass


@dataclass
cdef class PoolOptions:
    max_size: int = 0


cpdef check_or_create_options(type cls, options):
    if options is None:
        return cls()
    if isinstance(options, cls):
        return options
    if isinstance(options, dict):
        return cls(**options)
    raise TypeError("expected options or a dict")


def reserve(options: PoolOptions | None = None):
    cdef PoolOptions opts = check_or_create_options(PoolOptions, options)
    return opts.max_size
