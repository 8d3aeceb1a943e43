from ratmaze.kernel cimport Bytes, FixedBytes, Ints
from ratmaze.search.bulk.survey cimport Survey

cimport cython

@cython.final
cdef class Situations:
    cdef Survey survey
    cdef FixedBytes first_move
    cdef Bytes spelling, text
    cdef Ints widths, numbers, table
    cdef int most_numbers, most_text, most_tails, most_tail_text, numbers_used, text_used, surveyed

    cdef int forget(self) except -1
    cdef bint is_full(self) noexcept
    cdef int of(self, int rat, int moves_left, int size) except -1
    cdef inline bint _matches(self, int situation, int rat, int moves_left, int size) noexcept
    cdef int branch_out(self, int situation) except -1
    cdef int _follow(self, int situation, int move, int first, int last) except -1
    cdef int leave(self, int situation) except -1
    cdef int _spell(self, int situation, int count, int size) except -1
    cdef int _take(self, int count) except -1
    cdef int _reserve_text(self, int size) except -1
