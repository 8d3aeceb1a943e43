from ratmaze.kernel cimport Ints

cimport cython

@cython.final
cdef class Strips:
    cdef readonly int rows, stride, shift, lanes, width, span, size
    cdef Ints offsets

    cdef int address(self, int row, int col) noexcept
    cpdef int from_board(self, int board_address) noexcept
    cdef int to_board(self, int address) noexcept
    cdef int row(self, int address) noexcept nogil
    cdef int col(self, int address) noexcept nogil
