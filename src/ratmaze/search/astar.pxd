from ratmaze.board cimport Board
from ratmaze.search.open_list cimport OpenList

cdef int spread_within(Board board, object rules, int start, double most, OpenList open_list) except -1
