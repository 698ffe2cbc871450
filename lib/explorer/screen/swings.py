"""Two ways to count the swings of each light: exactly, and cheaply but never too few."""

from __future__ import annotations

from explorer.screen.light import SWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from explorer.screen.light import LightMeter


class Bands:
    """Each light lies in a band that is one swing wide, and pushes it up or down.

    A push that goes the other way from the one before is a swing. So is the first, since what came
    before it is unknown.
    """

    def __init__(self, lights: list[int]) -> None:
        self._floors = [light - SWING // 2 for light in lights]
        self._rising: list[bool | None] = [None] * len(lights)
        self._pushed: list[int] = []

    def swings(self, lights: list[int]) -> list[int]:
        """Which of these would swing. It changes nothing until `follow`."""
        floors, rising, swing = self._floors, self._rising, SWING
        self._pushed = [
            at for at in range(len(lights)) if not 0 <= lights[at] - floors[at] <= swing
        ]
        return [at for at in self._pushed if rising[at] is not (lights[at] > floors[at])]

    def follow(self, lights: list[int]) -> None:
        for at in self._pushed:
            self._rising[at] = is_rising = lights[at] > self._floors[at]
            self._floors[at] = lights[at] - SWING * is_rising


class Spans:
    """A *span* is a time in which a window's live cells vary too little in number for a swing.

    One swing may end in it, but no second can. So this needs no count of survivors.
    """

    def __init__(self, meter: LightMeter, alive: Sequence[int], were_alive: Sequence[int]) -> None:
        self._meter = meter
        self._latest = alive
        self._least = list(map(min, alive, were_alive))
        self._most = list(map(max, alive, were_alive))

    def widen(self, alive: Sequence[int], were_alive: Sequence[int]) -> list[int] | None:
        """Take in a world. Gives the lights whose spans it ends, or None if no span can hold it."""
        meter, least, most = self._meter, self._least, self._most
        ended: list[int] = []
        is_new, self._latest = were_alive is not self._latest, alive
        for at in range(len(alive)):
            if least[at] <= alive[at] <= most[at] and not is_new:
                continue
            low, high = min(alive[at], were_alive[at]), max(alive[at], were_alive[at])
            wider = min(low, least[at]), max(high, most[at])
            if meter.is_steady(*wider):
                least[at], most[at] = wider
            elif meter.is_steady(low, high):
                least[at], most[at] = low, high
                ended += range(at, meter.size, len(alive))
            else:
                return None
        return ended
