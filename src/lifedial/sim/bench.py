"""A virtual board on a workbench: the hands that turn its wheels, and the eye on its panel."""

from collections.abc import Callable
from functools import partial

import rules
from explorer.commands import PAUSE, PLAY, SKIP_CAPTION, STEP
from explorer.dial import Dial
from explorer.show.run import Run
from explorer.show.show import Show
from lifedial.render import pictures
from lifedial.sim.sketch import EMPTY_WORLD, Sketch, Stroke
from lifedial.sim.timeline import Timeline
from lifedial.virtual.player import Frame, Player

BUTTONS = ("UP", "DOWN")

# A tick ends at the panel's next refresh, or after a little more than a frame at full speed.
_SLICE_SECONDS = 0.003
_SLICES = 6
_WHEELS_SEEN_SECONDS = 0.05
_HOLD_SECONDS = 1.15


class Bench:
    def __init__(self, dial: Dial, seed: int | None, paused: bool) -> None:
        self._player = Player(dial, seed=seed)
        self.board = self._player.board
        self.dial = dial  # where the wheels stand, which the firmware may not have read yet
        self.held: set[str] = set()
        self.run: Run | None = None
        self.timeline = Timeline()
        self.sketch = Sketch(self.show)
        self.shown_at = self.board.time
        self._are_wheels_ahead = True
        self._is_replaying = False
        self._errands: list[tuple[float, Callable[[], None]]] = []
        self._refreshed_at: float | None = None
        self.board.panel.on_refresh.append(self._note_refresh)
        self.show.obey((PAUSE, paused))

    @property
    def show(self) -> Show:
        return self._player.show

    @property
    def is_paused(self) -> bool:
        return self.show.status.is_paused and not self._is_replaying

    @property
    def is_blank(self) -> bool:
        """Cleared for drawing, which the firmware takes for a world that has died."""
        return self.is_paused and self.sketch.playing == EMPTY_WORLD

    @property
    def rule(self) -> int | None:
        """The rule that plays, or the one that the wheels have just been turned to."""
        if self._are_wheels_ahead and not self.dial.is_tour:
            return int(self.dial.rule_digits, 8)
        return self.run.rule if self.run else None

    def pixels(self) -> pictures.Pixels:
        frame = self.timeline.on_show
        if frame and (self.timeline.behind or self.is_blank) and self.show.status.shows_world:
            return pictures.leds(frame.cells)
        return self.board.panel.pixels()

    def tick(self) -> list[Frame]:
        """Let the board run for about one frame, and give the run's new generations."""
        self._run_errands()
        self._refreshed_at = None
        frames = []
        for _ in range(_SLICES):
            frames += self._player.run(_SLICE_SECONDS)
            if self._refreshed_at is not None:
                break
        self.shown_at = self._refreshed_at or self.board.time
        frames = self._record(frames)
        self._follow_timeline()
        if self.sketch.strokes and self.timeline.on_show:
            self.start_from(self.sketch.with_strokes(self.timeline.on_show.world))
        return frames

    def set_wheel(self, wheel: int, digit: int) -> None:
        digits = self.dial.digits
        self._set_wheels(Dial(f"{digits[:wheel]}{digit}{digits[wheel + 1 :]}"))

    def turn(self, wheel: int, notches: int) -> None:
        self.set_wheel(wheel, (int(self.dial.digits[wheel]) + notches) % 10)

    def dial_rule(self, rule: int, world: bytes | None = None) -> None:
        self.dial_up(Dial(rules.octal(rule) + self.dial.digits[6:]), world=world)

    def dial_up(self, dial: Dial, seed: int | None = None, world: bytes | None = None) -> None:
        """Turn all the wheels. What wheels cannot say, such as a seed, is told to the show."""
        if seed is not None or world or dial.digits == self.dial.digits:
            self._later(_WHEELS_SEEN_SECONDS, partial(self._play, dial, seed, world))
        self._set_wheels(dial)

    def move_button(self, name: str, down: bool) -> None:
        if down != (name in self.held):
            self.held ^= {name}
            (self.board.press if down else self.board.release)(name)

    def hold_both(self) -> None:
        for name in BUTTONS:
            self.move_button(name, True)
            self._later(_HOLD_SECONDS, partial(self.move_button, name, False))

    def type_line(self, line: str) -> None:
        # Ctrl-C would end the firmware. It refuses any other control character by itself.
        self.board.console.type(line.replace("\x03", "\0") + "\r")

    def pause(self, paused: bool) -> None:
        self._is_replaying = False
        self.show.obey((PAUSE, paused))

    def step(self) -> None:
        self.pause(True)
        if self.timeline.behind:
            self.timeline.head(1)
        else:
            self.show.obey((STEP,))

    def step_back(self) -> None:
        self.pause(True)
        self.timeline.head(-1)

    def draw(self, stroke: Stroke) -> None:
        self.sketch.strokes.append(stroke)
        self.show.obey((SKIP_CAPTION,))

    def start_from(self, world: bytes) -> None:
        self.show.obey((SKIP_CAPTION,))
        self.sketch.start(world)

    def close(self) -> None:
        self._player.close()

    def _set_wheels(self, dial: Dial) -> None:
        self.dial, self._are_wheels_ahead = dial, True
        self.board.wheels.set_dial(dial.digits)

    def _play(self, dial: Dial, seed: int | None, world: bytes | None) -> None:
        if world:
            self.start_from(world)
        elif seed is None:
            self.sketch.carry()
        else:
            self.sketch.put_aside()
        self.show.obey((PLAY, dial, seed))

    def _note_refresh(self) -> None:
        self._refreshed_at = self.board.time

    def _later(self, seconds: float, errand: Callable[[], None]) -> None:
        self._errands.append((self.board.time + seconds, errand))

    def _run_errands(self) -> None:
        for due, errand in list(self._errands):
            if due <= self.board.time:
                self._errands.remove((due, errand))
                errand()

    def _record(self, frames: list[Frame]) -> list[Frame]:
        run = self.show.run
        if run and run is not self.run:
            if not self.sketch.admits(run, self.run):
                return []
            self.run, self.timeline, self._are_wheels_ahead = run, Timeline(), False
            # Any later generation is the last of the run before.
            frames = [frame for frame in frames if run.has_begun and not frame.generation][-1:]
        self.timeline.add(frames)
        return frames

    def _follow_timeline(self) -> None:
        """The board stays paused while the past is on show, and DOWN plays or pauses the past."""
        if self.timeline.behind and not self.show.status.is_paused:
            self.show.obey((PAUSE, True))
            self._is_replaying = not self._is_replaying
        self.timeline.move(
            self.board.time, self._is_replaying, self.show.status.dial.delay_ms / 1000
        )
        if self._is_replaying and not self.timeline.behind:
            self.pause(False)
