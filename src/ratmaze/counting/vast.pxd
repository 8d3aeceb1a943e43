cimport cython

from ratmaze.kernel cimport Floats, Longs, Shorts


cdef double BASE

cdef double lowered(double value, long long levels) noexcept nogil
cdef object exact(double value, long long level)


@cython.final
cdef class Lottery:
    cdef object random
    cdef int bits
    cdef Py_ssize_t batch, unused
    cdef Shorts noise
    cdef Floats values
    cdef Longs levels

    cdef int widen(self, Py_ssize_t count) except -1
    cdef Py_ssize_t draw(self, Py_ssize_t count, double value, long long level) except -2
    cdef Py_ssize_t _settle(self, Py_ssize_t count, object whole, long long part, int bits) except -2
    cdef inline int _bits(self) except -1
