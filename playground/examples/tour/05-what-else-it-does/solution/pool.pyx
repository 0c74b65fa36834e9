from dataclasses import dataclass

import cython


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


cdef class Device:
    cdef bint closed


@cython.annotation_typing(False)
def reserve(Device device not None: Device, options: PoolOptions | None = None):
    cdef PoolOptions opts = check_or_create_options(PoolOptions, options)
    if device.closed:
        raise ValueError("the device is closed")
    return opts.max_size
