# keys.py says what these are.

from ratmaze.kernel cimport Uint64s


cdef inline unsigned long long mixed(unsigned long long code, unsigned long long word) noexcept nogil:
    return ((code >> 29) ^ code ^ word) * 0x9E3779B97F4A7C15ULL

cdef inline void copy_key(
    Uint64s target, Py_ssize_t at, Uint64s source, Py_ssize_t state, Py_ssize_t key_size
) noexcept nogil:
    # Most keys are two words, which need no loop.
    cdef unsigned long long first = source[state * key_size], second = source[state * key_size + 1]
    cdef Py_ssize_t part = 2
    target[at * key_size] = first
    target[at * key_size + 1] = second
    while part < key_size:
        target[at * key_size + part] = source[state * key_size + part]
        part += 1
