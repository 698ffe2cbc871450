"""The show as someone in the room sees it: a virtual board's LEDs, run by run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lifedial.render.pictures import Pixels
from lifedial.virtual import VirtualBoard

if TYPE_CHECKING:
    from explorer.show.run import Run

MOST_CHANGES = 8  # of the mean LED, in a second
MOST_LIT = 0.75

_LONGEST_SECONDS = 3600


@dataclass
class Recording:
    """One run, with its label, its fades and the dark that follows it."""

    run: "Run"
    times: list[float] = field(default_factory=list)
    frames: list[Pixels] = field(default_factory=list)
    end: float = 0

    @property
    def line(self) -> str:
        return str(self.run)

    @property
    def seconds(self) -> float:
        return self.end - self.times[0]

    @property
    def pace(self) -> float:
        """As a share of its own rate. It is under 1 if the flash guard has slowed it."""
        return (self.run.generation + 1) / self.seconds / self.run.dial.options.rate

    def timed(self) -> list[tuple[Pixels, float]]:
        """Each frame, and its seconds on show."""
        return list(zip(self.frames, np.diff([*self.times, self.end]).tolist()))


def recordings(board: VirtualBoard) -> Iterator[Recording]:
    """Each run once it has ended, without end."""
    seen: list[Recording] = []

    def look() -> None:
        show = board.globals.get("show")
        if show and show.run and not (seen and seen[-1].run is show.run):
            seen.append(Recording(show.run))
        if seen:
            seen[-1].times.append(board.time)
            seen[-1].frames.append(board.panel.pixels())

    board.panel.on_refresh.append(look)
    while True:
        board.run_until(lambda: len(seen) > 1, timeout=_LONGEST_SECONDS)
        seen[0].end = seen[1].times[0]
        yield seen.pop(0)


def faults(recording: Recording) -> NDArray[np.bool_]:
    """For each second, whether it is still, whether frantic, and whether solid at any moment."""
    frames = np.array(recording.frames)
    colors = frames[..., 0].astype(np.uint32) << 16 | frames[..., 1].astype(np.uint32) << 8
    colors |= frames[..., 2]
    count = max(1, round(recording.seconds))
    seconds = np.minimum(np.subtract(recording.times, recording.times[0]).astype(int), count - 1)
    changes = np.bincount(seconds[1:], (colors[1:] != colors[:-1]).mean(axis=(1, 2)), count)
    is_solid = (colors > 0).mean(axis=(1, 2)) > MOST_LIT
    on_show = np.searchsorted(seconds, np.arange(count), "right") - 1
    solid = (np.bincount(seconds, is_solid, count) > 0) | is_solid[on_show]
    return np.stack([changes == 0, changes > MOST_CHANGES, solid], axis=1)
