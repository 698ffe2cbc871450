"""The core for Generations rules: a cell that dies fades for a time, and cannot be born meanwhile.

After the plane of the living come those of the binary digits of each cell's *age*, the generations
for which it has been fading. At age 1 it is an ordinary ghost, and after that a dimmer shade.
"""

from __future__ import annotations

from explorer.cores.flat import FlatCore
from explorer.cores.words import blank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from explorer.model.tiling import Tiling


class FadingCore(FlatCore):
    def __init__(self, tiling: Tiling, bitmap: Bitmap, states: int) -> None:
        oldest = states - 2
        digits = len(bin(oldest)) - 2
        super().__init__(tiling, bitmap, 1 + digits)
        from explorer.cores.wiring_pictures import ageing, shading

        self._age = ageing(oldest, digits, self._size)
        self._shade = shading(oldest, digits, self._size)
        self._oldest, self._digits = oldest, digits
        self._colors = [blank(self._size) for _ in range(3)]

    def start(self, rule: int, world: bytes) -> None:
        """A world that was made for more states has ages that this rule lacks. They are dead."""
        size = self._tiling.world_bytes
        planes = [int.from_bytes(world[at : at + size], "big") for at in range(0, 5 * size, size)]
        known = 0
        for age in range(1, self._oldest + 1 if any(planes[1:]) else 0):
            cells = -1
            for digit, plane in enumerate(planes[1:]):
                cells &= plane if age >> digit & 1 else ~plane
            known |= cells
        ages = [(plane & known).to_bytes(size, "big") for plane in planes[1 : 1 + self._digits]]
        super().start(rule, world[:size] + b"".join(ages))

    def step(self) -> None:
        FlatCore.step(self)
        age, old, new = self._age, self._before, self._cells
        for at in range(self._size):
            age(old, new, at)

    def paint(self) -> None:
        shade, old, new = self._shade, self._before, self._cells
        ones, twos, fours = self._colors
        for at in range(self._size):
            shade(old, new, ones, twos, fours, at)
        if shapes := self._shapes:
            for digit in range(3):
                shapes.draw(self._colors[digit], shapes.planes[digit])
            ones, twos, fours = shapes.planes
        self._painter.paint_three(ones, twos, fours)
