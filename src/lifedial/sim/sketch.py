"""The user's own world, drawn or loaded. The firmware plays it once, so it is remembered here."""

from explorer.commands import START
from explorer.show.run import Run
from explorer.show.show import Show
from explorer.world.grid import HEIGHT, WIDTH
from lifedial.grids import pack, unpack

EMPTY_WORLD = bytes(WIDTH * HEIGHT // 8)

Stroke = list[tuple[int, int]]


def is_own(run: Run) -> bool:
    """Any other start comes from the run's seed, as a random world or as a file on the drive."""
    return run.start.is_given


class Sketch:
    def __init__(self, show: Show) -> None:
        self.kept: bytes | None = None  # the latest that had any live cells
        self.playing: bytes | None = None  # the first world of the run on show
        self.waiting: bytes | None = None  # the first world of the next run
        self.strokes: list[Stroke] = []
        self._show = show

    def start(self, world: bytes) -> None:
        if world != EMPTY_WORLD:
            self.kept = world
        self.waiting = world
        self._show.obey((START, world, False))

    def put_aside(self) -> None:
        self.playing = self.waiting = None
        self._show.obey((START, None, False))

    def carry(self) -> None:
        """Start the next run from the same world. An empty one is of use only to draw on."""
        if self.waiting:
            self.start(self.waiting)
        elif self.playing and (self.playing != EMPTY_WORLD or self._show.status.is_paused):
            self.start(self.playing)

    def admits(self, run: Run, before: Run | None) -> bool:
        """Follow the show to a new run. False if it is to give way to one from the own world."""
        if is_own(run):
            self.playing, self.waiting = self.waiting, None
        else:
            tries_a_rule = before and _only_the_rule_is_new(run, before)
            if self.waiting or (tries_a_rule and not self._show.status.plays_favourites):
                self.carry()
            self.playing = None
        return not self.waiting

    def with_strokes(self, on_show: bytes) -> bytes:
        """A stroke that starts on a dead cell brings cells to life. Any other rubs them out."""
        grid = unpack(self.waiting or on_show)
        for stroke in self.strokes:
            columns, rows = zip(*stroke)
            grid[rows, columns] = 1 - grid[rows[0], columns[0]]
        self.strokes.clear()
        return pack(grid)


def _only_the_rule_is_new(run: Run, before: Run) -> bool:
    """Seeds count up, unless the console has asked for one."""
    asks_for_a_start = run.dial.density != before.dial.density or run.seed != before.seed + 1
    return run.dial.rule_digits != before.dial.rule_digits and not asks_for_a_start
