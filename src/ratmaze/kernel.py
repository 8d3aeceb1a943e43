"""What all kernels share: names for their typed views, and a way to let Ctrl-C in.

A kernel is a module that says `import cython`; the build compiles it. Compiled, it takes these view types
from kernel.pxd. Uncompiled, they are plain memoryviews, which yield Python numbers and check bounds.
"""

from typing import Any, TypeAlias

Bytes: TypeAlias = "memoryview[int]"  # uint8
FixedBytes: TypeAlias = "memoryview[int]"  # uint8, read-only
Shorts: TypeAlias = "memoryview[int]"  # uint16
Ints: TypeAlias = "memoryview[int]"  # int32
Longs: TypeAlias = "memoryview[int]"  # int64
LongPairs: TypeAlias = "memoryview[int]"  # int64, in two dimensions
Words: TypeAlias = "memoryview[int]"  # uint64
Floats: TypeAlias = "memoryview[Any]"  # float64
FixedFloats: TypeAlias = "memoryview[Any]"  # float64, read-only
FixedNumbers: TypeAlias = "memoryview[Any]"  # uint8, int32, int64, float32 or float64, read-only


def breathe() -> None:
    """Let Ctrl-C and other threads in: the interpreter sees to both on entering any uncompiled function."""


def lowest_bit(mask: int) -> int:
    """The first direction in a mask of them. kernel.pxd has the same in a few machine instructions."""
    return (mask & -mask).bit_length() - 1
