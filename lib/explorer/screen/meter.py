"""Measures a picture from its pixels, for both the flash guard and the current limiter.

It counts the LEDs of each colour in every *window* of 32 by 16. Those lie at every multiple of 8
LEDs. A *tally* is the counts of three colours in one small integer, ten bits to each.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from explorer.model.grid import Grid

    Weights = tuple[int, int, int]  # of a tally's three colours

WHITE = 1 << 16  # the light of one white LED
# A tenth of a white window, less a little for the rounding of colours on a screen.
SWING = 32 * 16 * WHITE * 98 // 1000


def luminance(color: int, on_screen: bool) -> int:
    """Relative luminance, as WCAG defines it. A screen's colours are sRGB, and an LED's linear."""
    light = 0.0
    for shift, share in ((16, 0.2126), (8, 0.7152), (0, 0.0722)):
        level = (color >> shift & 0xFF) / 255
        if on_screen:
            level = level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        light += share * level
    return round(WHITE * light)


class Meter:
    """`watch` a picture, and `read` it whenever it has been painted."""

    def __init__(self, grid: Grid) -> None:
        self._across, self._down = grid.width // 8, grid.height // 8  # blocks of 8 by 8 LEDs
        across, count = self._across, 0
        # For each way that they lie: their first blocks, and the steps along their two sides.
        self.windows: list[tuple[list[int], int, int]] = []
        self._tiles: list[int] = []  # the windows that cover the panel without overlapping
        # On a panel that is turned, the windows lie both as its LEDs do and as its picture does.
        for wide, high in ((4, 2), (2, 4)) if grid.is_sideways or across < 4 else ((4, 2),):
            firsts: list[int] = []
            self.windows.append((firsts, 1, across) if wide > high else (firsts, across, 1))
            for top in range(self._down - high + 1):
                for left in range(across - wide + 1):
                    if not (top % high or left % wide):
                        self._tiles.append(count)
                    firsts.append(top * across + left)
                    count += 1
        self._blocks, self._tallies = [0] * (across * self._down), [0] * count
        self._passes: list[tuple[list[int], Weights, Weights, Weights]] = []
        self.lights = [0] * (2 * count)  # of each window: as LEDs, and on a screen
        self.alive = [0] * len(self._tiles)  # LEDs that show a live cell
        self.totals: list[int] = []  # LEDs of each colour but the first, which is black

    def watch(self, pixels: memoryview, colors: list[int], live: list[int], scale: int) -> None:
        """A bitmap's bytes, and by colour index the colours and which of them are of live cells."""
        bits = 2 if len(colors) <= 4 else 4
        self._words = pixels.cast("H")
        rows, wide = 8 // scale, bits // (2 * scale)  # of a block, in words
        stride = len(self._words) // (self._down * rows)
        self._in_block = [row * stride + x for row in range(rows) for x in range(wide)]
        self._firsts = [
            rows * stride * y + wide * x for y in range(self._down) for x in range(self._across)
        ]
        self._passes.clear()
        for first in range(1, len(colors), 3):
            lights = [[luminance(color, way) for color in colors] for way in (False, True)]
            as_leds, on_screen, alive = (_three(each, first) for each in lights + [live])
            table = _tallies_of_bytes(bits, first, scale * scale)
            self._passes.append((table, as_leds, on_screen, alive))
        self.totals = [0] * (3 * len(self._passes))
        self.read()

    def read(self) -> None:
        color = 0
        for table, as_leds, on_screen, live in self._passes:
            self._count_blocks(table)
            self._weigh_windows(as_leds, on_screen, color > 0)
            self._add_up_tiles(live, color)
            color += 3

    def _count_blocks(self, table: list[int]) -> None:
        words, in_block, firsts, blocks = self._words, self._in_block, self._firsts, self._blocks
        for block in range(len(blocks)):
            first, tally = firsts[block], 0
            for offset in in_block:
                if word := words[first + offset]:
                    tally += table[word & 255] + table[word >> 8]
            blocks[block] = tally

    def _weigh_windows(self, as_leds: Weights, on_screen: Weights, adds: bool) -> None:
        blocks, tallies, lights, at = self._blocks, self._tallies, self.lights, 0
        led1, led2, led3 = as_leds
        screen1, screen2, screen3 = on_screen
        for firsts, along, beside in self.windows:
            for block in firsts:
                tally = blocks[block] + blocks[block + beside]
                for _ in (2, 3, 4):
                    block += along
                    tally += blocks[block] + blocks[block + beside]
                tallies[at >> 1] = tally
                one, two, three = tally & 1023, tally >> 10 & 1023, tally >> 20
                lights[at] = led1 * one + led2 * two + led3 * three + (adds and lights[at])
                at += 1
                lights[at] = screen1 * one + screen2 * two + screen3 * three + (adds and lights[at])
                at += 1

    def _add_up_tiles(self, live: Weights, color: int) -> None:
        alive, totals = self.alive, self.totals
        totals[color] = totals[color + 1] = totals[color + 2] = 0
        for tile in range(len(alive)):
            tally = self._tallies[self._tiles[tile]]
            one, two, three = tally & 1023, tally >> 10 & 1023, tally >> 20
            alive[tile] = live[0] * one + live[1] * two + live[2] * three + (color and alive[tile])
            if 8 * tile < len(self._blocks):  # any more cover the panel a second time
                totals[color] += one
                totals[color + 1] += two
                totals[color + 2] += three


def _tallies_of_bytes(bits: int, first: int, leds: int) -> list[int]:
    """For each byte of pixels, the tally of the three colours from `first` on."""
    table = [leds << 10 * (at - first) if 0 <= at - first < 3 else 0 for at in range(1 << bits)]
    while len(table) < 256:
        table = [high + low for high in table for low in table]
    return table


def _three(weights: Sequence[int], first: int) -> Weights:
    one, two, three = (list(weights) + [0, 0])[first : first + 3]
    return one, two, three
