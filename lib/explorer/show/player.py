"""Steps and paints the run, its captions or the self test, as each falls due. It never waits."""

from __future__ import annotations

from explorer.cores.choice import core_for
from explorer.device import loader
from explorer.device.optional import Optional
from explorer.model import family
from explorer.show.fate import FateFinder
from explorer.show.run import GLIDE_MS
from explorer.show.transition import Transition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from explorer.cores.choice import Core
    from explorer.files.settings import Settings
    from explorer.screen.captions import Captions
    from explorer.screen.panel import Panel
    from explorer.show.queue import RunQueue
    from explorer.show.run import Run
    from explorer.show.status import Status

_IDLE_MS = GLIDE_MS  # the longest wait
_RETRY_MS = 10
_LATE_MS = 500  # since it was asked for. An M4 may need longer still to make its core ready
_TURN_MS = 1000  # wheels that are not heard of again for this long are taken to have stopped
_TEST_PAGES = 3


class Player:
    core: Core
    _finder: FateFinder

    def __init__(
        self, status: Status, settings: Settings, queue: RunQueue, panel: Panel, captions: Captions
    ) -> None:
        self.wants_run = False  # until the wheels are read, nobody knows what to play
        self.queue, self.panel = queue, panel
        self._status, self._settings, self._captions = status, settings, captions
        self._transition: Transition | None = None  # if the run is presented gently
        self._test_shown: object = None
        self._steps_asked = self._now = self._turning_until = 0
        self._owes_picture = False  # the flash guard is holding one back
        self.coloring: Coloring | PlainColoring
        if settings.abilities.is_crowded(panel.grid):
            from explorer.show.plain_coloring import PlainColoring

            self.coloring = PlainColoring(panel, settings)
        else:
            from explorer.show.coloring import Coloring

            self.coloring = Coloring(panel, settings)
        self._make_core(0)
        panel.use(panel.picture)

    def step(self, now: int) -> None:
        """Work out the next generation, or begin the next run, if one is due."""
        status = self._status  # and not the core, which `begin_run` may have to free
        run = status.run
        is_playing = status.shows_world and not status.is_paused
        if run and is_playing:
            run.age += now - self._now
        self._now = now
        is_held = self.wants_run or self._captions.are_waiting or status.test_page
        if run and self._is_on_show(run) and not is_held:
            is_due = run.wait() <= 0 if is_playing else self._steps_asked
            if self._steps_asked:
                self._steps_asked = 0 if is_playing else self._steps_asked - 1
            if is_due and run.is_over():
                self.wants_run = status.is_changing = True
            elif is_due:
                run.is_pending, run.was_stepped = True, run.was_stepped or status.is_paused
                self.coloring.settle(run, status.is_paused)
                self.core.step()
                self.core.paint()
                self.coloring.advance()
        if self.wants_run:
            self.begin_run()
        status.is_changing = self.wants_run or now < self._turning_until or not status.run

    def paint(self, now: int) -> int:
        """Put up the self test, a caption or the world. Gives the time at which more is due."""
        status, wait = self._status, _IDLE_MS
        if status.is_dark:
            self.panel.go_dark()
        elif status.test_page:
            self._paint_test()
        elif self._captions.hold_panel():
            if status.run and self._captions.shows_rule:
                status.run.is_named = True
        elif status.run:
            wait = self._paint_world(status.run, self.core)
        self.panel.relight()
        status.shows_world = self.panel.lines_over_world is not None
        return now + min(wait, _IDLE_MS)

    def ask_for_run(self) -> None:
        self._captions.cut_short(bool(self._status.run))
        self.wants_run = self._status.is_changing = True
        self._steps_asked = 0

    def ask_for_step(self) -> None:
        self._captions.dismiss()
        self._steps_asked += 1

    def pause(self, is_paused: bool) -> None:
        self._status.is_paused = is_paused
        if self._transition or self.panel.layer is not self.panel.picture:
            self._show_afresh()

    def set_theme(self) -> None:
        if run := self._status.run:
            self.coloring.set_theme(run)
            self._show_afresh()

    def set_rate(self) -> None:
        if run := self._status.run:
            own, most = run.dial.options.rate, self._settings.max_rate
            run.max_rate = self._status.rate or (min(own, most) if own and most else own or most)

    def show_turn(self, digits: str | None) -> None:
        """The digits of moving wheels, or None once they rest."""
        self._turning_until = self._now + _TURN_MS if digits else 0
        if digits:
            self._status.is_changing = True
            self._captions.show_digits(digits)

    def show_test(self, page: int) -> None:
        page = page if page <= _TEST_PAGES else 0
        if page:
            self._transition = None
        elif self._status.test_page:
            if not self.wants_run:
                self.queue.repeat(None)  # the wheel test has drawn over the world
            self.ask_for_run()
        self._status.test_page, self._test_shown = page, None

    def next_run(self, has_died: bool) -> Run:
        """`has_died` is of the run before."""
        status = self._status
        loader.bring(loader.LISTS if status.own_list == "favourites" else loader.NEXT_RUN)
        from explorer.show.next_run import RunMaker

        return RunMaker(self.queue, status, self._settings, self._captions.say).make(has_died)

    def begin_run(self) -> None:
        status, settings, panel = self._status, self._settings, self.panel
        self._transition = None
        if status.run and status.run.has_begun:
            print(status.run)
        rule_before, has_died = -1, False
        if status.run:
            rule_before, has_died = status.run.rule, status.run.has_died
            status.run.end()
        status.run, status.shows_world = None, False
        self._show_caption()
        run = self.next_run(has_died)
        from explorer.show.run_words import caption, label_of  # in every part that makes a run

        label, is_for_pauses = label_of(run, panel.grid.width)
        if run.rule != rule_before and settings.captions and not run.is_gentle:
            lines = caption(run.rule, status.is_paused, panel.layout.columns)
            self._captions.show_rule(lines)
        may_show = self._show_caption()
        if run.is_gentle:
            panel.limiter.expect_room()
            self.coloring.lead_in(run, self.core, may_show)
        is_new_core = family.of_core(run.rule) != panel.picture.rule
        if is_new_core:  # the old buffers go with the part, and leave their gap for the new
            self.core = self._finder = panel.picture = None  # type: ignore[assignment]
        loader.bring(loader.WIRING)
        if is_new_core:
            self._make_core(run.rule)
        core = self.core
        is_late = run.is_gentle and may_show and panel.clock() - self._now > _LATE_MS
        has_begun = is_late and not status.is_paused and self.coloring.hurry(run, core)
        core.start(run.rule, run.start.world)
        core.paint()
        run.look_for_fate(self._finder, core.state())

        if run.is_gentle or run.start.title:
            self._transition = Transition(run, panel, label * settings.captions, is_for_pauses)
        moves_on_early = run.dial.is_tour or status.own_list or settings.move_on_early
        run.moves_on_early = bool(moves_on_early) and not run.dial.options.rate
        run.has_end_caption = settings.captions and not self._transition
        status.run, self.wants_run, self._test_shown = run, False, None
        self.set_rate()
        if not has_begun:
            self.coloring.begin(run, status.is_paused)
        self._now = panel.clock()  # the time that all this took is no part of the run

    def _show_caption(self) -> bool:
        """Any caption is read while a run is made ready. True if the panel is free for a world."""
        status = self._status
        return not (status.is_dark or status.test_page or self._captions.hold_panel())

    def _make_core(self, rule: int) -> None:
        """With all the buffers that it needs, which then serve run after run."""
        board, grid = self._settings.abilities, self._status.grid
        self._finder = FateFinder()
        if family.states(rule) == 2:
            loader.drop_other_cores()
        bitmap = self.panel.new_picture(family.of_core(rule))
        self.core = core_for(rule, grid, bitmap, board.has_ulab, board.plays_only_wheels)
        self._finder.begin(rule, self.core.state())

    def _show_afresh(self) -> None:
        """With its label or without, and in new colours, which the guard takes for a swing."""
        if self._status.run and not self._status.test_page:
            self.coloring.settle(self._status.run, self._status.is_paused)
            self.panel.lines_over_world = None

    def _lines(self, run: Run) -> Sequence[str]:
        """The words that belong over the world now."""
        if self._transition:
            return self._transition.label(self._status.is_paused)
        return run.end_caption

    def _is_on_show(self, run: Run) -> bool:
        is_due = run.is_pending or self._owes_picture
        return not is_due and self.panel.lines_over_world is self._lines(run)

    def _paint_world(self, run: Run, core: Core) -> int:
        coloring, is_paused = self.coloring, self._status.is_paused
        if coloring.glide(run, is_paused) or not self._is_on_show(run):
            lines = self._lines(run)
            self._owes_picture = not self.panel.admits(lines, self._now)
            if self._owes_picture:
                return _RETRY_MS
            if run.is_pending:
                run.advance(core.state())
                if self._transition:
                    self._transition.attend()
            self.panel.show_world(lines, coloring.label_color if self._transition else 0)
            if self._steps_asked or lines is not self._lines(run):
                return 0
        return _IDLE_MS if is_paused else run.wait()

    def _paint_test(self) -> None:
        status = self._status
        content = status.contacts or "no wheels" if status.test_page == 1 else status.test_page
        if content == self._test_shown:
            return
        with Optional("self test", self._captions.say):
            loader.bring(loader.TEXT)
            from explorer.screen.self_test import show_page

            if self.panel.picture.rule:
                self.core = None  # type: ignore[assignment]  # so that it is freed first
                self._make_core(0)
            if show_page(
                self.panel,
                status.test_page,
                self._settings.colors,
                status.contacts,
                status.wheel_digits,
            ):
                self._test_shown = content
            return
        self.show_test(0)
