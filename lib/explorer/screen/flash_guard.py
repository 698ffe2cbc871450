"""Keeps the panel to three flashes a second, the limit of WCAG 2.3.1, by making pictures wait.

A flash is two opposite *swings* of the light in a window (see meter.py), so the limit is six
swings. A *jump* in the number of live cells is limited in the same way, whatever their colours.

Each light lies in a *band*, which it stretches to the width of one swing and then pushes. A push
that goes the other way from the one before is a swing, and so is the first.
"""

from __future__ import annotations

from explorer.screen.meter import SWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.screen.meter import Meter

_MOST = 6
_SECOND_MS = 1005  # with a margin for the clock's grain
# Worlds get five of the six. The last lets a turned wheel show at once.
_SPACING_MS = _SECOND_MS // (_MOST - 1)
_JUMP_CELLS = 128


class FlashGuard:
    """Show what the meter has read once `allows_world` agrees, and then `record_world`."""

    def __init__(self, meter: Meter, is_on: bool = True) -> None:
        self._meter, self._is_on = meter, is_on
        count = len(meter.lights)
        self._jumps, self._any = count, count + 1  # their times come after those of the lights
        self._times = [-_SECOND_MS] * (_MOST * (count + 2))  # the last of each, newest first
        self._lows, self._highs, self._ways = [0] * count, [0] * count, [0] * count
        self._shown_alive = list(meter.alive)
        self._has_bands = self._shows_world = False
        self._slowed_at = -_SECOND_MS

    def lose_track(self) -> None:
        """Text is not measured. So as it comes or goes, every window is taken to swing."""
        self._has_bands = False

    def allows_world(self, now: int) -> bool:
        if not self._is_on:
            return True
        # A start and its first burst or collapse pass at once. Any more jumps are evenly spaced.
        if self._has_jumped() and not self._has_room(
            self._jumps, now, self._has(3, self._jumps, now)
        ):
            return False
        # Five swings pass at full speed. Once one has had to wait, the rest are evenly spaced.
        is_spaced = now - self._slowed_at < _SECOND_MS
        if self._has_room(self._any, now, is_spaced):
            return True
        lights, has_bands = self._meter.lights, self._has_bands
        lows, highs = self._lows, self._highs
        for at in range(len(lights)):
            if has_bands and lows[at] <= lights[at] <= highs[at]:
                continue
            if self._would_swing(at) and not self._has_room(at, now, is_spaced):
                self._slowed_at = now
                return False
        return True

    def record_world(self, now: int) -> None:
        if self._has_jumped():
            self._add(self._jumps, now)
        alive = self._meter.alive
        for at in range(len(alive)):
            self._shown_alive[at] = alive[at]
        has_swung = False
        lights, has_bands = self._meter.lights, self._has_bands
        lows, highs = self._lows, self._highs
        for at in range(len(lights)):
            light = lights[at]
            if has_bands and lows[at] <= light <= highs[at]:
                continue
            if self._would_swing(at):
                self._add(at, now)
                has_swung = True
            if not has_bands:
                # Where the light stood under the text is unknown, so half a swing may complete one.
                lows[at], highs[at], self._ways[at] = light - SWING // 2, light + SWING // 2, 0
            elif light > highs[at]:
                highs[at] = light
                if light > lows[at] + SWING:
                    lows[at], self._ways[at] = light - SWING, 1
            else:
                lows[at] = light
                if light < highs[at] - SWING:
                    highs[at], self._ways[at] = light + SWING, -1
        if has_swung:
            self._add(self._any, now)
        self._has_bands = self._shows_world = True

    def allows_text(self, now: int) -> bool:
        is_full = any(self._has(_MOST, at, now) for at in range(self._jumps + 1))
        return not (self._is_on and is_full)

    def record_text(self, now: int) -> None:
        for at in range(self._any + 1):
            self._add(at, now)
        self._has_bands = self._shows_world = False

    def _would_swing(self, at: int) -> bool:
        if not self._has_bands:
            return True
        light = self._meter.lights[at]
        if light > self._lows[at] + SWING:
            return self._ways[at] != 1
        return light < self._highs[at] - SWING and self._ways[at] != -1

    def _has_jumped(self) -> bool:
        alive, shown = self._meter.alive, self._shown_alive
        for at in range(len(alive)):
            if abs(alive[at] - shown[at]) > _JUMP_CELLS:
                return True
        return not self._shows_world

    def _has(self, count: int, at: int, now: int, within: int = _SECOND_MS) -> bool:
        """Has it happened this often lately?"""
        return self._times[_MOST * at + count - 1] > now - within

    def _has_room(self, at: int, now: int, is_spaced: bool) -> bool:
        is_too_soon = is_spaced and self._has(1, at, now, _SPACING_MS)
        return not (is_too_soon or self._has(_MOST - 1, at, now))

    def _add(self, at: int, now: int) -> None:
        times = self._times
        for place in range(_MOST * at + _MOST - 1, _MOST * at, -1):
            times[place] = times[place - 1]
        times[_MOST * at] = now
