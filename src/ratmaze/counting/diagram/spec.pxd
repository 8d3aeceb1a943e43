from ratmaze.counting.diagram.slab cimport Slab
from ratmaze.kernel cimport FixedBytes, Floats


cdef class Spec:
    cdef readonly object budget, origin
    cdef readonly Py_ssize_t steps, key_size, gap, limit
    cdef readonly bint divisible

    cdef Py_ssize_t expand(self, Py_ssize_t step, Slab slab, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    cdef Py_ssize_t moves(self, Py_ssize_t step, Py_ssize_t label) noexcept nogil
    cdef Py_ssize_t needed(self, Slab slab, Py_ssize_t state) noexcept nogil
    cdef int credit(self, Slab slab, Py_ssize_t level, Floats flows, Floats ledger, Py_ssize_t offset) noexcept nogil
    cdef str spell(self, FixedBytes labels, Py_ssize_t first)


cdef Py_ssize_t ENTRIES
