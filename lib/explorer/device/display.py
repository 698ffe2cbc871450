"""Opens the LED matrix. It is apart from the other hardware because it must come first.

The driver takes its buffers from outside Python's heap. That heap doubles whenever it runs short,
so on the M4 it has taken nearly all the memory by the time the firmware is loaded.
"""

from __future__ import annotations

import palette
from explorer.device.heap import BriefImports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebufferio import FramebufferDisplay

    from explorer.files.settings import Settings


def open_display(settings: Settings) -> FramebufferDisplay:
    with BriefImports():
        from adafruit_matrixportal.matrix import Matrix
    display = Matrix(
        bit_depth=palette.BIT_DEPTH, color_order=settings.color_order, rotation=settings.rotation
    ).display
    # Until the panel is ready: left alone, the display would show the console's text.
    display.root_group = None
    return display
