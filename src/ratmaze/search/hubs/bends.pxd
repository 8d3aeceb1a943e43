from ratmaze.kernel cimport Bytes, Ints, Longs

cimport cython

@cython.final
cdef class Bends:
    cdef readonly int count, stride
    cdef bint eight
    cdef Bytes runs
    cdef Ints numbers, offsets, legs
    cdef Longs weights
    cdef unsigned long long inverse
    cdef double diagonal_cost

    cdef int in_sight(self, int address, Ints found, Longs costs) noexcept nogil
    cdef long long leg_cost(self, int start, int goal) noexcept nogil
    cdef bint is_clear(self, int start, int goal) noexcept nogil
    cdef double as_float(self, long long cost) noexcept nogil
    cdef int moves_in(self, long long cost) noexcept nogil
    cdef int spell(self, int down, int right, Bytes letters, int place) noexcept
    cdef inline long long _diagonals_in(self, long long cost) noexcept nogil
    cdef inline int _run(self, Py_ssize_t address, int direction) noexcept nogil
