from ratmaze.kernel cimport Ints

cimport cython

@cython.final
cdef class Strips:
    cdef int rows, stride, shift, lanes, width, span, size
    cdef Ints offsets

    cdef int place(self, int row, int col) noexcept
    cpdef int place_of(self, int spot) noexcept
    cdef int row(self, int place) noexcept
    cdef int col(self, int place) noexcept
