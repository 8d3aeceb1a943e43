cimport cython

from ratmaze.kernel cimport Bytes, FixedBytes, Ints


@cython.final
cdef class Graph:
    cdef readonly object puzzle, budget, components
    cdef readonly Py_ssize_t size, edge_count, cells
    cdef readonly Ints addresses, edges
    cdef readonly Bytes links
    cdef Ints offsets
    cdef FixedBytes exits
    cdef int mask

    cdef Py_ssize_t onward(self, Py_ssize_t address, Py_ssize_t direction) noexcept
    cdef Py_ssize_t own_vertex(self, Py_ssize_t edge, Py_ssize_t end, Py_ssize_t first_vertex) noexcept
    cdef inline int _ways(self, Py_ssize_t address, Py_ssize_t direction) noexcept
    cdef Py_ssize_t _fill_dead_ends(self, Py_ssize_t start, Py_ssize_t goal) except -1
    cdef int _explore(self, Py_ssize_t start, Py_ssize_t goal, Py_ssize_t junctions) except -1
    cdef int _keep_components(self, Ints found, Py_ssize_t size, Py_ssize_t goal) except -1


cdef Py_ssize_t TAIL, HEAD, LEAVES, ARRIVES, LENGTH, WAYS, EDGE
