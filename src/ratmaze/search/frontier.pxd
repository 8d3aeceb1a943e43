from ratmaze.kernel cimport Floats, Ints
from ratmaze.puzzle cimport Puzzle
from ratmaze.search.lookout cimport Lookout
from ratmaze.search.strips cimport Strips

cimport cython

@cython.final
cdef class Frontier:
    cdef Floats cost, fresh_cost, entry_cost, batch_cost
    cdef Ints parent, log, batch, fresh_place, fresh_parent, buckets, entry_place, entry_next
    cdef int logged, fresh, spare, used, queued, goal, goal_row, goal_col
    cdef long long now, work, look_at
    cdef double per_longer, per_shorter, scale
    cdef Strips strips
    cdef Lookout lookout

    cdef int restart(self, Puzzle puzzle, object sources, double cheapest_cell, Lookout lookout) except -1
    cdef int make_room(self, int count) except -1
    cdef int next_batch(self) except -1
    cdef object word(self)
    cdef int _queue_fresh(self) except -1
    cdef inline double _estimate(self, int place, double cost) noexcept
    cdef inline int _file(self, int entry) noexcept
    cdef int _advance(self) noexcept
