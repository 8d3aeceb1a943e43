cimport cython

from ratmaze.kernel cimport Bytes, Ints, Uint64s


@cython.final
cdef class Slab:
    cdef object account
    cdef Py_ssize_t key_size, gap, begin, depth, size, nodes, arc_count, children, capacity
    cdef bint measured
    cdef Uint64s keys, arcs, runs
    cdef Bytes key_bytes
    cdef Ints lengths, moves, joined, marks, origins, scratch

    cdef Py_ssize_t first_state(self, Py_ssize_t level) noexcept nogil
    cdef Py_ssize_t first_node(self, Py_ssize_t level) noexcept nogil
    cdef Py_ssize_t first_arc(self, Py_ssize_t level) noexcept nogil
    cdef Py_ssize_t width(self, Py_ssize_t level) noexcept nogil
    cdef Py_ssize_t end_node(self, Py_ssize_t state) noexcept nogil
    cdef int close_level(self) except -1 nogil
    cdef void add(
        self, unsigned long long first, unsigned long long second, Py_ssize_t source, Py_ssize_t label
    ) noexcept nogil
    cdef int reserve(self, Py_ssize_t more) except -1 nogil
    cdef int _grow(self, Py_ssize_t more) except -1


cdef Py_ssize_t ROOM, SHORTEST, LONGEST, NODE, LENGTHS
