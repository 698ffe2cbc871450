"""Puts an error on the panel. Like crash.py it stays source, and it needs no text library."""

from __future__ import annotations

import time

import displayio
import terminalio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebufferio import FramebufferDisplay

_WHITE = 0x222222  # so dim that a computer's port can light it
_LETTER_WIDTH, _LETTER_HEIGHT, _LINE_PITCH = 6, 12, 11


def show_error(error: Exception, display: FramebufferDisplay | None, seconds: int) -> None:
    """A low panel has the lines one at a time."""
    kind, message = type(error).__name__.replace("Error", ""), str(error)
    # What is missing, or what was wrong, usually stands in quotes.
    lines = ["ERROR:", kind, message.split("'")[-2] if message.count("'") > 1 else message]
    if ".mpy" in message:
        lines = ["RUN THE", "INSTALL", "AGAIN"]
        print("The files in lib/ do not suit this CircuitPython: run `lifedial install` again.")
    if not display:
        from adafruit_matrixportal.matrix import Matrix

        display = Matrix(bit_depth=4).display
    pages = [lines] if display.height > 2 * _LINE_PITCH else [[line] for line in lines]
    for page in pages:
        group = displayio.Group()
        for colors in set_plainly(group, page, display.width, display.height):
            colors[1] = _WHITE
        display.root_group, display.auto_refresh = group, True
        time.sleep(seconds / len(pages))


def set_plainly(
    group: displayio.Group, lines: Sequence[str], width: int, height: int
) -> list[displayio.Palette]:
    """In the built-in font, with no library. Gives each line's palette: set its colour 1."""
    font, palettes = terminalio.FONT, []
    top = (height - _LINE_PITCH * (len(lines) - 1) - _LETTER_HEIGHT) // 2
    for row, line in enumerate(lines):
        line = line.upper()[: width // _LETTER_WIDTH] or " "
        palettes.append(displayio.Palette(2))
        palettes[-1].make_transparent(0)
        tiles = displayio.TileGrid(
            font.bitmap,
            pixel_shader=palettes[-1],
            width=len(line),
            tile_width=_LETTER_WIDTH,
            tile_height=_LETTER_HEIGHT,
            x=(width - _LETTER_WIDTH * len(line)) // 2,
            y=top + _LINE_PITCH * row,
        )
        for at, char in enumerate(line):
            tiles[at] = (font.get_glyph(ord(char)) or font.get_glyph(ord("?"))).tile_index
        group.append(tiles)
    return palettes
