ctypedef unsigned char[::1] Bytes
ctypedef const unsigned char[::1] FixedBytes
ctypedef unsigned short[::1] Shorts
ctypedef int[::1] Ints
ctypedef long long[::1] Longs
ctypedef long long[:, ::1] LongPairs
ctypedef unsigned long long[::1] Words
ctypedef double[::1] Floats
ctypedef const double[::1] FixedFloats

ctypedef fused FixedNumbers:
    const unsigned char[::1]
    const int[::1]
    const long long[::1]
    const float[::1]
    const double[::1]

cdef inline int lowest_bit(int mask) noexcept:
    return (0x34572610 >> (((mask & -mask) * 0x1D >> 3) & 28)) & 7
