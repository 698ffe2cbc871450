"""The core for a board without ulab: the folded world (see planes.py) is one long integer.

Its first row is the highest, a row is 128 bits, and a pixel is 2. Every operation allocates its
result, so their number is what matters. `+` and `-` cost less than `|` and `& ~`, and stand in for
them where nothing can carry.
"""

from __future__ import annotations

from explorer.world.planes import add, fold, next_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from explorer.world.planes import Circuit, Plane


def _repeated(pattern: bytes, times: int) -> int:
    return int.from_bytes(pattern * times, "big")


class LongIntCore:
    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap = bitmap
        pixels = memoryview(bitmap)
        self._top_pixels, self._bottom_pixels = pixels[:256], pixels[256:]
        self._row, self._full = _repeated(b"\xff", 16), _repeated(b"\xff", 256)
        self._low_bits_of_row, self._low_bits = _repeated(b"\x55", 16), _repeated(b"\x55", 256)
        self._first_column = _repeated(b"\xc0" + bytes(15), 18)
        self._last_column = self._first_column >> 126
        self._tallies = [_repeated(pattern, 128) for pattern in (b"\xff", b"\x33", b"\x0f")]

    def start(self, circuit: Circuit, world: bytes) -> None:
        self._circuit = circuit
        self._top = self._bottom_doubled = 0
        self._hold(int.from_bytes(fold(world), "big"))

    def step(self) -> None:
        # Names are reused so that each plane is freed as soon as it has been used.
        ones, twos = self._row_sums(self._cells)
        ones = add(ones >> 256, ones >> 128, ones)
        twos = add(twos >> 256, twos >> 128, twos)
        self._hold(next_cells(self._circuit, self._cells, ones, twos, self._full) & self._full)

    def _row_sums(self, alive: int) -> tuple[Plane, Plane]:
        """Each cell added to those beside it, in the 16 rows and their two halos."""
        above, below = self._halo(alive & self._row), self._halo(alive >> 15 * 128)
        middle = ((above << 16 * 128) + alive << 128) + below

        edge = middle & self._first_column
        east = (middle - edge << 2) + (edge >> 126)
        edge = middle & self._last_column
        west = (middle - edge >> 2) + (edge << 126)
        return add(west, east, middle)

    def paint(self) -> None:
        self._top_pixels[:] = self._top_colors
        self._bottom_pixels[:] = self._bottom_colors
        self._bitmap.dirty()

    def quarters(self) -> tuple[int, int, int, int]:
        top, bottom = self._column_counts(self._top), self._column_counts(self._bottom)
        return sum(top[:8]), sum(top[8:]), sum(bottom[:8]), sum(bottom[8:])

    def state(self) -> object:
        return self._cells

    def _hold(self, cells: int) -> None:
        top = cells & self._low_bits
        bottom_doubled = cells - top
        bottom = bottom_doubled >> 1
        self._top_colors = (self._top + self._top + top).to_bytes(256, "big")
        self._bottom_colors = (self._bottom_doubled + bottom).to_bytes(256, "big")
        self._cells, self._top = cells, top
        self._bottom, self._bottom_doubled = bottom, bottom_doubled

    def _halo(self, row: int) -> int:
        top = row & self._low_bits_of_row
        return top + top + (row - top >> 1)

    def _column_counts(self, half: int) -> bytes:
        """The live cells in each strip that is four columns wide."""
        eight_rows, pairs, nibbles = self._tallies
        counts = half + (half >> 8 * 128) & eight_rows
        low = counts & pairs
        counts = low + (counts - low >> 2)
        counts = counts + (counts >> 4) & nibbles
        return (counts % self._row).to_bytes(16, "big")  # the remainder is the sum of the rows
