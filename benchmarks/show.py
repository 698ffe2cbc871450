"""Watches the default show on the virtual board: its floors in figures, its runs in pictures."""

import json
from itertools import islice
from pathlib import Path

import click
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lifedial.render import pictures
from lifedial.surveys.show.recording import Recording, faults, recordings
from lifedial.virtual import VirtualBoard

WINDOW_SECONDS = 20 * 60
SPREAD, IN_A_ROW = 5, 2  # frames through a run, and consecutive ones at its middle
SHEET_HEIGHT = 1200
PITCH = 3
_GAP, _LABEL_HEIGHT = 6, 16

panel_option = click.option("--panel", default="64x32", show_default=True)
model_option = click.option("--model", type=click.Choice(["s3", "m4"]), default="s3")
entropy_option = click.option("--entropy", default=0, help="Each gives another show.")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@panel_option
@model_option
@entropy_option
@click.option("--hours", type=click.FloatRange(0.4), default=3.0, show_default=True)
def floors(panel: str, model: str, entropy: int, hours: float) -> None:
    """The per cent of the time that is still, frantic or solid, and the lengths of the runs."""
    seconds, lengths, paces = [], [], []
    with VirtualBoard(model, panel=panel, usb=False, entropy=entropy) as board:
        for run in recordings(board):
            seconds.append(faults(run))
            lengths.append(run.seconds)
            paces.append(run.pace)
            if board.time > 3600 * hours:
                break
    results: dict[str, object] = {}
    for name, marks in zip(("still", "frantic", "solid"), np.concatenate(seconds).T):
        windows = np.convolve(marks, np.ones(WINDOW_SECONDS), "valid") / WINDOW_SECONDS
        results[name] = {"all": _percent(marks.mean()), "worst 20 minutes": _percent(windows.max())}
    results["runs"] = len(lengths)
    results["runs slowed by over 5 %"] = sum(pace < 0.95 for pace in paces)
    results["mean seconds"] = round(float(np.mean(lengths)))
    results["seconds by percentile"] = {
        at: round(float(np.percentile(lengths, at))) for at in (0, 10, 50, 90, 100)
    }
    click.echo(json.dumps(results, indent=2))


@main.command()
@panel_option
@model_option
@entropy_option
@click.option("--runs", "count", type=click.IntRange(1), default=60, show_default=True)
@click.option("--gifs", is_flag=True, help="Also save each run as an animation.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def sheets(panel: str, model: str, entropy: int, count: int, gifs: bool, folder: Path) -> None:
    """Save consecutive runs, a row each: five frames from start to end, then two in a row."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    with VirtualBoard(model, panel=panel, usb=False, entropy=entropy) as board:
        for number, run in enumerate(islice(recordings(board), count), 1):
            click.echo(f"{number}: {run.line}")
            rows.append(_row(number, run))
            if gifs:
                with (folder / f"run-{number:02}.gif").open("wb") as file:
                    pictures.write_gif(file, run.timed(), 5)
    width, height = rows[0].size
    per_sheet = max(1, SHEET_HEIGHT // height)
    for first in range(0, count, per_sheet):
        own = rows[first : first + per_sheet]
        sheet = Image.new("RGB", (width, height * len(own)))
        for place, row in enumerate(own):
            sheet.paste(row, (0, place * height))
        sheet.save(folder / f"sheet-{first + 1:02}.png")


def _row(number: int, run: Recording) -> Image.Image:
    last = len(run.frames) - 1
    spread = np.linspace(0.07, 0.95, SPREAD) * last
    chosen = [*spread.astype(int), *np.minimum(last // 2 + np.arange(IN_A_ROW), last)]
    panels = [pictures.panel_image(run.frames[at], PITCH) for at in chosen]
    step, height = panels[0].width + _GAP, panels[0].height + _LABEL_HEIGHT + _GAP
    row = Image.new("RGB", (step * len(panels) + 3 * _GAP, height), "#303034")
    pen, font = ImageDraw.Draw(row), ImageFont.load_default(13)
    for place, (at, panel) in enumerate(zip(chosen, panels)):
        left = place * step + 3 * _GAP * (place >= SPREAD)
        row.paste(panel, (left, _LABEL_HEIGHT))
        words = f"{run.times[at] - run.times[0]:.{2 * (place >= SPREAD)}f} s"
        pen.text((left, 1), f"RUN {number}:  {words}" if not place else words, "#dddddd", font)
    return row


def _percent(share: float) -> float:
    return round(100 * float(share), 1)


if __name__ == "__main__":
    main()
