from ratmaze.kernel cimport Bytes, FixedBytes, Ints, Longs

cimport cython

@cython.final
cdef class Bends:
    cdef readonly int count, room
    cdef int stride
    cdef bint eight
    cdef Bytes runs
    cdef Ints numbers, offsets, legs
    cdef Longs weights
    cdef unsigned long long inverse
    cdef double diagonal_cost

    cdef int _find_runs(self, int direction, FixedBytes exits, FixedBytes stops, Bytes to_a_bend) except -1
    cdef int _find_skips(self, int kind, FixedBytes exits, FixedBytes stops, Bytes to_a_bend) except -1
    cdef int in_sight(self, int address, Ints found, Longs costs) noexcept nogil
    cdef (int, int) apart(self, int start, int goal) noexcept nogil
    cdef inline (int, int, int, int) _leg(self, int down, int right) noexcept nogil
    @cython.locals(down=int, right=int, _=int, moves=int, more=int)
    cdef long long leg_cost(self, int start, int goal) noexcept nogil
    @cython.locals(down=int, right=int, first=int, moves=int, second=int, more=int)
    cdef bint is_clear(self, int start, int goal) noexcept nogil
    cdef double as_float(self, long long cost) noexcept nogil
    cdef int moves_in(self, long long cost) noexcept nogil
    @cython.locals(first=int, moves=int, second=int, more=int)
    cdef int spell(self, int down, int right, Bytes letters, int place) noexcept
    cdef inline long long _diagonals_in(self, long long cost) noexcept nogil
    cdef inline int _run(self, Py_ssize_t address, int direction, int enough) noexcept nogil
