"""Reads the size of a panel, such as 64x32."""

from __future__ import annotations

from explorer.notation.characters import is_number, plain

_WIDTHS, _HEIGHTS = (32, 64, 96, 128), (16, 32, 64)


def parse_panel(text: str) -> tuple[int, int]:
    """Its width and height. A panel that is hung upright has them the other way round."""
    typed = "".join(plain(text).lower().split())
    for mark in ("by", "*", ","):
        typed = typed.replace(mark, "x")
    width, _, height = typed.partition("x")
    if is_number(width) and is_number(height) and len(typed) < 10:
        size = int(width), int(height)
        if max(size) in _WIDTHS and min(size) in _HEIGHTS:
            return size
    raise ValueError('expected a size like "64x64": 32, 64, 96 or 128 wide, and 16, 32 or 64 high')
