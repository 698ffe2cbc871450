"""The arithmetic that both cores share. It works on *planes*, which have a bit for each cell.

The cores hold a world *folded* in half, in rows laid out as the bitmap's are, with two bits to a
pixel. The low bit is a cell of the top half, and the high bit is the cell half a world below it.
So one operation reaches every cell, and one mask gives half the picture. Past the first and last
rows lie the *halo* rows: each is the row at the other end, with the two halves swapped.

    a world      folded
    a b c        dD eE fF    halo: the last row, swapped
    d e f        Aa Bb Cc    in each pixel the capital is the high bit
    A B C        Dd Ee Ff
    D E F        aA bB cC    halo: the first row, swapped
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from explorer.world.grid import Grid

    Halves = tuple[int, int]  # the top and the bottom of a world, in the low bits of their pixels
    Plane = Any  # a bit for each cell, in a ulab array or a long integer
    # A compiled rule. Each step joins a term to the result so far: (operator, plane, operator,
    # plane). The first operator is 0 in the first step, and the second if the term is one plane.
    Formula = list[tuple[int, int, int, int]]

AND, OR, XOR = 1, 2, 3

_SPREAD = b"\x00\x01\x04\x05\x10\x11\x14\x15\x40\x41\x44\x45\x50\x51\x54\x55"  # abcd to 0a0b0c0d


def repeated(pattern: bytes, times: int) -> int:
    return int.from_bytes(pattern * times, "big")


def fold(world: bytes) -> bytearray:
    folded, spread, half = bytearray(len(world)), _SPREAD, len(world) // 2
    for at in range(half):
        top, bottom = world[at], world[at + half]
        folded[2 * at] = spread[top >> 4] + 2 * spread[bottom >> 4]
        folded[2 * at + 1] = spread[top & 15] + 2 * spread[bottom & 15]
    return folded


def halves_of(grid: Grid, world: bytes) -> Halves:
    cells, low_bits = int.from_bytes(fold(world), "big"), repeated(b"\x55", grid.world_bytes)
    return cells & low_bits, cells >> 1 & low_bits


def add(first: Plane, second: Plane, third: Plane) -> tuple[Plane, Plane]:
    """Add three bits in every cell at once. Gives the sum's ones and its twos."""
    odd, twos = first ^ second, first & second
    twos += odd & third  # never both, so nothing carries into the next cell
    return odd ^ third, twos


def next_cells(
    formula: Formula,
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
    for outer, first, inner, second in formula:
        term = planes[first]
        if inner:
            other = planes[second]
            term = term ^ other if inner == XOR else term & other if inner == AND else term | other
        if outer:
            term = term ^ cells if outer == XOR else term & cells if outer == AND else term | cells
        cells = term
    return cells
