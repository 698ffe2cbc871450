"""Lines of text on the panel, in the board's built-in font.

Each is a row of tiles. A label from adafruit_display_text would do the same, but it allocates for
every letter, and its code takes memory that the M4 cannot spare.
"""

from __future__ import annotations

import adafruit_display_text
import displayio
import terminalio

from explorer.world.grid import WIDTH

COLUMNS = 10
LINES = 3

_LETTER_WIDTH, _LETTER_HEIGHT = 6, 12

del adafruit_display_text.LabelBase, adafruit_display_text.wrap_text_to_pixels  # 4 KB, unused


def wrap(text: str) -> list[str]:
    """As much of the text as fits the panel."""
    lines: list[str] = adafruit_display_text.wrap_text_to_lines(
        text[: 2 * COLUMNS * LINES], COLUMNS
    )
    return lines[:LINES]


class Line:
    def __init__(self) -> None:
        self._palette = displayio.Palette(2)
        self._palette.make_transparent(0)
        self.tiles = displayio.TileGrid(
            terminalio.FONT.bitmap,
            pixel_shader=self._palette,
            width=COLUMNS,
            tile_width=_LETTER_WIDTH,
            tile_height=_LETTER_HEIGHT,
        )

    def write(self, text: str, color: int, y: int) -> None:
        """In capitals, centred on the panel and on row y."""
        tiles, get_glyph = self.tiles, terminalio.FONT.get_glyph
        tiles.hidden = not text
        tiles.x, tiles.y = (WIDTH - _LETTER_WIDTH * len(text)) // 2, y - _LETTER_HEIGHT // 2
        self._palette[1] = color
        for at, char in enumerate((text.upper() + " " * COLUMNS)[:COLUMNS]):
            tiles[at] = (get_glyph(ord(char)) or get_glyph(ord("?"))).tile_index
