import cython


@cython.annotation_typing(False)
def set_retries(count: int):
    if not isinstance(count, int):
        raise TypeError("count must be an int")
    return count
