"""Hash tables and disjoint sets for machine code. A table's rows start with their key, or 0."""

import numpy as np
from numpy.typing import NDArray

from lifedial.engines.compiling import inlined, inner

Numbers = NDArray[np.int64]

# Unsigned, because the compiler assumes that signed numbers never overflow.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@inner
def row_for(table: Numbers, bits: int, key: int) -> int:
    """Of the first 2 ** bits rows, the one that has this key, or the empty one where it belongs."""
    mask = (1 << bits) - 1
    row = int(np.int64(np.uint64(key) * _GOLDEN >> np.uint64(64 - bits)))
    while (table[row, 0] != key) & (table[row, 0] != 0):
        row = row + 1 & mask
    return row


@inner
def scrambled(number: int) -> int:
    word = np.uint64(number)
    for _ in range(3):
        word = (word ^ word >> np.uint64(29)) * _GOLDEN
    return int(np.int64(word))


@inlined
def mixed(mix: int, row: int) -> int:
    """A hash of one more row."""
    mix = (mix * 0x2545F4914F6CDD1D + row) * 0x5851F42D4C957F2D
    return mix ^ mix >> 32 & 0xFFFFFFFF


@inlined
def root_of(parents: Numbers, label: int) -> int:
    """The one label that stands for all those joined to this."""
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label
