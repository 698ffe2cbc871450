"""Records the README's animation, and each NAME-GENERATION.gif of gallery.md from its line.

All are the LEDs of a virtual board. They are smaller than those that `lifedial run` saves, to keep
the repository small.
"""

import re
from itertools import islice
from pathlib import Path

from lifedial.output import replacing
from lifedial.render import pictures
from lifedial.surveys.show.recording import recordings
from lifedial.virtual import VirtualBoard

FOLDER = Path(__file__).parent
FRAMES, PITCH = 30, 4
# A screen has no supply to spare.
SETTINGS = 'LIFE_DIAL = "playlist"\nLIFE_BRIGHTNESS = "100%"\nLIFE_MAX_AMPS = 50\n'

# Runs of the show, cut short.
OPENING = """\
B2368/S35678/C8 650 from mirror for 48 at 6/s seed 515
330 510 050 from ships for 32 at 8/s seed 11124489
561 630 750 from snowflake for 39 at 3/s seed 539
"""
OPENING_PITCH = 7
OPENING_FRAME = 30  # the loop begins here, so that a viewer that shows one frame has a good one


def played(lines: list[str], settings: str = "") -> list[list[tuple[pictures.Pixels, float]]]:
    """The frames of each run, with their seconds."""
    texts = {"settings.toml": SETTINGS + settings, "playlist.txt": "\n".join(lines)}
    files = {name: text.encode() for name, text in texts.items()}
    with VirtualBoard(files=files, usb=False) as board:
        return [run.timed() for run in islice(recordings(board), len(lines))]


def record_opening() -> None:
    frames = [frame for run in played(OPENING.splitlines()) for frame in run]
    with replacing(FOLDER.parent / "lifedial.gif") as file:
        pictures.write_gif(file, frames[OPENING_FRAME:] + frames[:OPENING_FRAME], OPENING_PITCH)


def record_gallery() -> None:
    page = FOLDER.with_suffix(".md").read_text(encoding="utf-8")
    shown = re.findall(r"gallery/(\S+-(\d+)\.gif)\)<br>[^`]*`([^`]+)`", page)
    runs = played([line for _, _, line in shown], "LIFE_CAPTIONS = false\n")
    for (name, first, _), frames in zip(shown, runs):
        with replacing(FOLDER / name) as file:
            pictures.write_gif(file, frames[int(first) :][:FRAMES], PITCH)


if __name__ == "__main__":
    record_opening()
    record_gallery()
