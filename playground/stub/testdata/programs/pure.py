import cython

counter = cython.declare(cython.int, 0)
Index = cython.typedef(cython.long)


@cython.cclass
class Meter:
    total = cython.declare(cython.double, visibility="readonly")
    name = cython.declare(str, visibility="public")
    hidden: cython.int

    def __init__(self, start: cython.double = 0.0):
        self.total = start

    @cython.ccall
    def add(self, amount: cython.double) -> cython.double:
        return self.total + amount

    @cython.cfunc
    def reset(self) -> cython.void:
        self.total = 0


@cython.ccall
@cython.returns(cython.int)
@cython.locals(x=cython.int)
def square(x):
    return x * x


def flag(on: cython.bint = True, values: cython.double[:, ::1] = None) -> cython.bint:
    return on
