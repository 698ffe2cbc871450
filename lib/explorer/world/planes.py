"""The world, which wraps at every edge, and the arithmetic that both cores share.

A *world* is 256 bytes: 32 rows of 8, with the leftmost cell in the high bit.

The cores hold it *folded*, in 16 rows laid out as the bitmap's are, with two bits to a pixel. The
low bit is a cell of the top half, and the high bit is the cell 16 rows below it. So one operation
on 256 bytes reaches every cell, and one mask gives half the picture. Past the first and last rows
lie the *halo* rows: each is the row at the other end, with the two halves swapped.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Plane = Any  # a bit for each cell, in a ulab array or a long integer
    # A compiled rule. Each step joins a term to the result so far: (operator, plane, operator,
    # plane). The first operator is 0 in the first step, and the second if the term is one plane.
    Circuit = list[tuple[int, int, int, int]]

AND, OR, XOR = 1, 2, 3

_SPREAD = b"\x00\x01\x04\x05\x10\x11\x14\x15\x40\x41\x44\x45\x50\x51\x54\x55"  # abcd to 0a0b0c0d


def fold(world: bytes) -> bytearray:
    folded, spread = bytearray(256), _SPREAD
    for at in range(128):
        top, bottom = world[at], world[at + 128]
        folded[2 * at] = spread[top >> 4] + 2 * spread[bottom >> 4]
        folded[2 * at + 1] = spread[top & 15] + 2 * spread[bottom & 15]
    return folded


def add(first: Plane, second: Plane, third: Plane) -> tuple[Plane, Plane]:
    """Add three bits in every cell at once. Gives the sum's ones and its twos."""
    odd, twos = first ^ second, first & second
    twos += odd & third  # never both, so nothing carries into the next cell
    return odd ^ third, twos


def next_cells(
    circuit: Circuit,
    alive: Plane,
    ones: tuple[Plane, Plane],
    twos: tuple[Plane, Plane],
    full: Plane,
) -> Plane:
    """Apply a rule, given the row sums around each cell: their ones added, and their twos."""
    one, carried = ones
    two, four = twos
    extra = two & carried
    planes = (alive, one, two ^ carried, four ^ extra, full, four, extra)
    cells = alive
    for outer, first, inner, second in circuit:
        term = planes[first]
        if inner:
            other = planes[second]
            term = term ^ other if inner == XOR else term & other if inner == AND else term | other
        if outer:
            term = term ^ cells if outer == XOR else term & cells if outer == AND else term | cells
        cells = term
    return cells
