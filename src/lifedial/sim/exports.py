"""The files that the page saves."""

import asyncio
import io
from contextlib import closing
from dataclasses import replace
from itertools import islice

import rules
from explorer.dial import Dial
from explorer.show.run import Run
from lifedial.pattern_files import to_rle
from lifedial.render import pictures, recording
from lifedial.sim.bench import Bench
from lifedial.sim.sketch import is_own
from lifedial.virtual.player import Frame, Player

KINDS = ("gif", "png", "rle")
GIF_GENERATIONS = 200
_LONGEST_RUN_AT_FULL_SPEED = "90"


async def export(bench: Bench, kind: str, run: Run, frame: Frame) -> tuple[str, bytes]:
    """A file's name and content, for the frame on show."""
    file = io.BytesIO()
    if kind == "png":
        await asyncio.to_thread(pictures.write_png, file, bench.pixels())
    elif kind == "rle":
        file.write(to_rle(frame.world, frame.rule).encode())
    else:
        kept = bench.timeline.frames
        frame = kept[max(0, frame.generation - kept[0].generation - GIF_GENERATIONS)]
        frames = await _film(frame, run.dial)
        await asyncio.to_thread(pictures.write_gif, file, recording.timed(frames))
    seed = "" if is_own(run) else f"-seed{run.seed}"
    name = f"lifedial-{rules.octal(run.rule)}{run.dial.digits[6:]}{seed}-gen{frame.generation}"
    return f"{name}.{kind}", file.getvalue()


async def _film(first: Frame, dial: Dial) -> list[Frame]:
    """Play on from a frame on a second board, so that the film has no pauses or captions."""
    steps = min(GIF_GENERATIONS, max(0, dial.length - first.generation))
    digits = f"{rules.octal(first.rule)}{dial.density}{_LONGEST_RUN_AT_FULL_SPEED}"
    frames = []
    with closing(Player(digits, world=first.world)) as player:
        for frame in islice(player.frames(), steps + 1):
            seconds = frame.generation * dial.delay_ms / 1000 if dial.delay_ms else frame.time
            # A start is all newborn, but the first frame has its own past.
            cells = frame.cells if frame.generation else first.cells
            frames.append(replace(frame, time=seconds, cells=cells))
            await asyncio.sleep(0)
    return frames
