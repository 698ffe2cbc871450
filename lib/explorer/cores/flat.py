"""The core for any flat grid. It applies a rule's circuit to 16 cells at a time."""

from __future__ import annotations

from explorer.cores.words import Painter, blank, fill, wide_word
from explorer.model import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from displayio import Bitmap

    from explorer.cores.shapes import Shapes
    from explorer.cores.words import Words
    from explorer.model.tiling import Tiling


class FlatCore:
    _step_rows: Callable[..., object]

    def __init__(
        self, tiling: Tiling, bitmap: Bitmap, planes: int = 1, is_slow: bool = False
    ) -> None:
        self._tiling, self._rule, self._is_slow = tiling, -1, is_slow
        self._across = across = max(1, tiling.width // 16)
        self._size = size = across * tiling.height
        self._cells, self._before = blank(planes * size), blank(planes * size)
        self._odd_rows = [range(across + column, size, 2 * across) for column in range(across)]
        self._painter = Painter(bitmap)
        self._shapes: Shapes | None = None
        if tiling.kind > family.VON_NEUMANN:
            from explorer.cores.shapes import Shapes

            self._shapes = Shapes(tiling)

    def start(self, rule: int, world: bytes) -> None:
        if rule != self._rule:
            self._step_rows = None  # type: ignore[assignment]  # so that it is freed first
            self._rule, self._step_rows = rule, self._step_of(rule)
            self._fills_space = 0 in family.counts(rule, 0)
        self.fill(world)

    def fill(self, world: bytes) -> None:
        fill(self._cells, world, self._tiling.width)
        fill(self._before, b"", self._tiling.width)
        if self._shapes:
            self._shapes.draw_next(self._before)

    def step(self) -> None:
        """Down each column of words, two rows at a time, with those above and below them."""
        old, new = self._cells, self._before
        self._cells, self._before = new, old
        across, size, twist = self._across, self._size, self._tiling.twist
        step_rows, fills_space = self._step_rows, self._fills_space
        for column in range(across):
            left, right = (column - 1) % across - column, (column + 1) % across - column
            above = wide_word(old, size - across, across, 16 * column + twist)
            upper = wide_word(old, 0, across, 16 * column)
            for at in self._odd_rows[column]:
                lower = (old[at + left] & 7) << 19 | old[at] << 3 | old[at + right] >> 13
                then = at + across
                if then < size:
                    below = (old[then + left] & 7) << 19 | old[then] << 3 | old[then + right] >> 13
                else:
                    below = wide_word(old, 0, across, 16 * column - twist)
                if upper or lower or above or below or fills_space:
                    step_rows(above, upper, lower, below, new, at)
                else:
                    new[at - across] = new[at] = 0
                above, upper = lower, below

    def paint(self) -> None:
        if shapes := self._shapes:
            shapes.draw_next(self._cells)
            self._painter.paint_two(shapes.planes[0], shapes.planes[1])
        else:
            self._painter.paint_two(self._cells, self._before)

    def state(self) -> Words:
        return self._cells

    def _step_of(self, rule: int) -> Callable[..., object]:
        if self._is_slow:
            from explorer.cores.slow_step import slow_step

            return slow_step(rule, self._across)
        from explorer.cores.wiring import flat_step

        return flat_step(rule, self._tiling, self._across, self._shapes)
