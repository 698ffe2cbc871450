"""A bitmap for a core to paint, with the colours that its rule gives it."""

from __future__ import annotations

import displayio

from explorer.model import family
from explorer.screen.shades import colors_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.model.grid import Grid


class Picture:
    def __init__(self, rule: int, grid: Grid, colors: list[int]) -> None:
        self.rule, self._colors = rule, colors
        self.scale = scale = 2 if family.kind(rule) == family.CUBIC else 1  # LEDs across a pixel
        self.full_colors = self.colors(100)
        self.width = grid.width // scale
        width = max(16, self.width)  # a core paints whole words
        self.bitmap = displayio.Bitmap(width, grid.height // scale, len(self.full_colors))
        self.earlier_pixels = bytearray(memoryview(self.bitmap))  # for the dull-run detector
        self.palette = displayio.Palette(len(self.full_colors))
        self.palette.make_transparent(0)  # it is black all the same, and quicker to draw
        self.layer = displayio.Group(scale=scale)
        self.layer.append(displayio.TileGrid(self.bitmap, pixel_shader=self.palette))

    def colors(self, percent: int) -> list[int]:
        """By colour index, at this brightness."""
        return colors_of(self.rule, self._colors, percent)
