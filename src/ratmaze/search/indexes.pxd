from ratmaze.board cimport Board
from ratmaze.search.strips cimport Strips

cimport cython

@cython.final
cdef class Indexes:
    cdef Strips strips
    cdef object costs, is_spacious, clutter, has_open_square
    cdef dict exits, entrances, jumps
    cdef list workspaces

cdef Indexes indexes_of(Board board)
cpdef Strips strips_of(Board board)
cdef bint is_spacious(Board board) except -1
cdef double clutter(Board board) except? -1
cdef bint has_open_square(Board board) except -1
