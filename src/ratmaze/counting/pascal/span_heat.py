"""The heat of a span: ways from the start, times ways to the goal, over all routes.

    from the start    1 1 1      to the goal    3 2 1      heat    3/3 2/3 1/3
                      1 2 3                     1 1 1              1/3 2/3 3/3

Cost: linear in the span.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.pascal.span import Span
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.counting.pascal.span_ways import Ways
    from cython.cimports.ratmaze.counting.vast import lowered
    from cython.cimports.ratmaze.kernel import Floats, Ints
else:
    from ratmaze.counting.pascal.span_ways import Ways
    from ratmaze.counting.vast import lowered
    from ratmaze.kernel import Floats, Ints


def fill(puzzle: Puzzle, span: Span, heat: Floats, budget: Budget) -> bool:
    """Set `heat`, by address, to the share of routes there. False, and `heat` is left 0, if there is no route."""
    used = budget.used
    levels: Ints = budget.zeros(len(heat), np.intc)
    ways: Ways = Ways(puzzle, span, budget, from_goal=False)
    rows_to_a_report: cython.Py_ssize_t = (1 << 18) // ways.cols + 1
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    address: cython.Py_ssize_t
    for row in range(ways.rows):
        ways.advance(row)
        for col in range(ways.cols):
            address = ways.address(row, col)
            heat[address], levels[address] = ways.values[col], ways.levels[col]
        if row % rows_to_a_report == 0:
            budget.report(row, 2 * ways.rows)
    total: cython.double = ways.values[ways.cols - 1]
    total_level: cython.int = ways.levels[ways.cols - 1]
    scale: cython.double = 1 / total if total else 0

    ways = Ways(puzzle, span, budget, from_goal=True)
    for row in range(ways.rows):
        ways.advance(row)
        for col in range(ways.cols):
            address = ways.address(row, col)
            share: cython.double = heat[address] * ways.values[col] * scale
            heat[address] = min(lowered(share, total_level - levels[address] - ways.levels[col]), 1.0)
        if row % rows_to_a_report == 0:
            budget.report(ways.rows + row, 2 * ways.rows)
    budget.used = used
    return total > 0
