"""Keeps the panel to three flashes a second, the limit of WCAG 2.3.1.

A flash is a pair of opposite jumps in light, so the limit is six jumps.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_JUMPS = 6
_SECOND_MS = 1005  # with a margin for the clock's grain
_CELLS = 128
# Generations get five of the six, evenly spaced. The last lets a turned wheel show at once.
_SPACING_MS = _SECOND_MS // (_MOST_JUMPS - 1)


def is_jump(before: Sequence[int], after: Sequence[int]) -> bool:
    """Do the live cells of any quarter of the panel change in number by more than 128?"""
    return (
        abs(before[0] - after[0]) > _CELLS
        or abs(before[1] - after[1]) > _CELLS
        or abs(before[2] - after[2]) > _CELLS
        or abs(before[3] - after[3]) > _CELLS
    )


class FlashGuard:
    def __init__(self, is_on: bool) -> None:
        self._is_on = is_on
        self._jumps = [-_SECOND_MS] * _MOST_JUMPS  # when the latest were shown, oldest first

    def allows_text(self, now: int) -> bool:
        return now - self._jumps[0] >= _SECOND_MS

    def allows_generation(self, now: int) -> bool:
        return self.allows_text(now) and now - self._jumps[-1] >= _SPACING_MS

    def record(self, now: int) -> None:
        if self._is_on:
            self._jumps = self._jumps[1:] + [now]
