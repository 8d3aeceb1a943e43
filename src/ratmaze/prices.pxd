from ratmaze.kernel cimport FixedFloats

cimport cython

@cython.final
@cython.no_gc
cdef class Prices:
    cdef FixedFloats costs
    cdef double diagonal_cost, eighth_cost
    cdef int stride, facing
    cdef bint weighted, by_length

    cdef double of_move(self, int move, int entered) noexcept
    cdef double of_word(self, int start, bytes letters, Py_ssize_t first, Py_ssize_t last) noexcept
