"""The live cells found so far. They may lie anywhere, as long as their extent fits the grid."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.model.grid import Grid


class TooLarge(ValueError):
    """The file may be a good one."""


class Cells:
    def __init__(self, grid: Grid) -> None:
        self.left = self.top = self.width = self.height = 0
        self.grid = grid
        # A bit for each cell of a square that wraps. No two of a pattern's can share one.
        self._row_bytes = (max(grid.width, grid.height) + 7) // 8
        self._bits = bytearray()

    def add(self, x: int, y: int, length: int) -> None:
        """A run of live cells in a row."""
        if not (0 <= y - self.top < self.height and 0 <= x - self.left <= self.width - length):
            self._extend(x, y, length)
        bits, side = self._bits, 8 * self._row_bytes
        for column in range(x, x + length):
            at = y % side * side + column % side
            bits[at >> 3] |= 128 >> (at & 7)

    def _extend(self, x: int, y: int, length: int) -> None:
        grid = self.grid
        if not self._bits:
            self.left, self.top, self._bits = x, y, bytearray(8 * self._row_bytes**2)
        left, top = min(self.left, x), min(self.top, y)
        width = max(self.left + self.width, x + length) - left
        height = max(self.top + self.height, y + 1) - top
        if not (fits(width, height, grid) or fits(height, width, grid)):
            excess = (
                f"wider than {grid.width}" if width > grid.width else f"taller than {grid.height}"
            )
            raise TooLarge(f"the pattern is {excess} cells, and turning it does not help")
        self.left, self.top, self.width, self.height = left, top, width, height

    def rows(self) -> list[int]:
        """From the top, each of `width` bits, with the leftmost cell in the highest."""
        size, side, rows = self._row_bytes, 8 * self._row_bytes, []
        margin, mask = 2 * side - self.left % side - self.width, (1 << self.width) - 1
        for y in range(self.top, self.top + self.height):
            first = y % side * size
            twice = bytes(self._bits[first : first + size]) * 2
            rows.append(int.from_bytes(twice, "big") >> margin & mask)
        return rows

    def turned(self) -> Cells:
        """By a quarter, clockwise."""
        turned = Cells(self.grid)
        for y, row in enumerate(self.rows()):
            for bit in range(self.width):
                if row >> bit & 1:
                    turned.add(-y, -bit, 1)
        return turned


def fits(width: int, height: int, grid: Grid) -> bool:
    return width <= grid.width and height <= grid.height
