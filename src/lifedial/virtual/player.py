"""The firmware on a virtual board, with a probe that notes each generation that the panel shows."""

import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

import palette
from explorer.commands import PLAY, START
from explorer.dial import Dial
from explorer.world.grid import STANDARD, Grid
from lifedial.grids import pack
from lifedial.virtual import VirtualBoard

if TYPE_CHECKING:
    from explorer.show.run import Run
    from explorer.show.show import Show

_SYMBOLS = np.frombuffer(palette.SYMBOLS.encode(), np.uint8)


@dataclass(frozen=True, eq=False)
class Frame:
    time: float  # seconds on the board's clock
    rule: int
    seed: int
    generation: int
    cells: NDArray[np.uint8]  # colour indices, by row and column

    @property
    def grid(self) -> Grid:
        height, width = self.cells.shape
        return Grid(width, height)

    @property
    def rows(self) -> list[str]:
        return [row.tobytes().decode() for row in _SYMBOLS[self.cells]]

    @property
    def world(self) -> bytes:
        return pack(self.cells & np.uint8(1))

    @property
    def world_before(self) -> bytes:
        return pack(self.cells >> np.uint8(1))


class Probe:
    """Watches a board's refreshes, as a camera and a debugger would. It changes nothing."""

    def __init__(self, board: VirtualBoard) -> None:
        self.board = board
        self._unread: deque[Frame] = deque()
        self._latest: tuple[object, int] | None = None
        board.panel.on_refresh.append(self._look)

    @property
    def show(self) -> "Show":
        show: Show = self.board.globals["show"]
        return show

    @property
    def current_run(self) -> "Run":
        """Just after power-up there is none, and the board runs on until there is."""
        self.board.run_until(lambda: self.show.run, timeout=10)
        assert self.show.run
        return self.show.run

    def run(self, seconds: float) -> list[Frame]:
        """Let this much of the board's time pass, and give the generations shown in it."""
        self.board.run(seconds)
        frames = list(self._unread)
        self._unread.clear()
        return frames

    def frames(self) -> Iterator[Frame]:
        """Every generation, without end. The board runs no further than the one asked for."""
        while True:
            if not self._unread:
                self.board.run_until(lambda: bool(self._unread), timeout=600)
            yield self._unread.popleft()

    def _look(self) -> None:
        if "show" not in self.board.globals:
            return
        run, panel = self.show.run, self.show.panel
        # The same generation comes back after a caption, and is not a new frame.
        if not run or panel.lines_over_world is None or (run, run.generation) == self._latest:
            return
        cells = self.board.panel.seen(panel.bitmap)
        if cells is not None:
            self._latest = (run, run.generation)
            self._unread.append(Frame(self.board.time, run.rule, run.seed, run.generation, cells))

    def close(self) -> None:
        self.board.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Player(Probe):
    """A board with its wheels at a dial, powered up, and perhaps given its first run's start."""

    def __init__(
        self,
        dial: Dial | str,
        model: str = "s3",
        seed: int | None = None,
        world: bytes | None = None,
        colors: Sequence[int] = palette.DEFAULT_COLORS,
        grid: Grid = STANDARD,
    ) -> None:
        digits = dial if isinstance(dial, str) else dial.digits
        files = {"settings.toml": _settings(colors)}
        panel, entropy = f"{grid.width}x{grid.height}", secrets.randbits(32)
        super().__init__(
            VirtualBoard(model, panel=panel, dial=digits, files=files, entropy=entropy)
        )
        self.board.run_until(lambda: "show" in self.board.globals, timeout=10)
        self.show.obey((PLAY, Dial(digits), seed))
        self.show.obey((START, world, False))


def _settings(colors: Sequence[int]) -> bytes:
    lines = ['LIFE_BRIGHTNESS = "100%"']  # a screen has no power supply to spare
    for name, color in zip(("NEWBORN", "GHOST", "SURVIVOR"), colors[1:]):
        lines.append(f'LIFE_{name}_COLOR = "#{color:06x}"')
    return "\n".join(lines).encode()
