"""The builder's pages: the wheel test, then the colour tests."""

from __future__ import annotations

import palette
from explorer.screen import small_font
from explorer.screen.captions import wheel_rows
from explorer.screen.lettering import FULL_HEIGHT, FULL_WIDTH, LINE_PITCH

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
            return show_text(self._panel.pages(("WHEEL TEST", "NO WHEELS"))[-1])
        self._panel.bitmap.fill(palette.EMPTY)
        draw = self._draw_small if self._panel.lettering.is_small else self._draw_full
        return show_text(draw(contacts, digits), over_bitmap=True)

    def _draw_full(self, contacts: list[int], digits: str) -> list[str]:
        """Each wheel's lamps stand beside its digit."""
        bitmap = self._panel.bitmap
        left, top = (bitmap.width - FULL_WIDTH) // 2, (bitmap.height - FULL_HEIGHT) // 2
        for wheel, closed in enumerate(contacts):
            row, column = divmod(wheel, 3)
            self._draw_lamps(closed, left + 9 + 24 * column, top + 8 + LINE_PITCH * row, 2, 8)
        # The space at the end moves the digits left, to make room for the last lamps.
        return [row + " " for row in wheel_rows(digits, "   ")]

    def _draw_small(self, contacts: list[int], digits: str) -> list[str]:
        """They stand below it. A panel of 16 rows has the six rule wheels on one line."""
        bitmap = self._panel.bitmap
        across, down = (3, 3) if bitmap.height >= FULL_HEIGHT else (6, 2)
        width, height = bitmap.width // across, min(bitmap.height // down, LINE_PITCH)
        pitch, above = 1 + (width > 8), (bitmap.height - height * down) // 2
        for wheel, closed in enumerate(contacts):
            row, column = divmod(wheel, across)
            x, y = width * column + (width - 3 * pitch) // 2, above + height * row
            small_font.draw(bitmap, digits[wheel], x + 2 * pitch - 2, y, palette.NEWBORN)
            self._draw_lamps(closed, x, y + min(height - 2, 8), pitch, 2 + (height > 8))
        return []

    def _draw_lamps(self, closed: int, left: int, bottom: int, pitch: int, height: int) -> None:
        """Lines 8, 4, 2 and 1: a bar if the contact is closed, and otherwise a dot."""
        bitmap = self._panel.bitmap
        for lamp in range(4):
            is_closed = closed & 8 >> lamp
            for y in range(bottom + 1 - (height if is_closed else 1), bottom + 1):
                bitmap[left + pitch * lamp, y] = palette.SURVIVOR if is_closed else palette.NEWBORN
