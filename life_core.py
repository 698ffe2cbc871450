"""The S3's core for Life-like rules: the neighbour count, vectorised with ulab.

It holds a world *folded* in half, in rows laid out as the bitmap's are, with two bits to a pixel.
The low bit is a cell of the top half, and the high bit is the cell half a world below it. So one
operation reaches every cell, and one mask gives half the picture. Past the first and last rows lie
the *halo* rows: each is the row at the other end, with the two halves swapped.

    a world      folded
    a b c        dD eE fF    halo: the last row, swapped
    d e f        Aa Bb Cc    in each pixel the capital is the high bit
    A B C        Dd Ee Ff
    D E F        aA bB cC    halo: the first row, swapped
"""

from __future__ import annotations

from ulab import numpy as np

from explorer.cores.formula import add, compile_rule, next_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from explorer.cores.formula import Plane
    from explorer.model.grid import Grid

_SPREAD = b"\x00\x01\x04\x05\x10\x11\x14\x15\x40\x41\x44\x45\x50\x51\x54\x55"  # abcd to 0a0b0c0d


def _fold(world: bytes) -> bytearray:
    folded, spread, half = bytearray(len(world)), _SPREAD, len(world) // 2
    for at in range(half):
        top, bottom = world[at], world[at + half]
        folded[2 * at] = spread[top >> 4] + 2 * spread[bottom >> 4]
        folded[2 * at + 1] = spread[top & 15] + 2 * spread[bottom & 15]
    return folded


def _words(memory: bytearray | Bitmap, rows: int) -> Plane:
    words = np.frombuffer(memory, dtype=np.uint16)
    return words.reshape((rows, len(words) // rows))


def _scalars(*values: int) -> list[Plane]:
    return [np.array([value], dtype=np.uint16) for value in values]


class UlabCore:
    """Eight pixels to a 16-bit word, the leftmost in the high bits, with `*` and `//` for shifts.

    ulab allocates for every result, view and scalar, and `+=` and `*=` alone work in place. So
    views and scalars are made once, and an array is filled through its bytes: the cheapest copy.
    """

    def __init__(self, grid: Grid, bitmap: Bitmap) -> None:
        size, rows, words = grid.world_bytes, grid.height // 2, grid.width // 8
        self._bitmap, self._size, self._rows = bitmap, size, rows
        self._pixel_bytes, self._pixels = memoryview(bitmap), _words(bitmap, 2 * rows)
        self._cell_bytes = bytearray(size)
        self._cells = _words(self._cell_bytes, rows)
        self._full = np.full((rows, words), 0xFFFF, dtype=np.uint16)

        # The cells again, ringed by what lies beyond each edge, and a copy of that to shift.
        #
        #     side | halo  | side     A halo is the row at the other end, with its halves swapped.
        #     side | cells | side     A side is the word at the other end of the same row.
        #     side | halo  | side
        ring_size = 2 * (rows + 2) * (words + 2)
        self._ring_bytes, self._shifted_bytes = bytearray(ring_size), bytearray(ring_size)
        ring, shifted = _words(self._ring_bytes, rows + 2), _words(self._shifted_bytes, rows + 2)
        self._views = (ring[:, 1:-1], ring[:, 2:], shifted, shifted[:, 1:-1], shifted[:, :-2])
        sides, far_sides = ring[:, :: words + 1], ring[:, words : 0 : 1 - words]
        self._ring = (ring, ring[1:-1, 1:-1], ring[:: rows + 1, 1:-1], sides, far_sides)

        self._one_bytes, self._two_bytes = bytearray(size + 4 * words), bytearray(size + 4 * words)
        ones, twos = _words(self._one_bytes, rows + 2), _words(self._two_bytes, rows + 2)
        self._ones = (ones[:-2], ones[1:-1], ones[2:])
        self._twos = (twos[:-2], twos[1:-1], twos[2:])

        # Unfolded, a pixel to a cell: whether it is alive, and its colour.
        self._alive_bytes, self._color_bytes = bytearray(2 * size), bytearray(2 * size)
        alive = self._alive = _words(self._alive_bytes, 2 * rows)
        self._colors = _words(self._color_bytes, 2 * rows)
        self._ends = (alive[rows - 1 :: 1 - rows], alive[2 * rows - 1 : rows - 1 : 1 - rows])
        color_bytes = np.frombuffer(self._color_bytes, dtype=np.uint8)
        self._high_bytes = color_bytes.reshape((2 * rows, 2 * words))[:, 1::2]

        self._shifts = _scalars(1 << 2, 1 << 12, 1 << 14)
        self._masks = _scalars(0, 2, 0x5555)
        (self._one_byte,) = _scalars(1 << 8)

    def start(self, rule: int, world: bytes) -> None:
        self._formula = compile_rule(rule)
        self.fill(world)

    def fill(self, world: bytes) -> None:
        self._alive *= 0
        self._hold(_words(_fold(world), self._rows).byteswap().tobytes())

    def step(self) -> None:
        middle, word_after, shifted, shifted_middle, shifted_before = self._views
        one_pixel, six_pixels, seven_pixels = self._shifts
        self._shifted_bytes[:] = self._ring_bytes
        shifted *= one_pixel
        east = word_after // seven_pixels
        east += shifted_middle
        shifted *= six_pixels
        west = middle // one_pixel
        west += shifted_before

        ones, twos = add(west, east, middle)
        self._one_bytes[:], self._two_bytes[:] = ones.tobytes(), twos.tobytes()
        ones, twos = add(*self._ones), add(*self._twos)
        cells = next_cells(self._formula, self._cells, ones, twos, self._full)
        self._hold(cells.tobytes())

    def paint(self) -> None:
        # The bitmap wants each word's bytes the other way round. This is quicker than byteswap().
        self._pixel_bytes[:] = self._color_bytes
        self._pixels *= self._one_byte
        self._pixels += self._high_bytes
        self._bitmap.dirty()

    def state(self) -> bytearray:
        return self._cell_bytes[:]

    def _hold(self, cell_bytes: bytearray) -> None:
        zero, two, low_bits = self._masks
        cells, colors = self._cells, self._colors
        self._cell_bytes[:] = cell_bytes
        self._color_bytes[:] = self._alive_bytes
        self._alive_bytes[: self._size] = (cells & low_bits).tobytes()
        self._alive_bytes[self._size :] = (cells // two & low_bits).tobytes()
        colors += colors
        colors += self._alive

        ring, inside, halos, sides, far_sides = self._ring
        top_ends, bottom_ends = self._ends
        ring *= zero
        inside += cells
        halos += top_ends
        halos += halos
        halos += bottom_ends
        sides += far_sides
