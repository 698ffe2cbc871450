"""How good the shipped atlas is: what its tours show, and how far another seed agrees with it."""

import json
from contextlib import chdir
from itertools import islice

import click
import numpy as np
from numpy.typing import NDArray

import lifedial.firmware
from explorer.model.dial import Dial
from explorer.model.soup import random_world
from explorer.show.positions import TourPosition
from explorer.show.tour import draw
from explorer.tables.atlas import Atlas as DriveTable
from lifedial import atlas
from lifedial.atlas.findings import NEAR_BITS, varied
from lifedial.engines.torus import life_like_run
from lifedial.worlds import States, unpack
from rules import COUNT as RULE_COUNT

FRESH_SEED = 500_000  # far from the survey's
GENERATION = 120
LEAST_CHANGE = 20  # cells, which is 1 % of the panel
MOST_ENTROPY = 0.9
MOST_LIT = 0.4  # of the panel, ghosts included, for a background that is dark
NEIGHBOURS = 4  # runs


def is_changing(history: NDArray[np.uint8]) -> bool:
    """Whether the last world is well away from every earlier one."""
    return bool((history[:-1] != history[-1]).sum(axis=(1, 2)).min() >= LEAST_CHANGE)


def is_structured(grid: States) -> bool:
    """Whether 3×3 blocks are more predictable than when the same cells are scattered."""
    scattered = np.random.default_rng(0).permutation(grid.ravel()).reshape(grid.shape)
    return block_entropy(grid) < MOST_ENTROPY * block_entropy(scattered)


def block_entropy(grid: States) -> float:
    blocks = np.zeros(grid.shape, np.intp)
    for offset in np.ndindex(3, 3):
        blocks = 2 * blocks + np.roll(grid, offset, axis=(0, 1))
    shares = np.unique(blocks, return_counts=True)[1] / blocks.size
    return float(-(shares * np.log2(shares)).sum())


def evolve(rule: int, seed: int, density: int) -> NDArray[np.uint8]:
    start = unpack(random_world(seed, density))
    return np.array(list(islice(life_like_run(start, rule), GENERATION + 1)))


def judge_tour(density: int, runs: int, guided: bool) -> dict[str, float]:
    """Judge the firmware's own draws, with neither the survey's engine nor its measures."""
    with chdir(lifedial.firmware.ROOT):
        table = DriveTable() if guided else None
    dial, position = Dial(f"999999{density}50"), TourPosition(FRESH_SEED, -1)
    played = [draw(dial, position, table) for _ in range(runs)]
    changing, structured, dark = np.zeros((3, runs), bool)
    for run, rule in enumerate(played):
        history = evolve(rule, FRESH_SEED + run, density)
        changing[run], structured[run] = is_changing(history), is_structured(history[-1])
        dark[run] = (history[-1] | history[-2]).mean() <= MOST_LIT
    follows_a_near_rule = [
        any((rule ^ other).bit_count() <= NEAR_BITS for other in played[:run][-NEIGHBOURS:])
        for run, rule in enumerate(played)
    ]
    return {
        "changing": changing.mean(),
        "structured": structured.mean(),
        "both": (changing & structured).mean(),
        "both, and dark": (changing & structured & dark).mean(),
        "soon after a near rule": sum(follows_a_near_rule) / runs,
        "different rules": len(set(played)),
        "unrelated in the first 100": len(varied(np.array(played[:100]), 100)),
    }


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--runs", type=click.IntRange(1), default=1000, show_default=True)
def tours(runs: int) -> None:
    """The share of runs on 999 999 that are changing and structured at generation 120."""
    results = {
        f"{name} {density}": judge_tour(density, runs, guided)
        for name, guided in (("atlas", True), ("blind", False))
        for density in (3, 5)
    }
    click.echo(json.dumps(results, indent=2))


@main.command()
@click.option("--rules", "count", type=click.IntRange(1, RULE_COUNT), default=20_000)
def seeds(count: int) -> None:
    """How often a sample of rules keeps its class with other starts, and with no shortcuts."""
    from lifedial.surveys.atlas import survey

    shipped = atlas.load()
    sample = np.random.default_rng(0).choice(RULE_COUNT, count, replace=False)
    classes = shipped.classes[:, sample]
    results = {}
    for name, findings in (
        ("other seeds", survey(sample, FRESH_SEED)),
        ("no shortcuts", survey(sample, shipped.seed, shortcuts=False)),
    ):
        same = findings[0] == classes
        results[name] = {"all": same.mean()} | {
            class_name: same[classes == kind].mean()
            for kind, class_name in enumerate(atlas.CLASS_NAMES)
        }
    click.echo(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
