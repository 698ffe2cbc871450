"""The S3's core for hexagons, pentagons and triangles that fade."""

from __future__ import annotations

from ulab import numpy as np

from explorer.cores.flat import FlatCore
from explorer.cores.s3.arrays import ZERO, constants
from explorer.cores.s3.planes import PlaneCore
from explorer.model import geometry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from displayio import Bitmap

    from explorer.cores.formula import Plane
    from explorer.cores.s3.planes import Step
    from explorer.cores.words import Words
    from explorer.model.tiling import Tiling

_LEFT, _RIGHT, _ONE_PIXEL = constants(0xF0F0), constants(0x0F0F), constants(16)


class TileCore(PlaneCore):
    def __init__(self, tiling: Tiling, bitmap: Bitmap, states: int) -> None:
        super().__init__(tiling, bitmap, states)
        self._flat = FlatCore(tiling, bitmap)
        # A byte has two cells, or two LEDs. So a colour goes from either half to either half.
        self._moved = [bytearray(8 * self._planes[0].size) for _ in range(4)]
        colors = [_rows(each, tiling.height) for each in self._moved]
        self._copies = list(_copies(tiling, colors, _rows(bitmap, bitmap.height)))

    def _step_of(self, rule: int) -> Step:
        self._flat.start(rule, b"")
        return _FlatStep(self._flat)

    def _show(self, pixels: bytearray) -> None:
        cells, whole = _words(pixels), _words(self._bitmap)
        left, right = cells & _LEFT, cells & _RIGHT
        for at, colors in enumerate((left, left // _ONE_PIXEL, right * _ONE_PIXEL, right)):
            self._moved[at][:] = colors.tobytes()
        whole *= ZERO
        for leds, colors in self._copies:
            leds += colors


class _FlatStep:
    """These cells are so few that the living step as quickly on small integers."""

    def __init__(self, core: FlatCore) -> None:
        self._core = core

    def next_cells(self, alive: Plane, none: Plane, full: Plane) -> Plane:
        cells = _words(self._core.state())
        cells *= ZERO
        cells += alive
        self._core.step()
        return _words(self._core.state())


def _words(memory: bytearray | Bitmap | Words) -> Plane:
    return np.frombuffer(memory, dtype=np.uint16)


def _rows(memory: bytearray | Bitmap, count: int) -> Plane:
    whole = np.frombuffer(memory, dtype=np.uint8)
    return whole.reshape((count, whole.size // count))


def _copies(tiling: Tiling, colors: list[Plane], pixels: Plane) -> Iterator[tuple[Plane, Plane]]:
    """Views of LEDs and of their cells. Shapes repeat after four LEDs, but hexagons' rows slide."""
    across, down = 4 // tiling.pitch, tiling.height if tiling.twist else 2
    count = tiling.width // across
    for y in range(down):
        for x in range(across):
            for led_x, led_y in geometry.leds(tiling, x, y):
                leds = pixels[led_y :: 2 * down, led_x % 4 // 2 :: 2]
                cells = colors[x % 2 * 2 + led_x % 2][y::down, x // 2 :: across // 2]
                wrapped = led_x // 4 % count
                yield leds[:, wrapped:], cells[:, : count - wrapped]
                if wrapped:
                    yield leds[:, :wrapped], cells[:, count - wrapped : count]
