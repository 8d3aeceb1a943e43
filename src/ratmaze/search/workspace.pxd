from ratmaze.board cimport Board
from ratmaze.search.lookout cimport Lookout

cimport cython

@cython.final
cdef class Workspace:
    cdef Lookout lookout
    cdef object hadlock, open_list, stepper
    cdef list spares, sheets

    cdef object open_list_for(self, Board board)
    cdef int give_back(self) except -1

cdef Workspace borrow(Board board)
