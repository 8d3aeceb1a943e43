from ratmaze.kernel cimport FixedBytes

cimport cython

@cython.final
@cython.no_gc
cdef class Board:
    cdef readonly int rows, cols, stride
    cdef readonly object cells, costs, closed
    cdef readonly tuple cost_range
    cdef readonly bint plain
    cdef public bint walls_keep_costs
    cdef public object search_indexes
    cdef FixedBytes open
    cdef Board _without_costs
    cdef dict _exits, _entrances
    cdef object _open_count, _two_way, _shown_costs

    cdef Board _band(self, int row)
