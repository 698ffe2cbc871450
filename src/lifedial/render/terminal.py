"""The panel in a terminal: two LEDs to a character, above a status line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np
from rich.color import Color, ColorSystem
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

import palette
import rules
from explorer.show.run import Run
from lifedial.render.pictures import Pixels, as_leds, leds, on_screen

_WHITE = 0xFFFFFF
_FEW_COLORS = {
    "256": ColorSystem.EIGHT_BIT,
    "standard": ColorSystem.STANDARD,
    "windows": ColorSystem.WINDOWS,
}


def can_draw(console: Console) -> bool:
    return console.file.isatty() and not (console.is_dumb_terminal or console.options.ascii_only)


def colors_drawn(console: Console) -> Sequence[int]:
    """The cells' colours as this terminal can draw them. The flash guard must judge those."""
    if not _has_color(console):
        return (0, _WHITE, 0, _WHITE)
    system = _FEW_COLORS.get(console.color_system or "")
    if not system:
        return palette.DEFAULT_COLORS
    wanted = on_screen(leds(np.arange(4, dtype=np.uint8))).tolist()
    nearest = [Color.from_rgb(*color).downgrade(system).get_truecolor() for color in wanted]
    return [int.from_bytes(color.tobytes()) for color in as_leds(np.array(nearest, np.uint8))]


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
        for line in _colored(visible) if _has_color(console) else _plain(visible):
            yield from line
            yield Segment.line()
        for text in self.status:
            yield Text(text, no_wrap=True, overflow="ellipsis")
        yield Text(hint, "dim", no_wrap=True, overflow="ellipsis")


def _has_color(console: Console) -> bool:
    return bool(console.color_system) and not console.no_color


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
    lit = pixels.max(axis=-1) > 0
    for halves in lit[::2] + 2 * lit[1::2]:
        yield [Segment("".join(" ▀▄█"[half] for half in halves))]
