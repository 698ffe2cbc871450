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
        # For the upper row of LEDs and the lower, those that four cells light in a word: by an even
        # row of cells or an odd one, by which four of 16 they are, and by which of them are alive.
        self._tables = blank(2 * 4 * 16), blank(2 * 4 * 16)
        self.planes = [blank(tiling.panel.world_bytes // 2) for _ in range(3)]  # of LEDs

    def draw_next(self, cells: Words) -> None:
        """In the first plane. What that held is then in the second."""
        planes = self.planes
        planes[0], planes[1] = planes[1], planes[0]
        self.draw(cells, planes[0])

    def draw(self, cells: Words, leds: Words) -> None:
        """A row of cells is two rows of LEDs."""
        tiling, across = self._tiling, max(1, self._tiling.width // 16)
        top, low = self._tables
        if not top[15]:  # as the first run starts, when every buffer has been taken
            from explorer.cores.wiring_pictures import shapes

            shapes(tiling, self._tables)
        led_words, span, is_direct = tiling.panel.width // 16, 16 // tiling.pitch, tiling.pitch == 1
        for y in range(tiling.height):
            # A cell that is two LEDs from the next may reach into the word after its own.
            x, row = (y // 2 if tiling.twist else 0) + 1 - tiling.pitch, y * across
            first, second = 64 * (y & 1), 64 * (y & 1) + 16
            third, fourth = first + 32, first + 48
            for at in range(2 * y * led_words, (2 * y + 1) * led_words):
                if is_direct:  # pentagons lie within their own words
                    word = cells[at - row]
                else:
                    word, x = wide_word(cells, row, across, x) >> REACH & 0xFFFF, x + span
                a, b = word >> 12 | first, word >> 8 & 15 | second
                c, d = word >> 4 & 15 | third, word & 15 | fourth
                leds[at] = top[a] | top[b] | top[c] | top[d]
                leds[at + led_words] = low[a] | low[b] | low[c] | low[d]
