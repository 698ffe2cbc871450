"""The LEDs: the world or three lines of text. Nothing reaches them but through the flash guard."""

from __future__ import annotations

import displayio

import palette
from explorer.screen.flash_guard import FlashGuard, is_jump
from explorer.screen.lettering import LINES, Line
from explorer.world.grid import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from framebufferio import FramebufferDisplay

    from explorer.files.settings import Settings

LINE_PITCH = 11  # capitals are 8 rows high, so three lines fit where the font expects two

_WHITE = (0xBBBBBB,) * LINES


class Panel:
    def __init__(
        self, display: FramebufferDisplay, settings: Settings, clock: Callable[[], int]
    ) -> None:
        self.bitmap = displayio.Bitmap(WIDTH, HEIGHT, 4)
        self.quarters: Sequence[int] | None = None  # of the world on show, if one is
        self._display = display
        self._clock = clock
        self._brightness = settings.brightness
        self._guard = FlashGuard(settings.flash_guard)
        self._lines: Sequence[str] = ()
        self._is_readout = False
        self._world_jumps = False

        colors = displayio.Palette(4)
        for index, color in enumerate(palette.dim_apart(settings.colors, self._brightness)):
            colors[index] = color
        self._world = displayio.TileGrid(self.bitmap, pixel_shader=colors)
        self._text = [Line() for _ in range(LINES)]
        group = displayio.Group()
        group.append(self._world)
        for line in self._text:
            group.append(line.tiles)
        display.auto_refresh = False
        display.root_group = group

    def admits(self, quarters: Sequence[int]) -> bool:
        """May a world with these live cells in its quarters be shown now? Ask before each."""
        self._world_jumps = self.quarters is None or is_jump(self.quarters, quarters)
        return not self._world_jumps or self._guard.allows_generation(self._clock())

    def show_world(self, quarters: Sequence[int], lines: Sequence[str]) -> None:
        """Show the bitmap, with any lines of text over it."""
        if self.quarters is None or lines is not self._lines:
            self._write(lines, _WHITE)
            self._world.hidden = self._is_readout = False
        self.quarters = quarters
        self._refresh(self._world_jumps)

    def show_text(
        self,
        lines: Sequence[str],
        colors: Sequence[int] = _WHITE,
        is_readout: bool = False,
        over_bitmap: bool = False,
    ) -> bool:
        """Show text in place of the world, unless the guard says not yet.

        All text counts as a jump in light, but for a readout of the wheels that replaces another.
        """
        jumps = not (is_readout and self._is_readout)
        if jumps and not self._guard.allows_text(self._clock()):
            return False
        self._write(lines, colors)
        self._world.hidden = not over_bitmap
        self._is_readout = is_readout
        self.quarters = None
        self._refresh(jumps)
        return True

    def _write(self, lines: Sequence[str], colors: Sequence[int]) -> None:
        self._lines = lines
        top = (HEIGHT - LINE_PITCH * (len(lines) - 1)) // 2
        for row, line in enumerate(self._text):
            text = lines[row] if row < len(lines) else ""
            line.write(text, palette.dim(colors[row], self._brightness), top + LINE_PITCH * row)

    def _refresh(self, jumps: bool) -> None:
        self._display.refresh()
        if jumps:
            # Timed afterwards, so that slow drawing cannot bring two jumps closer.
            self._guard.record(self._clock())
