from libc.string cimport memcmp, memcpy

ctypedef unsigned char[::1] Bytes
ctypedef const unsigned char[::1] FixedBytes
ctypedef unsigned short[::1] Shorts
ctypedef int[::1] Ints
ctypedef long long[::1] Longs
ctypedef long long[:, ::1] LongPairs
ctypedef unsigned long long[::1] Uint64s
ctypedef double[::1] Floats
ctypedef const double[::1] FixedFloats

ctypedef fused FixedNumbers:
    const unsigned char[::1]
    const int[::1]
    const long long[::1]
    const float[::1]
    const double[::1]

ctypedef fused BytesOrLongs:
    unsigned char[::1]
    long long[::1]

cdef enum:
    R, D, L, U, SE, SW, NW, NE
    FOUR = 0b1111
    NO_MOVE = 8
    SPILL = 32

# kernel.py says what each of these does. A hexadecimal constant is a table of digits, read from the right.

cdef inline void _copy_piece(unsigned char* target, const unsigned char* source) noexcept:
    # This is two instructions. The ends may overlap, and for one `memmove` GCC would call the library.
    cdef unsigned char piece[SPILL]
    memcpy(piece, source, SPILL)
    memcpy(target, piece, SPILL)

cdef inline void copy_over(Bytes target, Py_ssize_t at, Bytes source, Py_ssize_t first, Py_ssize_t length) noexcept:
    cdef Py_ssize_t done = SPILL
    _copy_piece(&target[at], &source[first])
    while done < length:
        _copy_piece(&target[at + done], &source[first + done])
        done += SPILL

cdef inline bint eight_alike(const char* one, Py_ssize_t at, const char* other, Py_ssize_t first) noexcept:
    return memcmp(one + at, other + first, 8) == 0

cdef inline int lowest_bit(int mask) noexcept nogil:
    # Multiplying by a de Bruijn sequence gives each of the eight bits its own digit of the table.
    return (0x34572610 >> ((((mask & -mask) * 0x1D) >> 3) & 28)) & 7

cdef inline int opposite(int direction) noexcept nogil:
    return direction ^ 2

cdef inline int eighths(int before, int after) noexcept:
    cdef int clockwise = ((0x75316420 >> (4 * after)) - (0x75316420 >> (4 * (before & 7)))) & 7
    return ((0x12343210 >> (4 * clockwise)) & 7) * (before != NO_MOVE)

cdef inline int rows_down(int direction) noexcept nogil:
    return ((0x00220121 >> (4 * direction)) & 3) - 1

cdef inline int cols_right(int direction) noexcept nogil:
    return ((0x20021012 >> (4 * direction)) & 3) - 1

cdef inline int direction_of(int down, int right) noexcept nogil:
    # The 3x3 cells round the rat, row by row: NW, U, NE; L, none, R; SW, D, SE.
    return (<const char*>b"\6\3\7\2\0\0\5\1\4")[3 * ((down > 0) - (down < 0)) + (right > 0) - (right < 0) + 4]

cdef inline unsigned char letter_of(int direction) noexcept:
    return (<const char*>b"RDLU3179")[direction]
