from ratmaze.kernel cimport Bytes, Floats, Ints

cimport cython

@cython.final
cdef class Frontier:
    cdef Floats cost
    cdef Ints parent
    cdef Bytes state
    cdef Ints log
    cdef int seen
    cdef double now, scale, bucket
    cdef int slot, in_ring, free, used, heap_size
    cdef Ints ring, entry_spot, entry_next, heap_spot
    cdef Floats entry_key, heap_key

    cdef int restart(self, double dearest_move) except -1
    cdef int offer(self, int spot, int parent, double cost, double key) except -1
    cdef int take(self) except -2
    cdef int _link(self, int slot, int spot, double key) except -1
    cdef int _pop(self) except -2
    cdef int _heap_push(self, int spot, double key) except -1
    cdef int _heap_pop(self) noexcept
