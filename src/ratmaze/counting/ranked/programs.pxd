cdef int OPEN, JOIN, RELEASE, TURN, ADD, LOAD, STORE
cdef Py_ssize_t ACTION, SOURCE, TARGET, FRESH, INSIDE, OUTSIDE, INSTRUCTION, STRANDS

cdef int bit_count(long long bits) noexcept nogil
