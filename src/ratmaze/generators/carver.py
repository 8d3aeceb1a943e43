"""Random grids, the same for a seed on every machine, compiled or not.

A perfect maze is a spanning tree of *rooms*, the cells whose row and column are both odd. Between two rooms lies
a wall that may be opened, and between four lies a *post*. Each algorithm keeps whatever is already open, and takes
O(cells), except Wilson's: O(cells * log(the shorter side)) on average.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, Ints
else:
    from ratmaze.kernel import Bytes, Ints

# What a cell holds during the work. LEFT_BY plus a direction is where a walk last went from a post.
WALL = cython.declare(cython.int, 0)
OPEN = cython.declare(cython.int, 1)
UNDECIDED = cython.declare(cython.int, 2)
FRINGE = cython.declare(cython.int, 3)
LEFT_BY = cython.declare(cython.int, 4)

# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
_GAMMA = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_FIRST_FACTOR = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
_SECOND_FACTOR = cython.declare(cython.ulonglong, 0x94D049BB133111EB)
_64_BITS = cython.declare(cython.ulonglong, 2**64 - 1)
_32_BITS = cython.declare(cython.ulonglong, 2**32 - 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mixed(bits: cython.ulonglong) -> cython.ulonglong:
    bits = ((bits ^ (bits >> 30)) * _FIRST_FACTOR) & _64_BITS
    bits = ((bits ^ (bits >> 27)) * _SECOND_FACTOR) & _64_BITS
    return bits ^ (bits >> 31)


@cython.final
@cython.cclass
class Carver:
    """Draws one grid after another from a stream of random numbers that a seed and an index pick."""

    state: cython.ulonglong
    rows: cython.int
    cols: cython.int
    stride: cython.int
    room_rows: cython.int
    room_cols: cython.int
    cells: Bytes  # ringed with walls and laid flat, as on a board
    work: Ints  # a list of addresses

    def __init__(self, rows: int, cols: int, seed: Any, index: cython.ulonglong) -> None:
        self.state = 0
        for shift in range(0, max(1, seed.bit_length()), 64):
            part: cython.ulonglong = (seed >> shift) & _64_BITS
            self.state = _mixed((self.state + _GAMMA + part) & _64_BITS)
        self.state = _mixed((self.state + index) & _64_BITS)
        self.rows, self.cols, self.stride = rows, cols, cols + 2
        self.room_rows, self.room_cols = (rows - 1) // 2, (cols - 1) // 2

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _draw(self) -> cython.longlong:
        """32 random bits. Every long loop draws, so this is where Ctrl-C gets in."""
        self.state = (self.state + _GAMMA) & _64_BITS
        if (self.state & 0xFFFFF) == 0:
            breathe()
        return _mixed(self.state) >> 32

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def below(self, bound: cython.ulonglong) -> cython.int:
        """A number from 0 to bound - 1, each exactly as likely (Lemire's multiply and reject)."""
        while True:
            product: cython.ulonglong = self._draw() * bound
            if (product & _32_BITS) >= bound or (product & _32_BITS) >= (_32_BITS + 1) % bound:
                return product >> 32

    def scatter(self, density: float, staircase: bool) -> NDArray[np.uint8]:
        """Each cell is a wall with this chance, but for the corners and any `staircase` between them."""
        grid = np.empty((self.rows, self.cols), np.uint8)
        cells: Bytes = grid.ravel().data
        threshold: cython.longlong = round(density * 2**32)
        index: cython.Py_ssize_t
        for index in range(len(cells)):
            cells[index] = self._draw() >= threshold
        cells[0] = cells[len(cells) - 1] = OPEN
        index = 0
        left: cython.int
        for left in range(self.rows + self.cols - 2 if staircase else 0, 0, -1):
            index += 1 if self.below(left) < self.cols - 1 - index % self.cols else self.cols
            cells[index] = OPEN
        return grid

    def perfect(self, algorithm: str, loops: float, staircase: bool, forks: bool = False) -> NDArray[np.uint8]:
        """A perfect maze with a share of its inner walls opened. A `staircase` is a route of right and down.

        The backtracker sets out from the staircase's last room, so no turning off it goes right or down. With `forks`
        it sets out from any, and a rat on the staircase can go wrong.
        """
        padded = np.zeros((self.rows + 2, self.stride), np.uint8)
        self.cells = padded.ravel().data
        self.work = np.empty(2 * self.room_rows * self.room_cols, np.intc).data
        row: cython.int
        col: cython.int
        for row in range(self.room_rows):
            for col in range(self.room_cols):
                self.cells[self._room(row, col)] = UNDECIDED
        opened: cython.int = self._open_staircase() if staircase else self._open_any_room()
        if algorithm == "backtracker":
            for unshuffled in range(opened if staircase and forks else 0, 0, -1):
                self._take(unshuffled)
            self._backtracker(opened)
        elif algorithm == "prim":
            self._prim(opened)
        elif algorithm == "kruskal":
            self._kruskal(opened)
        else:
            self._wilson()
        if loops:
            standing: cython.int = self._list_inner_walls()
            for taken in range(round(loops * standing)):
                self.cells[self._take(standing - taken)] = OPEN
        return padded[1 : self.rows + 1, 1 : self.cols + 1]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _room(self, row: cython.int, col: cython.int) -> cython.int:
        return (2 * row + 2) * self.stride + 2 * col + 2

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _step(self, direction: cython.int) -> cython.int:
        """What right, down, left or up adds to an address."""
        return (1 + (direction & 1) * (self.stride - 1)) * (1 - (direction & 2))

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _take(self, count: cython.int) -> cython.int:
        """One of the first `count` addresses of the list, at random. It changes places with the last of them."""
        index: cython.int = self.below(count)
        address: cython.int = self.work[index]
        self.work[index], self.work[count - 1] = self.work[count - 1], address
        return address

    @cython.cfunc
    @cython.inline
    def _step_to_any(self, room: cython.int, kind: cython.int) -> cython.int:
        """A step toward a random neighbouring room of this kind, or 0 if there is none."""
        candidates: cython.int = 0  # a list of directions, two bits each
        count: cython.int = 0
        direction: cython.int
        for direction in range(4):
            fits: cython.int = self.cells[room + 2 * self._step(direction)] == kind
            candidates |= (fits * direction) << (2 * count)
            count += fits
        return self._step((candidates >> (2 * self.below(count))) & 3) if count else 0

    @cython.cfunc
    def _open_any_room(self) -> cython.int:
        row: cython.int = self.below(self.room_rows)
        self.work[0] = self._room(row, self.below(self.room_cols))
        self.cells[self.work[0]] = OPEN
        return 1

    @cython.cfunc
    def _open_staircase(self) -> cython.int:
        """Open and list the rooms of a route from corner to corner, uniform among those of right and down."""
        rights: cython.int = self.room_cols - 1
        length: cython.int = rights + self.room_rows - 1
        room: cython.int = self._room(0, 0)
        self.work[0], self.cells[room] = room, OPEN
        done: cython.int
        for done in range(length):
            step: cython.int = 1 if self.below(length - done) < rights else self.stride
            rights -= step == 1
            self.cells[room + step] = self.cells[room + 2 * step] = OPEN
            room += 2 * step
            self.work[done + 1] = room
        return length + 1

    @cython.cfunc
    def _list_inner_walls(self) -> cython.int:
        """List the walls that stand between two rooms, and return how many there are."""
        count: cython.int = 0
        row: cython.int
        col: cython.int
        for row in range(self.room_rows):
            for col in range(self.room_cols):
                room: cython.int = self._room(row, col)
                self.work[count] = room + 1
                count += (col + 1 < self.room_cols) & (self.cells[room + 1] == WALL)
                self.work[count] = room + self.stride
                count += (row + 1 < self.room_rows) & (self.cells[room + self.stride] == WALL)
        return count

    @cython.cfunc
    def _backtracker(self, depth: cython.int) -> None:
        """Walk to a new room while there is one next door, and otherwise step back. The list is the stack."""
        while depth:
            room: cython.int = self.work[depth - 1]
            step: cython.int = self._step_to_any(room, UNDECIDED)
            if step:
                self.cells[room + step] = self.cells[room + 2 * step] = OPEN
                self.work[depth] = room + 2 * step
                depth += 1
            else:
                depth -= 1

    @cython.cfunc
    def _prim(self, opened: cython.int) -> None:
        """Join a random room of the fringe, which the list holds, to a random open neighbour."""
        count: cython.int = 0
        for address in [self.work[index] for index in range(opened)]:
            count = self._widen_fringe(address, count)
        while count:
            room: cython.int = self._take(count)
            step: cython.int = self._step_to_any(room, OPEN)
            self.cells[room] = self.cells[room + step] = OPEN
            count = self._widen_fringe(room, count - 1)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _widen_fringe(self, room: cython.int, count: cython.int) -> cython.int:
        direction: cython.int
        for direction in range(4):
            other: cython.int = room + 2 * self._step(direction)
            is_new: cython.int = self.cells[other] == UNDECIDED
            self.cells[other] += is_new * (FRINGE - UNDECIDED)
            self.work[count] = other
            count += is_new
        return count

    @cython.cfunc
    def _kruskal(self, opened: cython.int) -> None:
        """In random order, open each wall whose two rooms are not yet joined."""
        # For each room, by its number: its parent in a tree of joined rooms; for a root, minus the tree's size.
        parents: Ints = np.full(self.room_rows * self.room_cols, -1, np.intc).data
        index: cython.int
        for index in range(1, opened):
            _join(parents, self._number(self.work[0]), self._number(self.work[index]))
        walls: cython.int = self._list_inner_walls()
        for index in range(walls, 0, -1):  # shuffled apart from the joining, so that cache misses overlap
            self._take(index)
        for index in range(walls - 1, -1, -1):
            if (index & 0xFFFFF) == 0:
                breathe()
            wall: cython.int = self.work[index]
            step: cython.int = self.stride if (wall // self.stride) & 1 else 1
            before: cython.int = self._number(wall - step)
            self.work[index] *= _join(parents, before, before + (1 if step == 1 else self.room_cols))
        for index in range(walls):
            self.cells[self.work[index]] = OPEN
        self.cells[0] = WALL  # where the walls that stay were sent
        for index in range(len(self.cells)):
            self.cells[index] = self.cells[index] != WALL

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _number(self, room: cython.int) -> cython.int:
        return (((room // self.stride) >> 1) - 1) * self.room_cols + ((room % self.stride) >> 1) - 1

    @cython.cfunc
    def _wilson(self) -> None:
        """Loop-erased random walks, each from a loose post until it meets a wall, which it then extends.

        Walls that tie every post to the border by one way are just those that leave a perfect maze, so a uniform
        tree of walls is a uniform maze. Walks among the rooms would take quadratic time in a long, thin one.
        """
        row: cython.int
        col: cython.int
        index: cython.int
        for index in range(self._list_inner_walls()):
            self.cells[self.work[index]] = UNDECIDED
        for row in range(self.room_rows - 1):
            for col in range(self.room_cols - 1):
                self.cells[self._room(row, col) + self.stride + 1] = UNDECIDED
        for row in range(self.room_rows - 1):
            for col in range(self.room_cols - 1):
                self._tie(self._room(row, col) + self.stride + 1)
        for index in range(len(self.cells)):
            self.cells[index] = self.cells[index] != WALL

    @cython.cfunc
    @cython.inline
    def _tie(self, first: cython.int) -> None:
        post: cython.int = first
        step: cython.int
        while self.cells[post] != WALL:
            direction: cython.int = self._draw() & 3
            step = self._step(direction)
            if self.cells[post + step] != OPEN:  # no wall may cross the staircase
                self.cells[post] = LEFT_BY + direction  # to overwrite this is to erase a loop
                post += 2 * step
        post = first
        while self.cells[post] != WALL:
            step = self._step(self.cells[post] - LEFT_BY)
            self.cells[post] = self.cells[post + step] = WALL
            post += 2 * step


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _join(parents: Ints, one: cython.int, other: cython.int) -> cython.bint:
    """Hang the smaller of two rooms' trees from the larger. False if they are one tree already."""
    one, other = _root(parents, one), _root(parents, other)
    if one == other:
        return False
    if parents[one] > parents[other]:
        one, other = other, one
    parents[one] += parents[other]
    parents[other] = one
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _root(parents: Ints, room: cython.int) -> cython.int:
    root: cython.int = room
    while parents[root] >= 0:
        root = parents[root]
    if root != room:
        parents[room] = root
    return root
