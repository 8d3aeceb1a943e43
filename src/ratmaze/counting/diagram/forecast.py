"""Progress in proportion to time: the work done, against a forecast of the work to come.

A step costs its states, and the words of their numbers. The spec guesses how the states will rise and fall, and that
guess is scaled to the states met so far. Exact numbers lengthen at an even rate, and so does a state's range of
lengths. So a sweep that is halfway through its steps, with numbers of 100 words, has done about a quarter of its work.
"""

from typing import Any

import numpy as np

from ratmaze.counting.cost_model import WORD_COST

_SAMPLES = 256  # of the steps to come


class Forecast:
    def __init__(self, sweep: Any, numbers_grow: bool) -> None:
        self._sweep, self._spec = sweep, sweep.spec
        self._growth = numbers_grow + bool(self._spec.gap)  # a state's words rise as this power of the step
        self._guesses: Any = None  # by step, the states before it

    def report(self, layer: Any, share: float = 1) -> None:
        """A pass forward, which is this share of the question's work, has come to a layer."""
        self._spec.budget.report_share(lambda: share * self._share_done(layer))

    def _share_done(self, layer: Any) -> float:
        sweep, steps = self._sweep, self._spec.steps
        if layer.step == steps or not layer.size:
            return 1.0
        later = np.linspace(layer.step, steps, _SAMPLES + 1)
        guesses = self._guessed(later)
        states = np.diff(guesses) * (sweep.states / guesses[0])
        words = layer.nodes * layer.words / layer.size * (later[1:] / layer.step) ** self._growth
        done = sweep.states + WORD_COST * sweep.words
        return done / (done + float(states @ (1 + WORD_COST * words)))

    def _guessed(self, steps: Any) -> Any:
        if self._guesses is None:
            workload = self._spec.workload()
            self._guesses = () if workload is None else np.concatenate([[0], np.cumsum(workload)])
        return self._guesses[steps.astype(np.intp)] if len(self._guesses) else steps
