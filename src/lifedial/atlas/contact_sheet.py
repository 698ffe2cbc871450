"""A contact sheet: many finds side by side, each as the panel would show it."""

from collections.abc import Sequence
from itertools import islice

from PIL import Image, ImageDraw, ImageFont

import rules
from lifedial.atlas.best_start import world_of
from lifedial.atlas.search import Find
from lifedial.engines.torus import life_like_run
from lifedial.render import pictures
from lifedial.worlds import States

GENERATION = 120
SEED = 1000  # not one of the survey's, so that a sheet can contradict it

_COLUMNS = 5
_PITCH = 5
_MARGIN = 10
_LABEL_HEIGHT = 22


def contact_sheet(finds: Sequence[Find]) -> Image.Image:
    panels = [pictures.panel_image(pictures.leds(cells(find)), _PITCH) for find in finds]
    width, height = panels[0].width + _MARGIN, panels[0].height + _LABEL_HEIGHT + _MARGIN
    columns, rows = min(len(finds), _COLUMNS), -(-len(finds) // _COLUMNS)
    sheet = Image.new("RGB", (columns * width + _MARGIN, rows * height + _MARGIN), "#202024")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for place, (find, panel) in enumerate(zip(finds, panels)):
        left, top = _MARGIN + place % columns * width, _MARGIN + place // columns * height
        sheet.paste(panel, (left, top))
        words = [
            *str(find.dial).split(),
            "",
            find.kind,
            str(find.score),
            rules.name(find.rule) or "",
        ]
        label = "  ".join(words)  # the font's one space is too thin to group digits
        pen.text((left, top + panel.height + 3), label, "#dddddd", font)
    return sheet


def cells(find: Find) -> States:
    """The colour indices at GENERATION, or earlier in a short run. A virtual board is too slow."""
    start = world_of(find.dial.options.start, SEED, find.density)
    generation = min(GENERATION, find.dial.length // 3)
    was, now = islice(life_like_run(start, find.rule), generation - 1, generation + 1)
    return 2 * was + now
