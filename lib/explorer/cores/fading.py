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
        digits = age_digits(oldest)
        super().__init__(tiling, bitmap, 1 + digits)
        self._oldest, self._digits = oldest, digits
        self._has_shading = False
        self._colors = [blank(self._size) for _ in range(3)]

    def start(self, rule: int, world: bytes) -> None:
        if self._rule < 0:  # only now, since the compiler would leave no gap for a large buffer
            from explorer.cores.wiring_pictures import ageing

            self._age = ageing(self._oldest, self._digits, self._size)
        super().start(rule, world)

    def fill(self, world: bytes) -> None:
        world = with_known_ages(world, self._tiling.world_bytes, self._oldest)
        if not self._has_shading:
            from explorer.cores.wiring_pictures import shading

            self._shade, self._has_shading = shading(self._oldest, self._digits, self._size), True
        super().fill(world)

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


def age_digits(oldest: int) -> int:
    return oldest and len(bin(oldest)) - 2


def with_known_ages(world: bytes, size: int, oldest: int) -> bytes:
    """A world that was made for more states has ages that this rule lacks. They are dead."""
    planes = [int.from_bytes(world[at : at + size], "big") for at in range(size, len(world), size)]
    too_old = 0  # by the digits so far, of which the highest decides
    for digit, plane in enumerate(planes):
        too_old = too_old & plane if oldest >> digit & 1 else too_old | plane
    if not too_old or oldest >> len(planes):
        return world
    return world[:size] + b"".join([(plane & ~too_old).to_bytes(size, "big") for plane in planes])
