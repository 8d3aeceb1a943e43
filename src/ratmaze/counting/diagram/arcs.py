"""An arc between two layers, packed into 64 bits: its source state (28), its target state (28) and its label (8).

Compiled kernels take these from arcs.pxd, so that they are inlined.
"""


def arc_from(source: int, label: int) -> int:
    """An arc that has no target yet."""
    return (source << 36) | label


def arc_to(arc: int, target: int) -> int:
    return arc | (target << 8)


def source_of(arc: int) -> int:
    return arc >> 36


def target_of(arc: int) -> int:
    return (arc >> 8) & 0xFFFFFFF


def label_of(arc: int) -> int:
    return arc & 0xFF
