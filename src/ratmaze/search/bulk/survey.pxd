from ratmaze.kernel cimport Bytes, FixedBytes, Ints

cimport cython

@cython.final
cdef class Survey:
    cdef FixedBytes ways_out, ways_in, links, beside_goal
    cdef Ints offsets, marks, to_goal, from_rat, pocket, places, earliest
    cdef Bytes unexplored
    cdef bint needs_pockets, two_way, diagonals
    cdef int other_moves

    cdef int free(self, Ints cells, int first, int last) noexcept
    cdef int bar(self, Ints cells, int first, int last) noexcept
    cdef bint step_on(self, int address) noexcept
    cdef int onward(self, int address) noexcept
    cdef int find(self, int rat, int moves_left, Ints cells, int first, int last) except -1
    cdef int forks(self, int size) noexcept
    cdef int _keep_within_reach(self, int rat, int moves_left, Ints cells, int first, int last) except -1
    cdef int _keep_on_loops(self, int rat) noexcept
    cdef inline int _look_around(self, int address, int depth) noexcept
