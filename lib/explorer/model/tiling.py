"""The cells of any kind of grid: how many fit a panel, which touch, and which LEDs show each.

A cell is at (x, y), as in pattern files. Here each letter is an LED, and a is the cell at (0, 0):

    hexagonal     pentagonal    triangular    cubic
    a a b b c c   a a c d e e   a a a b c c   a a b b c c
    a a b b c c   b b c d f f   . a b b b c   a a b b c c
    d e e f f g   g h i i k l   . d e e e f   d d e e f f
    d e e f f g   g h j j k l   d d d e f f   d d e e f f

Hexagons have Golly's coordinates, in which each row starts half a cell further left. Pentagons are
the dominoes of a basket weave. Cubes are seen from the front, with the slices one behind another.
A square or von Neumann cell is one LED.
"""

from __future__ import annotations

from explorer.model import family
from explorer.model.family import CUBIC, HEXAGONAL, PENTAGONAL, TRIANGULAR, VON_NEUMANN
from explorer.model.grid import STANDARD, Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    Place = tuple[int, int]

_SLICES = 6  # with more, the M4 is too slow


class Tiling(Grid):
    """Its world has the rows of each slice in turn, from the front.

    A Generations world may go on with more planes of that size: the binary digits, lowest first,
    of how long each cell has been fading, which is 1 less than its state in Golly.
    """

    def __init__(self, rule: int, panel: Grid = STANDARD) -> None:
        self.kind = kind = family.kind(rule)
        self.panel = panel
        is_narrow, is_low = kind <= VON_NEUMANN or kind == PENTAGONAL, kind <= VON_NEUMANN
        super().__init__(panel.width // (2 - is_narrow), panel.height // (2 - is_low))
        self.pitch = 2 - is_narrow  # LEDs from one cell to the next in a row
        self.depth = _SLICES if kind == CUBIC else 1
        self.world_bytes *= self.depth
        # The LEDs wrap straight, so the cell at (x, y + height) is the one at (x - twist, y).
        self.twist = self.height // 2 if kind == HEXAGONAL else 0
        # Cells at the same place in a block of this size have the same shape.
        self.period = (4, 2) if kind == PENTAGONAL else (2, 2) if kind == TRIANGULAR else (1, 1)

    def shape(self, x: int, y: int) -> int:
        """A pattern may be moved by any step that keeps this.

        A triangle points down (0) or up. A domino is top (0), bottom, left or right.
        """
        if self.kind == PENTAGONAL:
            return (x + 2 * y) % 4
        return (x + y) % 2 if self.kind == TRIANGULAR else 0

    def neighbours(self, x: int, y: int) -> list[Place]:
        """In its own slice, and not wrapped. A cube also touches the nine before it and behind."""
        return [
            (x + across, y + down)
            for down in (-1, 0, 1)
            for across in range(-3, 4)
            if (across or down) and self._touches(x, y, across, down)
        ]

    def leds(self, x: int, y: int) -> list[Place]:
        """Not wrapped."""
        kind, shape = self.kind, self.shape(x, y)
        if kind <= VON_NEUMANN:
            return [(x, y)]
        if kind == PENTAGONAL:
            if shape < 2:
                return [(x - shape, 2 * y + shape), (x - shape + 1, 2 * y + shape)]
            return [(x, 2 * y), (x, 2 * y + 1)]
        left, top = 2 * x - (y if kind == HEXAGONAL else 0), 2 * y
        if kind == TRIANGULAR:
            return [
                (left + 1, top),
                (left + 1, top + 1),
                (left, top + shape),
                (left + 2, top + shape),
            ]
        return [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)]

    def _touches(self, x: int, y: int, across: int, down: int) -> bool:
        kind = self.kind
        if kind == PENTAGONAL:
            return any(
                abs(one[0] - other[0]) < 2 and abs(one[1] - other[1]) < 2
                for one in self.leds(x, y)
                for other in self.leds(x + across, y + down)
            )
        if kind == TRIANGULAR:  # five lie along its base, four beside it, and three at its tip
            return abs(across) < (2 if down == 1 - 2 * self.shape(x, y) else 3)
        if kind == VON_NEUMANN:
            return abs(across) + abs(down) == 1
        return abs(across) < 2 and not (kind == HEXAGONAL and across == -down)
