"""The show: it obeys commands, and steps and paints as each falls due. It never waits."""

from __future__ import annotations

import rules
from explorer.device.heap import BriefImports, plug_holes
from explorer.device.optional import left_out
from explorer.screen.captions import Captions
from explorer.screen.panel import Panel
from explorer.show.favourites import Favourites
from explorer.show.playlist import Playlist
from explorer.status import Status

try:
    from ulab import numpy  # noqa: F401
except ImportError:
    from explorer.world.longint_core import LongIntCore as Core
else:
    from life_core import UlabCore as Core  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.commands import Command
    from explorer.device.hardware import Hardware
    from explorer.dial import Dial
    from explorer.files.settings import Settings
    from explorer.screen.self_test import SelfTest
    from explorer.show.favourites import Favourite
    from explorer.show.run import Run

_IDLE_MS = 30
_RETRY_MS = 10
_TURN_MS = 1000  # wheels that are not heard of again for this long are taken to have stopped


class Show:
    def __init__(self, hardware: Hardware, settings: Settings) -> None:
        self._favourites = Favourites(hardware.nvm)
        self.status = Status(settings.grid, settings.dial, self._favourites)
        self.panel = Panel(hardware.display, settings, hardware.now)
        self._captions = Captions(self.panel)
        self._playlist = Playlist(self.status, settings, hardware.random_seed(), self._on_say)
        self._core = Core(settings.grid, self.panel.bitmap)
        self._settings = settings
        self._self_test: SelfTest | None = None
        self._wheels: tuple[list[int] | None, str] = (None, "")
        self._wants_run = False  # until the wheels are read, nobody knows what to play
        self._steps_asked = 0
        self._now = 0
        self._turning_until = 0
        self._plugs: object = None
        self._captions.say_all(settings.problems)

    @property
    def run(self) -> Run | None:
        return self.status.run

    def obey(self, command: Command) -> None:
        getattr(self, "_on_" + command[0])(*command[1:])
        self._note_changing()

    def step(self, now: int) -> None:
        """Work out the next generation, or begin the next run, if one is due."""
        status = self.status
        run = status.run
        is_playing = status.shows_world and not status.is_paused
        if run and is_playing:
            run.age += now - self._now
        self._now = now
        if run and not (self._wants_run or self._captions.are_waiting or self._is_unseen(run)):
            if is_playing:
                self._steps_asked = 0
                if run.wait() <= 0:
                    self._step(run)
            elif self._steps_asked:
                self._steps_asked -= 1
                self._step(run)
        if self._wants_run:
            self._begin_run()
        if status.is_changing:
            self._note_changing()

    def paint(self, now: int) -> int:
        """Put up the self test, a caption or the world. Gives the time at which more is due."""
        status, panel = self.status, self.panel
        run, wait = status.run, _IDLE_MS
        if self._self_test:
            self._self_test.draw(status.test_page, *self._wheels)
        elif self._wants_run:
            wait = 0
        elif not self._captions.hold_panel(now) and run:
            wait = self._paint_world(run)
        status.shows_world = panel.lines_over_world is not None
        return now + min(wait, _IDLE_MS)

    def _is_unseen(self, run: Run) -> bool:
        return run.is_pending or self.panel.lines_over_world is not run.epitaph

    def _step(self, run: Run) -> None:
        if run.is_over():
            self._wants_run = True
        else:
            run.step()
            self.panel.guard.look_at(run.halves)

    def _paint_world(self, run: Run) -> int:
        if self._is_unseen(run):
            lines = run.epitaph
            if not self.panel.admits(lines):
                return _RETRY_MS
            if run.is_pending:
                run.paint()
            self.panel.show_world(lines)
            if self._steps_asked or lines is not run.epitaph:
                return 0
        return _IDLE_MS if self.status.is_paused else run.wait()

    def _begin_run(self) -> None:
        status, settings = self.status, self._settings
        before = status.run
        self._plugs = None
        if before:
            before.stop_looking()
        run = self._playlist.next_run()
        if not run:
            return
        if before and before.has_begun:
            print(before)
        if not before or run.rule != before.rule:
            self._captions.show_rule(run.rule, status.is_paused)
        status.run, status.shows_world, self._wants_run = run, False, False
        moves_on_early = run.dial.is_tour or status.plays_favourites or settings.move_on_early
        run.load(self._core, settings.max_rate, moves_on_early)
        self.panel.guard.look_at(run.halves, before=(0, 0))
        self._plugs = plug_holes()

    def _note_changing(self) -> None:
        is_turning = self._now < self._turning_until
        self.status.is_changing = self._wants_run or is_turning or not self.status.run

    def _follow(self, dial: Dial, plays_favourites: bool) -> None:
        status = self.status
        if plays_favourites or dial.density != status.dial.density:
            status.own_world = None
        status.dial, status.plays_favourites = dial, plays_favourites
        self._playlist.rewind()
        self._on_next()

    def _on_contacts(self, contacts: list[int] | None, digits: str) -> None:
        """Note how the wheels stand, for the self test."""
        self._wheels = contacts, digits

    def _on_turn(self, digits: str) -> None:
        """Show the digits of wheels that are still moving."""
        self._turning_until = self._now + _TURN_MS
        self._captions.show_digits(digits)

    def _on_dial(self, dial: Dial) -> None:
        """The wheels have come to rest. Only a new rule or density starts a run.

        The self test stays up, since turning the wheels is part of it.
        """
        status = self.status
        self._turning_until = 0
        is_same = dial.with_pace_of(status.dial).digits == status.dial.digits
        if is_same and (status.run or self._wants_run) and not status.plays_favourites:
            self._on_pace(dial)
        else:
            self._follow(dial, False)

    def _on_play(self, dial: Dial, seed: int | None) -> None:
        """Play a dial from its beginning, and leave the self test."""
        if seed is not None:
            self._playlist.seed, self.status.own_world = seed, None
        self._on_test(0)
        self._follow(dial, False)

    def _on_pace(self, dial: Dial) -> None:
        """Go on with whatever is playing, at this length and delay."""
        status = self.status
        status.dial = status.dial.with_pace_of(dial)
        if status.run and not self._wants_run:
            status.run.dial = status.run.dial.with_pace_of(dial)

    def _on_start(self, world: bytes | None, stays: bool) -> None:
        """Begin the same rule again, from this world or else from the next seed.

        A world that stays starts every run, until a seed, a new density or the favourites.
        """
        self._on_test(0)
        self.status.own_world = world if stays else None
        self._playlist.repeat(None if stays else world)
        self._wants_run, self._steps_asked = True, 0

    def _on_resume(self, dial: Dial) -> None:
        """Take up a tour or the favourites, which have just been asked for, at this rule."""
        self._playlist.resume(dial)

    def _on_next(self) -> None:
        self._captions.cut_short()
        self._wants_run, self._steps_asked = True, 0

    def _on_pause(self, is_paused: bool) -> None:
        self.status.is_paused = is_paused

    def _on_step(self) -> None:
        """Go on by one generation, while paused."""
        self._captions.dismiss()
        self._steps_asked += 1

    def _on_toggle_favourite(self, rule: int, density: int) -> None:
        digits, in_full = rules.octal(rule), f"{rules.in_full(rule)} at density {density}"
        try:
            done = "kept" if self._favourites.toggle(rule, density) else "dropped"
        except ValueError as error:
            cause = str(error).split(":")[0]
            self._on_say(f"NOT KEPT: {cause} {digits}", f"Not kept: {in_full}: {error}.")
        else:
            self._on_say(f"FAVOURITE {done} {digits}", f"Favourite {done}: {in_full}.")
            self._on_list_favourites()

    def _on_set_favourites(self, favourites: list[Favourite]) -> None:
        """Raises ValueError if they cannot be kept."""
        self._favourites.write(favourites)

    def _on_list_favourites(self) -> None:
        favourites = self.status.favourites
        print(f"Favourites: {len(favourites)}")
        for rule, density in favourites:
            print(" ", self.status.dial.with_rule(rule).with_density(density))

    def _on_play_favourites(self) -> None:
        if self.status.favourites:
            self._on_test(0)
            self._follow(self.status.dial, True)
            self.status.is_paused = False
            self._on_say("PLAYING FAVOURITES", "Playing the favourites.")
        else:
            self._on_say("NO FAVOURITES YET", "No favourites yet: hold UP to keep one.")

    def _on_test(self, page: int) -> None:
        """Turn to a page of the self test. Any page that it lacks ends it."""
        if page and not self._self_test:
            try:
                with BriefImports():
                    from explorer.screen.self_test import SelfTest
            except Exception as error:
                self._on_say(*left_out("self test", error))
                return
            self._self_test = SelfTest(self.panel, self._settings.colors)
        if self._self_test and not 0 < page <= self._self_test.pages:
            self._self_test, page = None, 0
            if not self._wants_run:
                self._playlist.repeat(None)  # the wheel test has drawn over the world
            self._on_next()
        self.status.test_page = page

    def _on_say(self, brief: str, in_full: str) -> None:
        self._captions.say(brief, in_full)

    def _on_skip_caption(self) -> None:
        self._captions.dismiss()
