from ratmaze.kernel cimport FixedBytes, Floats, Ints
from ratmaze.prices cimport Prices
from ratmaze.puzzle cimport Puzzle
from ratmaze.search.heap cimport Heap

cimport cython

@cython.final
cdef class Constrained:
    cdef Puzzle puzzle
    cdef Prices prices
    cdef Heap heap
    cdef FixedBytes table
    cdef Floats cheapest, costs, to_go
    cdef Ints to_goal, its_length, shortest, seen_in, places, labels
    cdef int moves, faces, limit, searches, label_count, top, left, bottom, right
    cdef double per_longer, per_shorter
    cdef bint forwards, limited, guided

    cdef int guide(self) except -1
    cdef double guess(self, int address, int move, int row, int col) noexcept
    cdef bint may_enter(self, int address, int length, int barred) noexcept
    cdef object onward(self, int address, int facing, int length, int banned)
    cdef int _restart(self) noexcept
    cdef inline Py_ssize_t _state(self, Py_ssize_t address, int facing) noexcept
    cdef int _spread(self, int banned, int barred) except -2
    cdef inline bint _settle(self, Py_ssize_t state, double cost, int length) noexcept
    cdef inline bint _is_beaten(self, int address, int move, double cost, int length) noexcept
    cdef inline int _add(self, int address, int move, int length, int parent, double cost, double key) except -1
    cdef int _make_room(self) except -1
    cdef str _word(self, Py_ssize_t last)
