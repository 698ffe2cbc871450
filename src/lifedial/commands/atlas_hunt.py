"""`lifedial atlas hunt`: the search for every rule's spaceships as a command."""

from pathlib import Path

import click
import numpy as np

from lifedial.commands.extras import needing_numba
from lifedial.commands.long_jobs import journal_for, run_to_the_end, threads_option
from lifedial.commands.params import OutputFile
from lifedial.engines.rule_bits import BIRTH_ON_2
from lifedial.output import replacing, tell
from lifedial.spaceships.table import table_of
from lifedial.surveys.ships.other_grids import named_rules, ships_for
from lifedial.surveys.ships.results import HuntResults

MAX_EFFORT = 500


@click.command()
@click.option("--out", type=OutputFile(".bin"), default="ships.bin", help="Default: ships.bin.")
@click.option(
    "--effort",
    type=click.IntRange(1, MAX_EFFORT),
    default=100,
    metavar="PERCENT",
    help="Default: 100, which makes the table that Lifedial comes with.",
)
@threads_option
def hunt(out: Path, effort: int, threads: int) -> None:
    """Search every rule for spaceships. If it is interrupted, the same command carries on."""
    with needing_numba("the hunt"):
        from lifedial.surveys.ships import plan

    results = HuntResults()
    with journal_for(out) as journal:
        tell(f"carrying on from {journal}" if journal.exists() else "hunting in every rule")
        steps = plan.hunt_steps(effort / 100, results, journal, threads)
        if not run_to_the_end(steps, "Hunting", len(plan.STAGES)):
            count = np.count_nonzero(results.has_ship)
            tell(f"stopped with ships for {count:,} rules: the same command carries on")
            raise click.Abort
        others = {rule: ships_for(rule) for rule in named_rules()}
        with replacing(out) as file:
            file.write(table_of(results.best(), others))
    tell(f"saved {out}")
    found = np.flatnonzero(results.has_ship)
    with_2 = np.count_nonzero(found & BIRTH_ON_2)
    click.echo(
        f"{len(found):,} Life-like rules have a ship: {with_2:,} with birth on 2, "
        f"and {len(found) - with_2:,} without."
    )
