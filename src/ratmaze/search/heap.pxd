from ratmaze.kernel cimport Floats, Ints

cimport cython

@cython.final
cdef class Heap:
    cdef Floats keys
    cdef Ints items
    cdef Py_ssize_t size

    cdef int push(self, double key, int item) except -1
    cdef int pop(self) noexcept
    cdef inline int _rise(self, Py_ssize_t place, double key, int item) noexcept
