"""The four colours of a cell, and how they are dimmed."""

from __future__ import annotations

# A cell's colour index is 2 * was alive + is alive.
EMPTY, NEWBORN, GHOST, SURVIVOR = range(4)
DEFAULT_COLORS = (0x000000, 0x0044FF, 0x660088, 0x00DD00)

COLOR_ORDERS = ("RGB", "RBG", "GRB", "GBR", "BRG", "BGR")

BIT_DEPTH = 4  # the least that any board has
LEVELS = 15  # that this depth gives a channel


def dim(color: int, percent: int, levels: int = LEVELS) -> int:
    """The panel's nearest colour at this brightness. It keeps its hue, and never goes out."""
    strongest, dimmed = max(color >> 16, color >> 8 & 0xFF, color & 0xFF), 0
    if strongest:
        top = _nearest(strongest * percent * levels, 100 * 255) or 1
        for shift in (16, 8, 0):
            dimmed |= _nearest((color >> shift & 0xFF) * top, strongest) * 255 // levels << shift
    return dimmed


def dim_apart(colors: list[int], percent: int, levels: int = LEVELS) -> list[int]:
    """Dim all the colours, but stop short of making two of them the same."""
    distinct = len({dim(color, 100, levels) for color in colors})
    while len(set(dimmed := [dim(color, percent, levels) for color in colors])) < distinct:
        percent += 1
    return dimmed


def steps(color: int) -> int:
    """Its red, green and blue together. The current that it draws goes with this."""
    return (color >> 16) + (color >> 8 & 0xFF) + (color & 0xFF)


def _nearest(numerator: int, denominator: int) -> int:
    return (numerator + denominator // 2) // denominator
