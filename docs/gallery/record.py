"""Records each DIAL-GENERATION.gif that gallery.md shows, from the firmware on the virtual board.

They are smaller than those that `lifedial run` saves, to keep the repository small.
"""

import re
from itertools import islice
from pathlib import Path

from lifedial.output import replacing
from lifedial.render import pictures, recording
from lifedial.virtual.player import Player

FOLDER = Path(__file__).parent
SEED = 1000
FRAMES = 40
PITCH = 5
LEAST_SECONDS = 0.1


def record(dial: str, first: int) -> None:
    with Player(dial, seed=SEED) as player, replacing(FOLDER / f"{dial}-{first}.gif") as file:
        shown = recording.timed(islice(player.frames(), first, first + FRAMES))
        slowed = ((pixels, max(seconds, LEAST_SECONDS)) for pixels, seconds in shown)
        pictures.write_gif(file, slowed, PITCH)


if __name__ == "__main__":
    page = FOLDER.with_suffix(".md").read_text(encoding="utf-8")
    for dial, first in re.findall(r"gallery/(\d{9})-(\d+)\.gif", page):
        record(dial, int(first))
