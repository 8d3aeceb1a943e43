from ratmaze.kernel cimport Floats, Ints, Shorts
from ratmaze.search.lookout cimport Lookout
from ratmaze.search.strips cimport Strips

cimport cython

@cython.final
cdef class OpenList:
    cdef Floats cost, fresh_cost, entry_cost, batch_cost
    cdef Ints parent, log, batch, fresh_address, fresh_parent, buckets, entry_address, entry_next
    cdef int logged, levels, fresh, spare, used, queued, target, target_row, target_col
    cdef long long now, work, look_at
    cdef double per_longer, per_shorter, scale, most, landmark_unit
    cdef Shorts landmark_costs
    cdef Strips strips
    cdef Lookout lookout

    cdef int restart(self, object rules, object sources, int target, double cheapest_cell, Lookout lookout) except -1
    cdef int guide(self, object landmark_costs, double unit) except -1
    cdef int reserve(self, int count) except -1 nogil
    cdef int next_batch(self) except -1 nogil
    cdef object word(self, bint from_sources)
    cdef int _queue_fresh(self) except -1 nogil
    cdef int _make_room(self, int entries) except -1
    cdef inline double _estimate(self, int address, double cost) noexcept nogil
    cdef inline int _file(self, int entry) noexcept nogil
    cdef int _advance(self) noexcept nogil
