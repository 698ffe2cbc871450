"""Colours a run on a board with no room for a themed picture. It neither glides nor dissolves.

A theme gives it three colours, which take the place of the newborn's, survivor's and ghost's.
"""

from __future__ import annotations

from explorer.model import theme as themes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.cores.choice import Core
    from explorer.files.settings import Settings
    from explorer.screen.panel import Panel
    from explorer.show.run import Run


class PlainColoring:
    """coloring.py says what each method is for."""

    def __init__(self, panel: Panel, settings: Settings) -> None:
        self._panel, self._settings = panel, settings
        self.advance = panel.meter.read
        self.label_color = 0

    def lead_in(self, run: Run, core: Core, may_show: bool) -> None:
        """Cut to its start, which stands for a while anyway."""
        if may_show:
            core.fill(run.start.world)
            core.paint()
            self.set_theme(run)
            if self._panel.admits((), self._panel.clock()):
                self._panel.show_world(())

    def hurry(self, run: Run, core: Core) -> bool:
        return False

    def begin(self, run: Run, is_paused: bool) -> None:
        self.set_theme(run)

    def set_theme(self, run: Run) -> None:
        own = themes.colors(run.dial.options.theme, self._settings.own_theme)
        colors = [0, own[0], own[themes.AGES], own[2]] if own else self._settings.colors
        self._panel.picture.recolor(colors)
        self._panel.use(self._panel.picture)
        self.label_color = themes.label_color(own)

    def settle(self, run: Run, is_paused: bool) -> None:
        pass

    def glide(self, run: Run, is_paused: bool) -> bool:
        return False
