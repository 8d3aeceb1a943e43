cimport cython

from ratmaze.counting.diagram.layer cimport Layer
from ratmaze.counting.diagram.slab cimport Slab
from ratmaze.counting.diagram.spec cimport Spec
from ratmaze.kernel cimport Ints


@cython.final
cdef class Builder:
    cdef Spec spec
    cdef Slab slab
    cdef Ints table
    cdef int bits
    cdef Py_ssize_t work

    cdef int load(self, Layer layer, Py_ssize_t shard) except -1 nogil
    cdef int step(self) except -1 nogil
    cdef int _rehash(self, Py_ssize_t first, Py_ssize_t size) except -1 nogil
    cdef void _measure(self, Py_ssize_t step) noexcept nogil
    cdef void _prune(self) noexcept nogil
    cdef void _number_nodes(self, Py_ssize_t first, Py_ssize_t first_arc) noexcept nogil
    cdef void _join_nodes(self, Py_ssize_t first_arc) noexcept nogil
