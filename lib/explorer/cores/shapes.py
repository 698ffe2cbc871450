"""Lights the LEDs of cells that take several: hexagons, pentagons and triangles."""

from __future__ import annotations

from explorer.cores.words import REACH, blank, wide_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.cores.words import Words
    from explorer.model.tiling import Tiling

_SOURCE_BYTES = (0, 0, 624, 1104, 1264)  # of the circuit of a step, by kind of grid


class Shapes:
    def __init__(self, tiling: Tiling) -> None:
        self._tiling = tiling
        self.source = bytearray(_SOURCE_BYTES[tiling.kind])  # now, since later there may be no gap
        # The LEDs that four cells light in a word. By the upper row of LEDs or the lower, then by
        # an even row of cells or an odd one, by which four of 16 they are, and by which are alive.
        self._table = blank(2 * 2 * 4 * 16)
        self.planes = [blank(tiling.panel.world_bytes // 2) for _ in range(3)]  # of LEDs

    def draw_next(self, cells: Words) -> None:
        """In the first plane. What that held is then in the second."""
        planes = self.planes
        planes[0], planes[1] = planes[1], planes[0]
        self.draw(cells, planes[0])

    def draw(self, cells: Words, leds: Words) -> None:
        """A row of cells is two rows of LEDs."""
        tiling, across = self._tiling, max(1, self._tiling.width // 16)
        table = self._table
        if not table[15]:  # as the first run starts, when every buffer has been taken
            from explorer.cores.wiring_pictures import shapes

            shapes(tiling, table)
        led_words, span = tiling.panel.width // 16, 16 // tiling.pitch
        for y in range(tiling.height):
            # A cell that is two LEDs from the next may reach into the word after its own.
            first, row = (y // 2 if tiling.twist else 0) + 1 - tiling.pitch, 64 * (y & 1)
            for column in range(led_words):
                word = wide_word(cells, y * across, across, first + span * column) >> REACH
                a, b = row + (word >> 12 & 15), row + 16 + (word >> 8 & 15)
                c, d = row + 32 + (word >> 4 & 15), row + 48 + (word & 15)
                at = 2 * y * led_words + column
                leds[at] = table[a] | table[b] | table[c] | table[d]
                at += led_words
                leds[at] = table[a + 128] | table[b + 128] | table[c + 128] | table[d + 128]
