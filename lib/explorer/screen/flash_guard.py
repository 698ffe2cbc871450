"""Keeps the panel to three flashes a second, the limit of WCAG 2.3.1, by making pictures wait.

A flash is two opposite *swings* of the light in a window (see light.py), so the limit is six
swings. A *jump* in the number of live cells is limited in the same way, whatever their colours.
"""

from __future__ import annotations

from explorer.screen.light import SWING, LightMeter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from explorer.world.grid import Grid
    from explorer.world.planes import Halves

_MOST = 6
_SECOND_MS = 1005  # with a margin for the clock's grain
# Worlds get five of the six. The last lets a turned wheel show at once.
_SPACING_MS = _SECOND_MS // (_MOST - 1)
_JUMP_CELLS = 128
_LONG_AGO = (-_SECOND_MS,) * _MOST


class FlashGuard:
    """`look_at` each world, show it once `allows_world` agrees, and then `record_world`.

    Each light is followed by a band that is one swing wide, and that it pushes up or down. A push
    that goes the other way from the one before is a swing.
    """

    def __init__(self, grid: Grid, colors: Sequence[int], is_on: bool) -> None:
        self._meter = meter = LightMeter(grid, colors)
        self._is_on = is_on
        self._dark = [0] * meter.size
        self._swings: list[tuple[int, ...]] = [_LONG_AGO] * meter.size  # when, oldest first
        self._jumps: tuple[int, ...] = _LONG_AGO
        self._swung_at = self._slowed_at = self._shown_at = -_SECOND_MS
        self._floors = [0] * meter.size  # of the bands
        self._ways = [0] * meter.size  # of their last pushes: 1 is up, -1 is down, 0 is unknown
        self._shown_lights: list[int] | None = None
        self._shown_alive: Sequence[int] | None = None
        self._lights = self._dark
        self._halves, self._alive, self._peak = (0, 0), meter.count(0, 0), 0
        self._pushed: Sequence[int] | None = None

    def look_at(self, halves: Halves, before: Halves | None = None) -> None:
        """Measure the next world. Its ghosts are from `before`, or the world last looked at."""
        if not self._is_on:
            return
        meter = self._meter
        if before:
            self._halves, self._alive = before, meter.count(*before)
            self._peak = max(self._alive)
        alive = meter.count(*halves)
        peak = max(alive)
        # Taking a dim world for black can only add swings, so it waits for a second with none.
        is_calm = self._shown_at - self._swung_at >= _SECOND_MS
        if is_calm and peak <= meter.most_in_the_dark >= self._peak:
            self._lights = self._dark
        else:
            self._lights = meter.lights(halves, alive, self._halves, self._alive)
        self._halves, self._alive, self._peak, self._pushed = halves, alive, peak, None

    def lose_track(self) -> None:
        """Text is not measured. So as it comes or goes, every window is taken to swing."""
        self._shown_lights = self._pushed = None

    def allows_world(self, now: int) -> bool:
        if not self._is_on:
            return True
        if self._pushed is None:
            self._compare()
        # A start and its first burst or collapse pass at once. Any more jumps are evenly spaced.
        if self._is_jump and not _has_room(self._jumps, now, now - self._jumps[-3] < _SECOND_MS):
            return False
        # A few swings pass at full speed. Once one has had to wait, the rest are evenly spaced.
        is_spaced = now - self._slowed_at < _SECOND_MS
        for at in self._swinging:
            if not _has_room(self._swings[at], now, is_spaced):
                self._slowed_at = now
                return False
        return True

    def record_world(self, now: int) -> None:
        if not self._is_on:
            return
        if self._pushed is None:
            self._compare()
        lights, floors, ways = self._lights, self._floors, self._ways
        for at in self._pushed or ():
            if self._shown_lights is None:
                floors[at], ways[at] = lights[at] - SWING // 2, 0
            elif lights[at] < floors[at]:
                floors[at], ways[at] = lights[at], -1
            else:
                floors[at], ways[at] = lights[at] - SWING, 1
        if self._is_jump or self._swinging:
            self._record(now, self._is_jump, self._swinging)
        self._shown_lights, self._shown_alive, self._shown_at = lights, self._alive, now
        self._pushed = None

    def allows_text(self, now: int) -> bool:
        return now - max(self._jumps, max(self._swings))[0] >= _SECOND_MS

    def record_text(self, now: int) -> None:
        if self._is_on:
            self._record(now, True, range(len(self._swings)))
            self._shown_alive = None
            self.lose_track()

    def _compare(self) -> None:
        """Find what would change, if the world last looked at followed the one on show."""
        alive, shown = self._alive, self._shown_alive
        self._is_jump = True
        if shown:
            for at in self._meter.tiles:
                if abs(alive[at] - shown[at]) > _JUMP_CELLS:
                    break
            else:
                self._is_jump = False
        lights, floors, ways = self._lights, self._floors, self._ways
        everywhere = range(len(lights))
        self._swinging: Sequence[int]
        if self._shown_lights is None:
            self._pushed = self._swinging = everywhere
        elif lights is self._shown_lights:
            self._pushed = self._swinging = ()
        else:
            self._pushed = [at for at in everywhere if not 0 <= lights[at] - floors[at] <= SWING]
            self._swinging = [
                at for at in self._pushed if ways[at] != (-1 if lights[at] < floors[at] else 1)
            ]

    def _record(self, now: int, is_jump: bool, swinging: Sequence[int]) -> None:
        if is_jump:
            self._jumps = self._jumps[1:] + (now,)
        for at in swinging:
            self._swings[at] = self._swings[at][1:] + (now,)
            self._swung_at = now


def _has_room(times: tuple[int, ...], now: int, is_spaced: bool) -> bool:
    return now - times[1] >= _SECOND_MS and not (is_spaced and now - times[-1] < _SPACING_MS)
