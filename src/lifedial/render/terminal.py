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
from explorer.model.dial import Dial
from explorer.model.grid import Grid
from explorer.screen.flash_guard import FlashGuard
from explorer.screen.meter import Meter, luminance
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
    if console.color_system not in _FEW_COLORS:
        return palette.DEFAULT_COLORS
    nearest = _as_drawn(console, leds(np.arange(4, dtype=np.uint8)))
    return [int.from_bytes(color.tobytes()) for color in as_leds(nearest)]


class DrawnGuard:
    """Holds back a picture that would flash in the colours that this terminal gives it.

    The board knows the terminal's four colours, but dims them for far cubes and fading cells. A
    terminal with few colours draws those shades brighter or darker than the board has judged them.
    """

    def __init__(self, console: Console, grid: Grid) -> None:
        self._console = console
        self._meter = Meter(grid)  # which reads nothing, so jumps in number are left to the board
        self._guard = FlashGuard(self._meter)

    def lets_through(self, pixels: Pixels, seconds: float) -> bool:
        """Whether the picture may be drawn at this time. If so, it is taken to be."""
        now, lights = round(1000 * seconds), self._lights(pixels)
        self._meter.lights[: len(lights)] = lights
        if is_allowed := self._guard.allows_world(now):
            self._guard.record_world(now)
        return is_allowed

    def _lights(self, pixels: Pixels) -> list[int]:
        flat = pixels.reshape(-1, 3)
        _, firsts, which = np.unique(flat @ [1 << 16, 1 << 8, 1], True, True)
        drawn = [int.from_bytes(each.tobytes()) for each in _as_drawn(self._console, flat[firsts])]
        light = np.array([luminance(color, True) for color in drawn])[which]
        blocks = light.reshape(len(pixels) // 8, 8, -1, 8).sum(axis=(1, 3)).ravel()
        return [
            int(
                sum(
                    blocks[first + n * along] + blocks[first + n * along + beside] for n in range(4)
                )
            )
            for firsts, along, beside in self._meter.windows
            for first in firsts
        ]


def status(run: Run) -> list[str]:
    rule = [f"rule {rules.octal(run.rule)}", rules.bs(run.rule), rules.name(run.rule)]
    dial = Dial(run.digits) if run.digits else Dial(run.dial.digits, run.dial.family)
    start = run.start.name or (f"soup {run.dial.density}0%" if run.dial.density else "nothing")
    state = [
        f"from {start}",
        f"seed {run.seed}",
        f"generation {run.generation}",
        str(run.fate or ""),
    ]
    return ["  ".join(filter(None, line)) for line in ([f"dial {dial}", *rule], state)]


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


def _as_drawn(console: Console, colors: Pixels) -> Pixels:
    """The screen colours of a row of LEDs. The text colour is taken to be white."""
    if not _has_color(console):
        return np.where(colors.any(axis=1, keepdims=True), np.full_like(colors, 255), colors)
    system = _FEW_COLORS.get(console.color_system or "", ColorSystem.TRUECOLOR)
    wanted = [Color.from_rgb(*color) for color in on_screen(colors).tolist()]
    return np.array([color.downgrade(system).get_truecolor() for color in wanted], np.uint8)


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
