"""Saves the generations that a board showed, in the format that a file's name asks for."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import rules
from lifedial.output import replacing
from lifedial.pattern_files import to_rle
from lifedial.render import pictures
from lifedial.render.screen import Screen
from lifedial.virtual.frame import Frame

SUFFIXES = (".png", ".gif", ".rle", ".rle3", ".jsonl")

# A pause before a GIF loops. Without it, a short one could flash faster than the board may.
_LAST_FRAME_SECONDS = 1.0
_TICK_MS = 10  # a GIF's unit of time


def save(path: Path, frames: Iterator[Frame]) -> Frame | None:
    """Write frames as they come, and give back the last. If none comes, write nothing."""
    latest = deque(islice(frames, 1), maxlen=1)
    if not latest:
        return None

    def noted() -> Iterator[Frame]:
        for frame in chain([latest[0]], frames):
            latest.append(frame)
            yield frame

    with replacing(path) as file:
        write(file, path.suffix.lower(), noted())
    return latest[0]


def write(file: BinaryIO, suffix: str, frames: Iterable[Frame]) -> None:
    """A picture or a pattern is of the last frame."""
    if suffix == ".gif":
        pictures.write_gif(file, timed(frames))
    elif suffix == ".jsonl":
        _write_jsonl(file, frames)
    elif frame := last(frames):
        if suffix == ".png":
            pictures.write_png(file, pictures.leds(frame.cells, frame.colors))
        else:
            file.write(to_rle(frame.world, frame.rule, frame.grid).encode())


def last(frames: Iterable[Frame]) -> Frame | None:
    return next(iter(deque(frames, maxlen=1)), None)


def timed(frames: Iterable[Frame]) -> Iterator[tuple[pictures.Pixels, float]]:
    """Each frame's pixels, and the seconds for which the board showed them, in a GIF's ticks.

    What one gains by rounding the next gives back, so that 12 a second stays 12 a second.
    The board may have had other colours, so a frame lasts longer where these ones would flash.
    """
    screen, shown, seconds, gained_ms = None, None, 0.0, 0
    for frame in frames:
        screen = screen or Screen(frame.grid, lateness=_TICK_MS / 1000)
        on_board = frame.time - shown.time if shown else 0
        seconds = screen.wait_for(on_board, pictures.leds(frame.cells, frame.colors), frame)
        if shown:
            owed_ms = round(1000 * seconds) - gained_ms
            gained_ms = -owed_ms % _TICK_MS
            yield pictures.leds(shown.cells, shown.colors), (owed_ms + gained_ms) / 1000
        shown = frame
    if shown:
        yield pictures.leds(shown.cells, shown.colors), max(seconds, _LAST_FRAME_SECONDS)


def _write_jsonl(file: BinaryIO, frames: Iterable[Frame]) -> None:
    for frame in frames:
        line = {
            "time": frame.time,
            "rule": rules.octal(frame.rule),
            **({"bs": rules.bs(frame.rule)} if not rules.is_life_like(frame.rule) else {}),
            "generation": frame.generation,
            "rows": frame.rows,
        }
        file.write(f"{json.dumps(line)}\n".encode())
