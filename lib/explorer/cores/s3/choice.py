"""Which rules have a core that uses ulab."""

from __future__ import annotations

from explorer.model import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from explorer.cores.s3.planes import PlaneCore
    from explorer.model.tiling import Tiling
    from life_core import UlabCore


def ulab_core(rule: int, tiling: Tiling, bitmap: Bitmap) -> UlabCore | PlaneCore | None:
    if not family.of(rule):
        from life_core import UlabCore

        return UlabCore(tiling, bitmap)
    if tiling.kind <= family.VON_NEUMANN:
        from explorer.cores.s3.planes import PlaneCore

        return PlaneCore(tiling, bitmap, family.states(rule))
    if tiling.kind != family.CUBIC and family.states(rule) > 2:
        from explorer.cores.s3.tiles import TileCore

        return TileCore(tiling, bitmap, family.states(rule))
    return None
