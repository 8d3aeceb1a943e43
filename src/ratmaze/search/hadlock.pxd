from ratmaze.kernel cimport Bytes, Ints
from ratmaze.puzzle cimport Puzzle
from ratmaze.search.lookout cimport Lookout

cimport cython

@cython.final
cdef class Hadlock:
    cdef object cells
    cdef Bytes marks
    cdef Ints log
    cdef Py_ssize_t visited

    cdef object search(self, Puzzle puzzle, Lookout lookout)
    cdef int _visit(self, Puzzle puzzle, Lookout lookout, bint aimed) except -1
