from ratmaze.counting.diagram.evaluator cimport Evaluator
from ratmaze.counting.diagram.layer cimport Layer
from ratmaze.kernel cimport Floats


cdef class Weights(Evaluator):
    cdef double growth
    cdef Floats floats

    cdef list one(self)
    cdef int gather(self, Layer layer, Py_ssize_t room) except -1 nogil
    cdef int add_level(self, Py_ssize_t level) except -1 nogil
