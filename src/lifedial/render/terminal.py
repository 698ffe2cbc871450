"""The panel in a terminal: two LEDs to a character, above a status line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from rich.color import Color
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

import palette
import rules
from explorer.show.run import Run
from lifedial.render.pictures import Pixels, on_screen

# Without colour, an LED shows only if it is brighter than a ghost.
_GHOST_BRIGHTNESS = max(palette.DEFAULT_COLORS[palette.GHOST].to_bytes(3))


def can_draw(console: Console) -> bool:
    return console.file.isatty() and not (console.is_dumb_terminal or console.options.ascii_only)


def status(run: Run) -> list[str]:
    rule = [f"rule {rules.octal(run.rule)}", rules.bs(run.rule), rules.name(run.rule)]
    state = [f"seed {run.seed}", f"generation {run.generation}", str(run.fate or "")]
    return ["  ".join(filter(None, line)) for line in ([f"dial {run.dial}", *rule], state)]


@dataclass
class PanelView:
    """Something for rich to draw. In a small terminal it is cropped, and says so."""

    pixels: Pixels
    status: list[str]
    hint: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width, height = self.pixels.shape[1], len(self.pixels) // 2 + len(self.status) + 1
        columns, lines = options.size
        fits = columns >= width and lines >= height
        hint = self.hint if fits else f"Cropped: needs {width}x{height}"
        visible = self.pixels[: 2 * max(0, lines - len(self.status) - 1), :columns]
        in_color = console.color_system and not console.no_color
        for line in _colored(visible) if in_color else _plain(visible):
            yield from line
            yield Segment.line()
        for text in self.status:
            yield Text(text, no_wrap=True, overflow="ellipsis")
        yield Text(hint, "dim", no_wrap=True, overflow="ellipsis")


def _colored(pixels: Pixels) -> Iterator[list[Segment]]:
    rows = on_screen(pixels).tolist()
    for upper, lower in zip(rows[::2], rows[1::2]):
        yield [
            Segment(("▀" if top != bottom else " ") * len(list(same)), _style(*top, *bottom))
            for (top, bottom), same in groupby(zip(upper, lower))
        ]


@cache
def _style(*channels: int) -> Style:
    return Style(color=Color.from_rgb(*channels[:3]), bgcolor=Color.from_rgb(*channels[3:]))


def _plain(pixels: Pixels) -> Iterator[list[Segment]]:
    lit = pixels.max(axis=-1) > _GHOST_BRIGHTNESS
    for halves in lit[::2] + 2 * lit[1::2]:
        yield [Segment("".join(" ▀▄█"[half] for half in halves))]
