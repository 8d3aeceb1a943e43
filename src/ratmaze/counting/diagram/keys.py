"""Hashing and copying the keys of states. Compiled kernels take these from keys.pxd, so that they are inlined."""

from ratmaze.kernel import Uint64s


def mixed(code: int, word: int) -> int:
    """A key's hash, with one more of its words. The high bits are the good ones."""
    return ((code >> 29) ^ code ^ word) * 0x9E3779B97F4A7C15 % 2**64


def copy_key(target: Uint64s, at: int, source: Uint64s, state: int, key_size: int) -> None:
    target[at * key_size : (at + 1) * key_size] = source[state * key_size : (state + 1) * key_size]
