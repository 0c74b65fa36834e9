cdef class Device:
    pass


def open_stream(device: Device):
    return "opened"


def close_stream(device: Device):
    return "closed"
