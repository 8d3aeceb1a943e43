"""Rows of equal cells as strokes, which is how SVG and PDF hold a grid in few bytes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def runs(values: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """The column, row and length of each run of one value along a row; and those values."""
    cols = values.shape[1]
    begins = np.ones(values.shape, bool)
    begins[:, 1:] = values[:, 1:] != values[:, :-1]
    firsts = np.flatnonzero(begins)
    return np.column_stack([firsts % cols, firsts // cols, np.diff(firsts, append=values.size)]), values.ravel()[firsts]


def true_runs(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    strokes, values = runs(mask)
    return strokes[np.flatnonzero(values)]


def repeated(pattern: str, table: NDArray[Any]) -> str:
    """The pattern filled in with each row."""
    return pattern * len(table) % tuple(table.ravel().tolist())
