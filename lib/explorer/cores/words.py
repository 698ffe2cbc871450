"""*Planes* have a bit for each cell, row by row, in words of 16 with the leftmost highest.

A word is a small integer, so no sum of them allocates. A row of only 8 cells is in its word twice.
A *wide* word also has the REACH cells on each side.
"""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    Words = array[int]

REACH = 3


def blank(count: int) -> Words:
    return array("H", bytes(2 * count))


def fill(words: Words, world: bytes, width: int) -> None:
    """From a world, which may have fewer planes."""
    size, end = min(2, width // 8), len(world)
    for at in range(len(words)):
        first = size * at
        words[at] = world[first] << 8 | world[first + size - 1] if first < end else 0


def wide_word(plane: Words, row: int, across: int, x: int) -> int:
    """Of the cells from x on, in the row of `across` words that begins at `row`. It wraps."""
    word, bit = x - REACH >> 4, x - REACH & 15
    first = (plane[row + word % across] & 0xFFFF >> bit) << bit + 6
    second = plane[row + (word + 1) % across]
    if bit <= 10:
        return first | second >> 10 - bit
    return first | second << bit - 10 | plane[row + (word + 2) % across] >> 26 - bit


def _spread(cells: int, bits: int) -> int:
    """Two bytes of a bitmap, in which these cells are pixels of 1. The low byte comes first."""
    pixels = sum([(cells >> cell & 1) << bits * cell for cell in range(16 // bits)])
    return pixels >> 8 | (pixels & 255) << 8


_EIGHT_PIXELS = array("H", [_spread(cells, 2) for cells in range(256)])
_FOUR_PIXELS = [array("H", [_spread(cells, 4) << at for cells in range(16)]) for at in range(3)]
del _spread


class Painter:
    """Fills a bitmap from the planes of its colour indices' binary digits."""

    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap = bitmap
        self._pixels = memoryview(bitmap).cast("H")
        self._words = range(bitmap.width * bitmap.height // 16)

    def paint_two(self, ones: Words, twos: Words) -> None:
        pixels, spread, out = self._pixels, _EIGHT_PIXELS, 0
        self._bitmap.fill(0)  # which also marks it to be drawn again
        for at in self._words:
            one, two = ones[at], twos[at]
            if lit := one | two:
                if lit > 255:
                    pixels[out] = spread[one >> 8] + 2 * spread[two >> 8]
                if lit & 255:
                    pixels[out + 1] = spread[one & 255] + 2 * spread[two & 255]
            out += 2

    def paint_three(self, ones: Words, twos: Words, fours: Words) -> None:
        pixels, out = self._pixels, 0
        low, middle, high = _FOUR_PIXELS
        for at in self._words:
            one, two, four = ones[at], twos[at], fours[at]
            pixels[out] = low[one >> 12] + middle[two >> 12] + high[four >> 12]
            pixels[out + 1] = low[one >> 8 & 15] + middle[two >> 8 & 15] + high[four >> 8 & 15]
            pixels[out + 2] = low[one >> 4 & 15] + middle[two >> 4 & 15] + high[four >> 4 & 15]
            pixels[out + 3] = low[one & 15] + middle[two & 15] + high[four & 15]
            out += 4
        self._bitmap.dirty()
