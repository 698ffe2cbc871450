"""Which picture shows a run, the core's own or a themed one, and how far that has glided."""

from __future__ import annotations

from explorer.model import theme as themes
from explorer.screen.ageing import FULL
from explorer.screen.shades import as_theme
from explorer.screen.themed_picture import ThemedPicture
from explorer.show.run import DISSOLVE_MS, GLIDE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.cores.choice import Core
    from explorer.files.settings import Settings
    from explorer.screen.panel import Panel
    from explorer.show.run import Run

_SHORTEST_GLIDE_MS, _LONGEST_GLIDE_MS = 2 * GLIDE_MS, 700


class Coloring:
    """Classic colours need the themed picture only while they glide or dissolve."""

    def __init__(self, panel: Panel, settings: Settings) -> None:
        self._panel, self._settings = panel, settings
        self.label_color = 0
        self.themed = ThemedPicture(panel.grid, panel.levels)
        self.theme: list[int] = []
        self.is_classic = True

    def lead_in(self, run: Run, core: Core, may_show: bool) -> None:
        """Before the core is made ready for a gentle run: keep the picture, to dissolve from."""
        if not may_show or self._panel.lines_over_world is None:
            self.themed.bitmap.fill(0)
        elif self._panel.layer is not self.themed:
            self.themed.begin(self._panel.picture, self.theme)

    def hurry(self, run: Run, core: Core) -> bool:
        """Show the dissolve half done, before the core is ready to step. If so, do not `begin`."""
        panel = self._panel
        core.fill(run.start.world)
        core.paint()
        self.begin(run, False)
        self._head_start = DISSOLVE_MS // 2
        self.glide(run, False)
        if panel.admits((), panel.clock()):
            panel.show_world(())
        return True

    def begin(self, run: Run, is_paused: bool) -> None:
        """The core has painted its first generation."""
        panel, themed = self._panel, self.themed
        self._head_start = 0
        self.set_theme(run)
        if run.is_gentle and not is_paused and self._suits_themed():
            themed.dissolve(panel.picture, self.theme)
        elif self._needs_themed(run, is_paused):
            themed.begin(panel.picture, self.theme)
        else:
            panel.use(panel.picture)
            return
        panel.use(themed)

    def set_theme(self, run: Run) -> None:
        """`settle` brings it in."""
        settings = self._settings
        own = themes.colors(run.dial.options.theme, settings.own_theme)
        self.theme, self.is_classic = own or as_theme(run.rule, settings.colors), not own
        self.label_color = themes.label_color(own)

    def settle(self, run: Run, is_paused: bool) -> None:
        """End any dissolve, and suit the picture to the run's theme and pace."""
        panel, themed = self._panel, self.themed
        if not self._needs_themed(run, is_paused):
            if panel.layer is themed:
                panel.use(panel.picture)
        elif panel.layer is not themed or themed.is_dissolving:
            themed.begin(panel.picture, self.theme)
            panel.use(themed)
        elif themed.theme is not self.theme:
            themed.recolor(self.theme)
            panel.recolor()

    def advance(self) -> None:
        """The core has painted the next generation."""
        if self._panel.layer is self.themed:
            self.themed.advance(self._panel.picture)
            self._panel.meter.count()  # `glide` recolours it
        else:
            self._panel.meter.read()

    def glide(self, run: Run, is_paused: bool) -> bool:
        """Bring the colours up to the present. Whether that has changed them."""
        themed = self.themed
        if self._panel.layer is not themed or themed.phase == FULL:
            return False
        span = 0 if is_paused else DISSOLVE_MS if themed.is_dissolving else self.glide_ms(run)
        # Each picture is as the world will be when the next is due, so the last is exact.
        time = run.time_on_show() + GLIDE_MS + self._head_start * themed.is_dissolving
        phase = min(FULL, FULL * time // span) if span else FULL
        if themed.is_dissolving:  # dim LEDs have few levels, so at first nothing would change
            panel = self._panel
            levels = min(panel.limiter.percent, panel.brightness) * panel.levels // 100
            phase = max(phase, FULL // 2 // max(1, levels))
        has_moved = phase > themed.phase or not themed.phase
        if has_moved:
            themed.phase = max(1, phase)
            self._panel.recolor()
        return has_moved

    def _needs_themed(self, run: Run, is_paused: bool) -> bool:
        is_slow = run.period_ms() >= _SHORTEST_GLIDE_MS and not is_paused
        return not self.is_classic or (is_slow and self.glide_ms(run) > 0)

    def glide_ms(self, run: Run) -> int:
        period = run.period_ms()
        glides = period >= _SHORTEST_GLIDE_MS and self._settings.smooth and self._suits_themed()
        return min(period, _LONGEST_GLIDE_MS) if glides else 0

    def _suits_themed(self) -> bool:
        """The classic colours of far cubes are no trail."""
        return not self.is_classic or self._panel.picture.scale == 1
