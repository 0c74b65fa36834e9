import cython


def set_volume(unsigned char level):
    return level


@cython.annotation_typing(False)
def set_title(title: str):
    if title is None:
        return "untitled"
    return title
