"""How large each kind of input may be. docs/limits.md gives the reasons."""

from ratmaze.errors import TooLargeError, quote

MAX_CELLS = 2**28


def check_size(rows: int, cols: int) -> None:
    """Refuse a maze past the cell limit. Call this before allocating it."""
    if rows * cols > MAX_CELLS:
        size = f"{quote(rows)}x{quote(cols)}"
        raise TooLargeError(f"a maze of {size} is past the limit of 2^28 ({MAX_CELLS:,}) cells")


def check_table(cells: int) -> None:
    """Refuse a router's table of costs with more entries than a maze may have cells. That is 2 GiB of them."""
    if cells * cells > MAX_CELLS:
        raise TooLargeError(f"a table of {cells:,} cells is past the limit of 16,384: ask `costs` for a part at a time")


def longest_answer(cells: int) -> int:
    """The most characters in an answer: room for a long reply, and for any route through the maze as JSON."""
    return 2**24 + 24 * cells


MAX_FILE_BYTES = 6 * MAX_CELLS  # 1.5 GiB, of a maze or its costs. What we write takes up to five bytes a cell.
MAX_ARRAY_BYTES = 9 * MAX_CELLS  # 2.25 GiB, of a .npy file, whose usual numbers take eight


MAX_LINE_BYTES = 3 * MAX_CELLS // 2  # 384 MiB, of a batch. The record of the largest square maze takes 256.
MAX_EXCLUDED = 2**24  # mazes in a file of those not to generate again, each of which takes 100 bytes to remember
