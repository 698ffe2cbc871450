"""The core for cubes, which are seen from the front: the near half bright, and the far half dim."""

from __future__ import annotations

from explorer.cores.words import Painter, blank, fill, wide_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from explorer.cores.words import Words
    from explorer.model.tiling import Tiling


class CubeCore:
    def __init__(self, tiling: Tiling, bitmap: Bitmap) -> None:
        """The bitmap has a pixel for each line of sight."""
        self._tiling, self._rule, self._has_shading = tiling, -1, False
        self._source = bytearray(912)  # of its circuit: now, since later there may be no gap
        self._across = max(1, tiling.width // 16)
        self._slice = self._across * tiling.height  # words
        size = self._slice * tiling.depth
        self._cubes, self._before, self._wide = blank(size), blank(size), [0] * size
        self._colors = [blank(self._slice) for _ in range(3)]
        self._painter = Painter(bitmap)

    def start(self, rule: int, world: bytes) -> None:
        if rule != self._rule:
            from explorer.cores.wiring import cube_step

            self._rule, self._next_word = rule, cube_step(rule, self._tiling, self._source)
        self.fill(world)

    def fill(self, world: bytes) -> None:
        if not self._has_shading:
            from explorer.cores.wiring_pictures import view

            self._view, self._has_shading = view(self._tiling.depth, self._slice), True
        fill(self._cubes, world, self._tiling.width)
        fill(self._before, b"", self._tiling.width)

    def step(self) -> None:
        old, new = self._cubes, self._before
        self._cubes, self._before = new, old
        wide, across, size, rule = self._wide, self._across, self._slice, self._next_word
        for at in range(len(old)):
            column = at % across
            wide[at] = wide_word(old, at - column, across, 16 * column)
        behind = size - len(old)  # a negative index wraps
        for here in range(len(old)):
            place = here % size
            up = here - place + (place - across) % size
            down = here - place + (place + across) % size
            new[here] = rule(
                wide[up], wide[here], wide[down],
                wide[up - size], wide[here - size], wide[down - size],
                wide[up + behind], wide[here + behind], wide[down + behind],
            )  # fmt: skip

    def paint(self) -> None:
        ones, twos, fours = self._colors
        for at in range(self._slice):
            self._view(self._before, self._cubes, ones, twos, fours, at)
        self._painter.paint_three(ones, twos, fours)

    def state(self) -> Words:
        return self._cubes
