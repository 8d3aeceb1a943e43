from ratmaze.counting.diagram.evaluator cimport Evaluator
from ratmaze.counting.diagram.slab cimport Slab
from ratmaze.counting.diagram.spec cimport Spec
from ratmaze.kernel cimport Bytes, Ints, Longs


cdef class Rats:
    cdef Spec spec
    cdef object account, lock
    cdef Bytes labels
    cdef Ints heads, ways_in

    cdef int enter(self, Py_ssize_t shard, Py_ssize_t moves) except -1
    cdef Py_ssize_t choose(self, Evaluator evaluator, Py_ssize_t node, Py_ssize_t way) except -2
    cdef int _cross(self, Evaluator evaluator, Longs rats, Longs nodes) except -1
    cdef int _list_ways_in(self, Slab slab, Py_ssize_t level, Longs nodes) except -1


cdef Py_ssize_t SOURCE, ARC, NEXT, WAY
