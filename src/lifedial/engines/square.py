"""The atlas's engine, and the logic that every engine with a row of 64 cells to a word shares.

LLVM vectorises the two loops in `advance` only while they have no branches and index one array at
fixed offsets. That is why a world and its working planes share a *workspace* of words.
"""

from typing import Any

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple
from numpy.typing import NDArray

from lifedial.engines.compiling import compiled, inlined, inner
from lifedial.engines.rule_bits import CASES

Words = NDArray[np.uint64]
Bits = Any  # a word of cells, or a block of words
Terms = Any  # a `polynomial`, or `in_registers` of one

ROWS = 32

# A workspace starts with the world. Then come the two bits of each sum along a row: of a cell's two
# neighbours, and of those with the cell. The second has a spare word at each end, for the wrap.
_PAIR_ONES, _PAIR_TWOS, _TRIO_ONES, _TRIO_TWOS, _WORKSPACE_WORDS = 32, 64, 104, 144, 184
_CACHE_LINE = 64


def rows_of(world: bytes) -> Words:
    return np.frombuffer(world, ">u8").astype(np.uint64)


def new_workspace() -> Words:
    return aligned(_WORKSPACE_WORDS)


def aligned(words: int) -> Words:
    """Zeros that start on a cache line, so that no vector that is stored straddles two."""
    spare = np.zeros(words + _CACHE_LINE // 8, np.uint64)
    return spare[-spare.ctypes.data % _CACHE_LINE // 8 :][:words]


@inner
def rotated(row: np.uint64, columns: int) -> np.uint64:
    return row << np.uint64(columns) | row >> np.uint64(64 - columns)


@inner
def add(a: Bits, b: Bits, c: Bits) -> tuple[Bits, Bits]:
    """64 full adders: the sums and the carries."""
    return a ^ b ^ c, a & b | (a ^ b) & c


@inlined
def count_bits(ones: Bits, carry: Bits, pairs: Bits, quads: Bits) -> tuple[Bits, Bits, Bits, Bits]:
    """Of three two-bit numbers' sum, given the `add` of their low bits and that of their high."""
    return ones, pairs ^ carry, quads ^ pairs & carry, quads & pairs & carry


@inlined
def in_registers(terms: Words) -> Terms:
    """A loop that stores into one array would read another afresh on each turn."""
    return to_fixed_tuple(terms, CASES)  # type: ignore[call-arg]


@inlined
def outcomes(terms: Terms, alive: Bits, count: tuple[Bits, Bits, Bits, Bits]) -> Bits:
    """The cells' next states, from the bits of their counts."""
    b0, b1, b2, b3, b4, b5, b6, b7, b8, s0, s1, s2, s3, s4, s5, s6, s7, s8 = terms
    ones, twos, fours, eights = count
    t0 = alive & s0 ^ b0 ^ ones & (alive & s1 ^ b1)
    t2 = alive & s2 ^ b2 ^ ones & (alive & s3 ^ b3)
    t4 = alive & s4 ^ b4 ^ ones & (alive & s5 ^ b5)
    t6 = alive & s6 ^ b6 ^ ones & (alive & s7 ^ b7)
    return t0 ^ twos & t2 ^ fours & (t4 ^ twos & t6) ^ eights & (alive & s8 ^ b8)


@inlined
def wrap(workspace: Words, plane: int) -> None:
    """Fill the spare word at each end of a plane."""
    workspace[plane - 1], workspace[plane + ROWS] = workspace[plane + ROWS - 1], workspace[plane]


@inner
def copy_rows(source: Words, target: Words) -> None:
    for y in range(ROWS):
        target[y] = source[y]


@compiled
def advance(workspace: Words, terms: Words, generations: int) -> None:
    """Step the world in `workspace[:ROWS]` by the rule whose `polynomial` is `terms`."""
    rule = in_registers(terms)
    for _ in range(generations):
        for y in range(ROWS):
            west, east = rotated(workspace[y], 63), rotated(workspace[y], 1)
            workspace[_PAIR_ONES + y], workspace[_PAIR_TWOS + y] = west ^ east, west & east
            workspace[_TRIO_ONES + y], workspace[_TRIO_TWOS + y] = add(west, east, workspace[y])
        wrap(workspace, _TRIO_ONES)
        wrap(workspace, _TRIO_TWOS)
        for y in range(ROWS):
            low, high = _TRIO_ONES + y, _TRIO_TWOS + y
            ones, carry = add(workspace[low - 1], workspace[low + 1], workspace[_PAIR_ONES + y])
            pairs, quads = add(workspace[high - 1], workspace[high + 1], workspace[_PAIR_TWOS + y])
            workspace[y] = outcomes(rule, workspace[y], count_bits(ones, carry, pairs, quads))
