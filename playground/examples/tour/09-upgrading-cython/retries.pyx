def set_retries(count: int):
    return count
