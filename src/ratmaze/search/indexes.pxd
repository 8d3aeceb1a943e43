from ratmaze.board cimport Board
from ratmaze.search.strips cimport Strips

cimport cython

@cython.final
cdef class Indexes:
    cdef Strips strips
    cdef object costs, is_spacious, wall_corners, has_open_square
    cdef dict exits, entrances, blind, jumps
    cdef list workspaces

cdef Indexes indexes_of(Board board)
cpdef Strips strips_of(Board board)
cdef bint is_spacious(Board board) except -1
cdef object wall_corners(Board board)
cdef bint has_open_square(Board board) except -1
