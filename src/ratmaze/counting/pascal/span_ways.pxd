cimport cython

from ratmaze.kernel cimport FixedBytes, Floats, Ints


@cython.final
cdef class Ways:
    cdef FixedBytes cells, exits
    cdef int entry
    cdef Py_ssize_t end, down, across, rows, cols, strip
    cdef double growth
    cdef Floats values
    cdef Ints levels

    cdef Py_ssize_t first(self, Py_ssize_t row) noexcept
    cdef Py_ssize_t address(self, Py_ssize_t row, Py_ssize_t col) noexcept
    cdef int advance(self, Py_ssize_t row) noexcept
