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
        self._rows: dict[int, int] = {}
        self._edge = 0  # a row's lowest bit is the cell just left of this, which none can pass

    def add(self, x: int, y: int, length: int) -> None:
        """A run of live cells in a row."""
        if not (y in self._rows and self.left <= x <= self.left + self.width - length):
            self._extend(x, y, length)
        self._rows[y] = self._rows.get(y, 0) | (1 << length) - 1 << self._edge - x - length

    def _extend(self, x: int, y: int, length: int) -> None:
        grid = self.grid
        if not self._rows:
            self.left, self.top, self._edge = x, y, x + max(grid.width, grid.height)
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
        margin = self._edge - self.left - self.width
        return [self._rows.get(self.top + y, 0) >> margin for y in range(self.height)]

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
