from ratmaze.counting.diagram.builder cimport Builder
from ratmaze.counting.diagram.layer cimport Layer
from ratmaze.counting.diagram.slab cimport Slab
from ratmaze.counting.diagram.spec cimport Spec
from ratmaze.kernel cimport Uint64s


cdef class Evaluator:
    cdef readonly object account
    cdef Spec spec
    cdef Slab slab
    cdef Builder builder
    cdef Py_ssize_t words, last
    cdef bint keeps_all
    cdef Uint64s numbers

    cdef list one(self)
    cdef int evaluate(self, Layer layer) except -1 nogil
    cdef int add_level(self, Py_ssize_t level) except -1 nogil
    cdef int gather(self, Layer layer, Py_ssize_t room) except -1 nogil
