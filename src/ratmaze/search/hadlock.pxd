from ratmaze.kernel cimport Bytes, FixedBytes, Ints
from ratmaze.puzzle cimport Puzzle
from ratmaze.search.lookout cimport Lookout

cimport cython

@cython.final
cdef class Hadlock:
    cdef object cells
    cdef Bytes marks
    cdef Ints log, offsets
    cdef Py_ssize_t visited

    cdef int aim(self, Puzzle puzzle, Lookout lookout, Py_ssize_t most, bint unlocked) except -1
    cdef int _aim(self, Puzzle puzzle, FixedBytes exits, Lookout lookout, Py_ssize_t most) except -1 nogil
    cdef int flood(self, Puzzle puzzle, bint unlocked) except -1
    cdef int _flood(self, Puzzle puzzle, FixedBytes exits, FixedBytes entrances) except -1 nogil
    cdef int _join(self, int address, int ways) noexcept nogil
    cdef object word(self, Puzzle puzzle)
    cdef int _restart(self, Puzzle puzzle) except -1
