from ratmaze.kernel cimport FixedBytes

cimport cython

@cython.final
@cython.no_gc
cdef class Board:
    cdef readonly int rows, cols, stride
    cdef readonly object cells, costs
    cdef readonly tuple cost_range
    cdef readonly dict kept
    cdef FixedBytes open
