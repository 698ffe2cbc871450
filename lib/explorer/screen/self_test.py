"""The builder's pages: the wheel test, then the colour tests."""

from __future__ import annotations

import palette
from explorer.screen.captions import wheel_rows
from explorer.screen.lettering import LINE_PITCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.screen.panel import Panel


class SelfTest:
    pages = 3

    def __init__(self, panel: Panel, colors: list[int]) -> None:
        self._panel = panel
        self._colors = colors
        self._drawn: object = None

    def draw(self, page: int, contacts: list[int] | None, digits: str) -> None:
        content = contacts or "no wheels" if page == 1 else page
        if content != self._drawn and self._show(page, contacts, digits):
            self._drawn = content

    def _show(self, page: int, contacts: list[int] | None, digits: str) -> bool:
        show_text = self._panel.show_text
        if page == 2:
            return show_text(("RED", "GREEN", "BLUE"), (0xFF0000, 0x00FF00, 0x0000FF))
        if page == 3:
            return show_text(("NEWBORN", "GHOST", "SURVIVOR"), self._colors[1:])
        if not contacts:
            return show_text(("WHEEL TEST", "NO WHEELS"))
        self._draw_lamps(contacts)
        # The space at the end moves the digits left, to make room for the last lamps.
        lines = [row + " " for row in wheel_rows(digits, "   ")]
        return show_text(lines, is_readout=True, over_bitmap=True)

    def _draw_lamps(self, contacts: list[int]) -> None:
        """Beside each digit, lines 8, 4, 2 and 1: a bar if the contact is closed, else a dot."""
        bitmap = self._panel.bitmap
        bitmap.fill(palette.EMPTY)
        for wheel, closed in enumerate(contacts):
            bottom = 8 + LINE_PITCH * (wheel // 3)
            for lamp in range(4):
                x = 9 + 24 * (wheel % 3) + 2 * lamp
                if closed & 8 >> lamp:
                    for y in range(bottom - 7, bottom + 1):
                        bitmap[x, y] = palette.SURVIVOR
                else:
                    bitmap[x, bottom] = palette.NEWBORN
