"""What gives each node of a slab its number. Each thread has one, with a slab of its own."""

from __future__ import annotations

import cython

from ratmaze.counting.diagram.account import Account

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.builder import Builder
    from cython.cimports.ratmaze.counting.diagram.layer import Layer
    from cython.cimports.ratmaze.counting.diagram.slab import Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.kernel import Uint64s
else:
    from ratmaze.counting.diagram.builder import Builder
    from ratmaze.counting.diagram.layer import Layer
    from ratmaze.counting.diagram.slab import Slab
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.kernel import Uint64s


class Evaluator:
    """A subclass says what the origin's number is, and how a level's numbers follow from those before."""

    def __init__(self, spec: Spec, measured: bool = False) -> None:
        """If `measured`, the slab tells the moves of each arc even where lengths do not matter."""
        self.account = Account(spec.budget)
        self.spec = spec
        self.slab = Slab(self.account, spec.key_size, spec.gap, measured or spec.gap > 0)
        self.builder = Builder(spec, self.slab)
        self.words = 1  # of 64 bits, to a number
        self.numbers: Uint64s = self.slab.keys  # any empty array will do, until `gather`
        self.keeps_all = True  # whether `numbers` holds every node of the slab, as a pass backward needs
        self.last = 0  # the first number of the last level

    def one(self) -> list:  # type: ignore[type-arg]
        """The words of the origin's number."""
        return [1]

    def evaluate(self, layer: Layer) -> cython.int:
        """Fill `numbers`, for a slab that was built from this layer."""
        self.gather(layer, self.slab.nodes)
        index: cython.Py_ssize_t
        for index in range(self.slab.first_node(1) * self.words, self.slab.nodes * self.words):
            self.numbers[index] = 0
        for index in range(1, self.slab.depth + 1):
            self.add_level(index)
        self.last = self.slab.first_node(self.slab.depth)
        return 0

    def add_level(self, level: cython.Py_ssize_t) -> cython.int:
        """Carry numbers along the arcs into a level, whose own are 0."""
        return 0

    def gather(self, layer: Layer, room: cython.Py_ssize_t) -> cython.int:
        """Make room for so many numbers, and fetch those of level 0."""
        words: cython.Py_ssize_t = layer.words
        self.words = words
        if room * words > len(self.numbers):
            with cython.gil:
                self.numbers = self.account.lengthen(self.numbers, room * words, 0)
        size: cython.Py_ssize_t = self.slab.first_state(1)
        end: cython.Py_ssize_t = 0
        state: cython.Py_ssize_t
        word: cython.Py_ssize_t
        if not layer.gap and words <= 4:  # a few long loops are quicker than many short ones
            for word in range(words):
                for state in range(size):
                    self.numbers[state * words + word] = layer.numbers[self.slab.origins[state] * words + word]
            return 0
        for state in range(size):
            first: cython.Py_ssize_t = end
            end = self.slab.end_node(state) * words
            shift: cython.Py_ssize_t = self.slab.origins[state] * words - first
            for word in range(first, end):
                self.numbers[word] = layer.numbers[word + shift]
        return 0
