from ratmaze.kernel cimport Bytes, FixedBytes, Ints
from ratmaze.puzzle cimport Puzzle

cimport cython

@cython.final
cdef class Lookout:
    cdef FixedBytes cells
    cdef Bytes flooded
    cdef Ints queue
    cdef int stride, head, tail, start, squeezes
    cdef tuple goals

    cdef int begin(self, Puzzle puzzle, bint from_start) except -1
    cdef int look(self, long long work) except -1 nogil
    cdef bint _spread(self, long long cells) except -1 nogil
    cdef bint _holds_both_ends(self) except -1
    cdef inline int _flood(self, int address) noexcept nogil
