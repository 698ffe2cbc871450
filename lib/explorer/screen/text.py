"""Wraps and sets text, in capitals, with Adafruit's library."""

from __future__ import annotations

import terminalio
from adafruit_display_text import wrap_text_to_lines
from adafruit_display_text.label import Label

from explorer.screen.lines import FULL_PITCH, SMALL_LETTER, SMALL_PITCH
from explorer.screen.small_font import SmallFont

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from displayio import Group, Palette

    from explorer.screen.lines import Layout


def wrapped(lines: Sequence[str], columns: int) -> list[str]:
    text = " ".join(" ".join(lines).split())
    if len(text) <= columns:
        return [text]
    # The library leaves its first line a column short, so that one is filled and thrown away.
    filled: list[str] = wrap_text_to_lines("-" * (columns - 1) + " " + text, columns)
    return filled[1:]


def typeset(group: Group, lines: Sequence[str], layout: Layout, as_label: bool) -> list[Palette]:
    """Centred, or as a small label on black in the bottom left corner. What is too wide is cut."""
    grid, is_small = layout.grid, layout.is_small or as_label
    font = SmallFont() if is_small else terminalio.FONT
    letter_width, letter_height = font.get_bounding_box()[:2]
    if as_label:
        lines, pitch = wrapped(lines, grid.width // SMALL_LETTER), SMALL_PITCH
        bottom = grid.height
    else:
        # Three lines always fit, if need be with no gap between them.
        lines = [line[: layout.columns] for line in lines]
        pitch = (SMALL_PITCH if is_small else FULL_PITCH) - (len(lines) > layout.rows)
        height = pitch * (len(lines) - 1) + letter_height
        bottom = (grid.height - height) // 2 + height
    palettes = []
    for row, line in enumerate(lines):
        label = Label(
            font,
            text=line.upper() or " ",
            base_alignment=True,
            background_color=0 if as_label else None,
            padding_top=1,
        )
        letters = label.pop()  # a plain group, which outlasts the library
        letters.x = 0 if as_label else (grid.width - letter_width * len(line)) // 2
        letters.y = bottom - pitch * (len(lines) - 1 - row)
        group.append(letters)
        palettes.append(letters[-1].pixel_shader)
    return palettes
