"""Pictures whose cells are tiles, with ruled lines or gaps between them.

A ruled line has one shade from side to side, which no line of pixels through a maze's inside has. The lines may be
light or dark, and are neither wall nor floor: only the inside of each tile counts.
"""

import numpy as np

from ratmaze.formats.picture.lattice import Lattice, Mask, Positions, count, filled, least, run_bounds, whole

STRAYS = 4  # pixels of a line that may belong to a frame round the tiles


def find_tiles(lines: Mask, walls: Mask) -> tuple[Lattice, Mask] | None:
    """The lattice of the ruling that `lines` shows, and which of its tiles are `walls`."""
    rows = _edges(lines)
    cols = None if rows is None else _edges(lines.T)
    if rows is None or cols is None:
        return None
    tall, wide = np.diff(rows).mean(), np.diff(cols).mean()
    if not 0.7 < tall / wide < 1.4:
        return None
    # A tile may hold a letter or an icon, so 25 of its pixels vote.
    down, across = (
        whole(edges[:-1, None] + np.diff(edges)[:, None] * np.linspace(0.25, 0.7, 5)) for edges in (rows, cols)
    )
    votes = walls[down.ravel()].take(across.ravel(), axis=1).reshape(len(down), 5, -1, 5).sum(axis=(1, 3))
    if not 0 < np.count_nonzero(votes == 25) < votes.size or np.count_nonzero(votes % 25) > 2 + votes.size // 10:
        return None
    return Lattice(whole(rows), whole(cols), f"{wide:.3g} pixels a cell, between ruled lines"), votes > 20


def _edges(lines: Mask) -> Positions | None:
    """The middles of the ruled lines across a picture. A whole row of tiles may be as plain as they are."""
    height, width = lines.shape
    ink = count(lines, 1)
    firsts, lasts = run_bounds((ink > STRAYS) & (ink < width - STRAYS))
    firsts, lasts = firsts[lasts - firsts > 2], lasts[lasts - firsts > 2]
    if len(firsts) < 2 or np.ptp(lasts - firsts) > 3:
        return None
    middles = (firsts + lasts) / 2
    size, tile = least(np.diff(middles)), float(np.mean(lasts - firsts))
    centres = filled(middles, size) if size >= 8 and size - tile <= size / 4 else None
    if centres is None:
        return None
    before, after = (int((space + size / 4) / size - 0.5) for space in (centres[0], height - centres[-1]))
    outer = centres[0] - size * np.arange(before, 0, -1), centres[-1] + size * np.arange(1, after + 2)
    return np.clip(np.concatenate([outer[0], centres, outer[1]]) - size / 2, 0, height)
