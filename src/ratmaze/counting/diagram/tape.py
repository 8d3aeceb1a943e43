"""A diagram's stages in reverse, within a budget.

The tape saves the layer before each stage. Where they do not all fit it keeps every second one, or every fourth, and
builds the others again from the nearest. With room for three of seven:

    build 0 to 6, and save 0 and 4       give 6
    build 5 from 4                       give 5 and 4
    build 1 to 3 from 0, and save all    give 3, 2, 1 and 0

So a tight budget costs a few more passes, and changes no answer.
"""

from collections.abc import Iterator
from typing import Any

from ratmaze.counting.diagram.forecast import Forecast
from ratmaze.counting.diagram.sweep import Sweep
from ratmaze.errors import TooLargeError

_LEAST_LAYERS = 8  # that the budget must hold, or building them again would never end
_WORKING_LAYERS = 4  # for which room is kept: the two of a stage, as they grow, and the slabs


class Tape:
    """`last` is the last layer, whose `size` is 0 if there is no route."""

    def __init__(self, sweep: Sweep, forward_share: float) -> None:
        """`forward_share` is the part of the time that the first pass takes if every layer can be saved."""
        self._sweep, self._budget = sweep, sweep.budget
        self._forward_share = self._share_if_all_fit = forward_share
        self._forecast = Forecast(sweep, numbers_grow=False)
        self._room = self._budget.free
        self._saved: list[Any] = [sweep.origin()]
        self._stages: list[tuple[int, int]] = []  # each one's first step, and its nodes times its steps
        self.last: Any = self._run(sweep.spec.steps, first_pass=True)

    def backward(self) -> Iterator[tuple[Any, dict[int, int]]]:
        """The layer before each stage, and by shard, where that stage's nodes begin in the layer that follows it."""
        later = self.last
        total = left = sum([work for _, work in self._stages])
        for step, work in reversed(self._stages):
            starts, end = {shard: piece[2] for shard, piece in later.pieces.items()}, later.step
            later.close()
            if self._saved[-1].step == step:
                later = self._saved.pop()
            else:
                later = self._run(step, first_pass=False)
                self._sweep.deal(later)
                later.end = end
            yield later, starts
            left -= work
            self._budget.report(round(total - (1 - self._forward_share) * left), total)
        later.close()

    def _run(self, end: int, first_pass: bool) -> Any:
        """The layer at `end`, from the latest one saved."""
        saved, sweep = self._saved, self._sweep
        base = len(saved)
        stage, spacing = 0, 1
        held = 0  # by the layers from `base` on
        while True:
            before, layer = saved[-1], sweep.blank()
            try:
                sweep.advance(before, layer)
            except TooLargeError:
                layer.close()
                if len(saved) <= base + 1:
                    raise
                held, spacing = self._thin(base, len(saved) - 1), 2 * spacing
                continue
            if first_pass:
                self._note(before, layer, spacing)
            if layer.step == end or not layer.size:
                return layer
            if stage % spacing:
                saved.pop().close()
            elif stage:
                held += before.account.held
            # A quarter is kept for filling the gaps later.
            while len(saved) > base and self._budget.free < max(held // 3, _WORKING_LAYERS * layer.account.held):
                held, spacing = self._thin(base, len(saved)), 2 * spacing
            saved.append(layer)
            stage += 1

    def _thin(self, first: int, end: int) -> int:
        """Drop every second one of these saved layers. Returns the bytes of the others."""
        held = sum([layer.account.held for layer in self._saved[first + 1 : end : 2]])
        for layer in self._saved[first:end:2]:
            layer.close()
        del self._saved[first:end:2]
        return held

    def _note(self, before: Any, layer: Any, spacing: int) -> None:
        if _LEAST_LAYERS * layer.account.held > self._room:
            self._budget.refuse()
        self._stages.append((before.step, before.nodes * (layer.step - before.step)))
        share = self._share_if_all_fit
        self._forward_share = share / (1 + share * (1 - 1 / spacing))  # the layers not saved are built again
        self._forecast.report(layer, self._forward_share)
