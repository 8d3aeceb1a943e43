cimport cython

from ratmaze.counting.diagram.slab cimport Slab
from ratmaze.kernel cimport Ints, Longs, Uint64s


@cython.final
cdef class Layer:
    cdef readonly object account
    cdef public Py_ssize_t end
    cdef readonly Py_ssize_t step, size, nodes, words, shards
    cdef readonly dict pieces
    cdef readonly Uint64s numbers
    cdef readonly Longs bounds
    cdef Py_ssize_t key_size, gap
    cdef Uint64s keys
    cdef Ints lengths, order

    cdef int clear(self, Py_ssize_t step, Py_ssize_t words) except -1
    cdef int reserve(self, Py_ssize_t size, Py_ssize_t nodes) except -1
    cdef int append(self, Py_ssize_t shard, Slab slab, Uint64s numbers, Py_ssize_t first, Py_ssize_t words) except -1
    cdef int keep_whole(self, Py_ssize_t end) except -1
    cdef int deal(self, Py_ssize_t end, list mask, int bits) except -1
    cdef Py_ssize_t shortest(self) noexcept


cdef void widen(Uint64s numbers, Py_ssize_t first, Py_ssize_t count, Py_ssize_t words, Py_ssize_t wider) noexcept nogil
