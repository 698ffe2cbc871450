"""The show: one call that reads the controls, steps and paints as each falls due."""

from __future__ import annotations

from explorer.device.heap import plug_holes
from explorer.inputs.controls import Controls
from explorer.screen.captions import Captions
from explorer.show.playlist import Playlist

try:
    from ulab import numpy  # noqa: F401
except ImportError:
    from explorer.world.longint_core import LongIntCore as Core
else:
    from life_core import UlabCore as Core  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.device.hardware import Hardware
    from explorer.dial import Dial
    from explorer.files.settings import Settings
    from explorer.screen.self_test import SelfTest
    from explorer.show.favourites import Favourites
    from explorer.show.run import Run

_POLL_MS = 30
_RETRY_MS = 10


class Show:
    def __init__(self, hardware: Hardware, settings: Settings) -> None:
        self.panel = hardware.panel
        self.captions = Captions(self.panel)
        self.playlist = Playlist(settings, hardware.random_seed(), self.captions.say)
        self.run: Run | None = None
        self.paused = False
        self.self_test: SelfTest | None = None
        self._settings = settings
        self._core = Core(self.panel.bitmap)
        self._wants_run = True
        self._steps_asked = 0
        self._now = 0
        self._poll_at = 0
        self._plugs: object = None
        while settings.problems:
            self.captions.say(*settings.problems.pop(0))
        self._controls = Controls(self, hardware, settings)

    def advance(self, now: int) -> int:
        """Do what is due at this millisecond, without waiting, and say when to call again."""
        if self.run and self.panel.quarters and not self.paused:
            self.run.age += now - self._now
        self._now = now
        # The controls come second, so that the time they take falls between two frames.
        due = self._draw(now) if self._controls.are_read else self._poll_at
        if now >= self._poll_at:
            self._poll_at = now + _POLL_MS
            if self._controls.poll(now):
                return now
        return min(due, now + _POLL_MS)

    def play(
        self, dial: Dial, seed: int | None = None, favourites: Favourites | None = None
    ) -> None:
        """Start a new run from this dial."""
        if seed is not None:
            self.playlist.seed = seed
        self.playlist.follow(dial, favourites)
        self.next_run()

    def turn_to(self, dial: Dial) -> None:
        """A new rule or density starts a run. A new length or delay applies to this one."""
        if self.playlist.favourites or dial.digits[:7] != self.playlist.dial.digits[:7]:
            self.play(dial)
        else:
            self.playlist.dial = dial
            if self.run and not self._wants_run:
                self.run.dial = dial

    def restart(self, seed: int | None = None, world: bytes | None = None) -> None:
        """Start a new run of the same rule."""
        if seed is not None:
            self.playlist.seed = seed
        self.playlist.repeat(world)
        self._wants_run = True

    def next_run(self) -> None:
        self.captions.cut_short()
        self._wants_run = True

    def step(self) -> None:
        """Go on by one generation, while paused."""
        self._steps_asked += 1

    def _draw(self, now: int) -> int:
        if self.self_test:
            self.self_test.draw()
        elif not self.captions.hold_panel(now):
            if self.run and not self._wants_run:
                return now + self._play(self.run)
            self._start_run()
            return now
        return now + _POLL_MS

    def _start_run(self) -> None:
        self._plugs = None
        if self.run:
            self.run.stop_looking()
        run = self.playlist.next_run()
        if not run:
            return
        if self.run and self.run.has_begun:
            print(self.run)
        if not self.run or run.rule != self.run.rule:
            self.captions.show_rule(run.rule, self.paused)
        self.run = run
        self._wants_run = False
        self._steps_asked = 0
        is_tour = run.dial.is_tour or bool(self.playlist.favourites)
        run.load(self._core, self._settings.max_rate, is_tour or self._settings.move_on_early)
        self._plugs = plug_holes()

    def _play(self, run: Run) -> int:
        """Show the next generation if it is due, or this one again after a caption."""
        if self.panel.quarters and not run.is_pending:
            if not self.paused:
                self._steps_asked = 0
                wait = run.wait()
                if wait > 0:
                    return wait
            elif self._steps_asked:
                self._steps_asked -= 1
            else:
                return _POLL_MS
            if run.is_over():
                self._wants_run = True
                return 0
            run.step()
        if not self.panel.admits(run.quarters):
            return _RETRY_MS
        if run.is_pending:
            run.paint()
        self.panel.show_world(run.quarters, run.epitaph)
        return run.wait()
