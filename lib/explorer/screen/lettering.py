"""Lines of text on the panel, in the board's built-in font. Each is a row of tiles."""

from __future__ import annotations

import displayio
import terminalio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LINES = 3
LINE_PITCH = 11  # capitals are 8 rows high, so three lines fit where the font expects two

_LETTER_WIDTH, _LETTER_HEIGHT = 6, 12


class Lettering:
    def __init__(self, width: int, height: int) -> None:
        self.columns = width // _LETTER_WIDTH
        self.group = displayio.Group()
        self._width, self._height = width, height
        for _ in range(LINES):
            colors = displayio.Palette(2)
            colors.make_transparent(0)
            tiles = displayio.TileGrid(
                terminalio.FONT.bitmap,
                pixel_shader=colors,
                width=self.columns,
                tile_width=_LETTER_WIDTH,
                tile_height=_LETTER_HEIGHT,
            )
            self.group.append(tiles)

    def write(self, lines: Sequence[str], colors: Sequence[int]) -> None:
        """In capitals, centred on the panel. What does not fit is left off."""
        get_glyph, columns = terminalio.FONT.get_glyph, self.columns
        top = (self._height - LINE_PITCH * (len(lines) - 1) - _LETTER_HEIGHT) // 2
        for row in range(LINES):
            tiles, text = self.group[row], lines[row][:columns] if row < len(lines) else ""
            tiles.hidden = not text
            tiles.x = (self._width - _LETTER_WIDTH * len(text)) // 2
            tiles.y = top + LINE_PITCH * row
            tiles.pixel_shader[1] = colors[row]
            for at, char in enumerate((text.upper() + " " * columns)[:columns]):
                tiles[at] = (get_glyph(ord(char)) or get_glyph(ord("?"))).tile_index
