cimport cython

from ratmaze.counting.graph cimport Graph
from ratmaze.kernel cimport Ints, Longs


@cython.final
cdef class Itinerary:
    cdef Graph graph
    cdef list guesses
    cdef Py_ssize_t steps, width
    cdef Ints first_links, own_slots, start_slots, goal_slots, is_last
    cdef Ints edges, slots, lefts, lengths, ways
    cdef Ints places, degrees, holders
    cdef Longs lent

    cdef int _list_links(self, object component, Py_ssize_t first_step, Longs order) except -1
    cdef int _lend_slots(self, Py_ssize_t first_step, Py_ssize_t size, Py_ssize_t start, Py_ssize_t goal) except -1
    cdef object touched(self, Py_ssize_t step)


cdef int OUTWARD, INWARD
