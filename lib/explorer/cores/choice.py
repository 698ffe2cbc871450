"""What every core does, and which one plays each family of rules."""

from __future__ import annotations

from explorer.cores.flat import FlatCore
from explorer.model import family
from explorer.model.tiling import Tiling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Protocol

    from displayio import Bitmap

    from explorer.model.grid import Grid

    State = array[int] | bytearray

    class Core(Protocol):
        def start(self, rule: int, world: bytes) -> None:
            """This, and making a core, import from the part loader.WIRING."""

        def fill(self, world: bytes) -> None:
            """The quick half of `start`. Then it can be painted, though not stepped."""

        def step(self) -> None: ...

        def paint(self) -> None:
            """Put this generation in the bitmap. Once, after each start or step."""

        def state(self) -> State:
            """Equal only for equal worlds, and all 0 for an empty one. It outlasts one step."""


def core_for(rule: int, panel: Grid, bitmap: Bitmap, has_ulab: bool, is_slow: bool = False) -> Core:
    """It plays any rule with the same `family.of_core`."""
    tiling = Tiling(rule, panel)
    if has_ulab:
        from explorer.cores.s3.choice import ulab_core

        if core := ulab_core(rule, tiling, bitmap):
            return core
    if tiling.kind == family.CUBIC:
        from explorer.cores.cubes import CubeCore

        return CubeCore(tiling, bitmap)
    if family.states(rule) > 2:
        from explorer.cores.fading import FadingCore

        return FadingCore(tiling, bitmap, family.states(rule))
    return FlatCore(tiling, bitmap, 1, is_slow)
