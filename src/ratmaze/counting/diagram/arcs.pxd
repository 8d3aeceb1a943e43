# arcs.py says what these are.

cdef inline unsigned long long arc_from(unsigned long long source, unsigned long long label) noexcept nogil:
    return (source << 36) | label

cdef inline unsigned long long arc_to(unsigned long long arc, unsigned long long target) noexcept nogil:
    return arc | (target << 8)

cdef inline Py_ssize_t source_of(unsigned long long arc) noexcept nogil:
    return arc >> 36

cdef inline Py_ssize_t target_of(unsigned long long arc) noexcept nogil:
    return (arc >> 8) & 0xFFFFFFF

cdef inline Py_ssize_t label_of(unsigned long long arc) noexcept nogil:
    return arc & 0xFF
