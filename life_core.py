"""The core for a board with ulab: the neighbour count, vectorised over the folded world.

explorer/world/planes.py describes the fold. A board without ulab never loads this file.
"""

from __future__ import annotations

from ulab import numpy as np

from explorer.world.planes import add, fold, next_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from explorer.world.planes import Circuit, Plane


def _grid(memory: bytearray | Bitmap, rows: int) -> Plane:
    words = np.frombuffer(memory, dtype=np.uint16)
    return words.reshape((rows, len(words) // rows))


def _scalars(*values: int) -> list[Plane]:
    return [np.array([value], dtype=np.uint16) for value in values]


class UlabCore:
    """Eight pixels to a 16-bit word, the leftmost in the high bits, with `*` and `//` for shifts.

    ulab allocates for every result, view and scalar, and `+=` and `*=` alone work in place. So
    views and scalars are made once, and an array is filled through its bytes: the cheapest copy.
    """

    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap = bitmap
        self._pixel_bytes, self._pixels = memoryview(bitmap), _grid(bitmap, 32)
        self._cell_bytes = bytearray(256)
        self._cells = _grid(self._cell_bytes, 16)
        self._full = np.full((16, 8), 0xFFFF, dtype=np.uint16)

        # The cells again, ringed by what lies beyond each edge, and a copy of that to shift.
        self._ring_bytes, self._shifted_bytes = bytearray(360), bytearray(360)
        ring, shifted = _grid(self._ring_bytes, 18), _grid(self._shifted_bytes, 18)
        self._words = (ring[:, 1:9], ring[:, 2:], shifted, shifted[:, 1:9], shifted[:, :8])
        self._ring = (ring, ring[1:17, 1:9], ring[::17, 1:9], ring[:, ::9], ring[:, 8:0:-7])

        self._one_bytes, self._two_bytes = bytearray(288), bytearray(288)
        ones, twos = _grid(self._one_bytes, 18), _grid(self._two_bytes, 18)
        self._ones = (ones[:16], ones[1:17], ones[2:])
        self._twos = (twos[:16], twos[1:17], twos[2:])

        # Unfolded, a pixel to a cell: whether it is alive, and its colour.
        self._alive_bytes, self._color_bytes = bytearray(512), bytearray(512)
        self._alive, self._colors = _grid(self._alive_bytes, 32), _grid(self._color_bytes, 32)
        self._ends = (self._alive[15::-15], self._alive[31:15:-15])
        self._high_bytes = np.frombuffer(self._color_bytes, dtype=np.uint8).reshape((32, 16))[
            :, 1::2
        ]

        self._shifts = _scalars(1 << 2, 1 << 12, 1 << 14)
        self._masks = _scalars(0, 2, 0x5555)
        self._tallies = _scalars(0x3333, 0x1111)
        (self._one_byte,) = _scalars(1 << 8)

    def start(self, circuit: Circuit, world: bytes) -> None:
        self._circuit = circuit
        self._alive *= 0
        self._hold(_grid(fold(world), 16).byteswap().tobytes())

    def step(self) -> None:
        middle, word_after, shifted, shifted_middle, shifted_before = self._words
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
        cells = next_cells(self._circuit, self._cells, ones, twos, self._full)
        self._hold(cells.tobytes())

    def paint(self) -> None:
        # The bitmap wants each word's bytes the other way round. This is quicker than byteswap().
        self._pixel_bytes[:] = self._color_bytes
        self._pixels *= self._one_byte
        self._pixels += self._high_bytes
        self._bitmap.dirty()

    def quarters(self) -> tuple[int, int, int, int]:
        """The live cells in the top left, top right, bottom left and bottom right."""
        pairs, each_nibble = self._tallies
        counts = self._alive // self._shifts[0]
        counts += self._alive
        counts = counts & pairs
        counts *= each_nibble  # which totals a word's nibbles in the highest
        counts = counts // self._shifts[1]
        top, bottom = np.sum(counts[:16], axis=0).tobytes(), np.sum(counts[16:], axis=0).tobytes()
        return sum(top[:8]), sum(top[8:]), sum(bottom[:8]), sum(bottom[8:])

    def state(self) -> object:
        """Something that is equal only for equal worlds."""
        return bytes(self._cell_bytes)

    def _hold(self, cell_bytes: bytearray) -> None:
        zero, two, low_bits = self._masks
        cells, colors = self._cells, self._colors
        self._cell_bytes[:] = cell_bytes
        self._color_bytes[:] = self._alive_bytes
        self._alive_bytes[:256] = (cells & low_bits).tobytes()
        self._alive_bytes[256:] = (cells // two & low_bits).tobytes()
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
