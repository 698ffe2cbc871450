"""`lifedial atlas ships`: the spaceships in the drive's table."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

import click

import rules
from lifedial import spaceships
from lifedial.census.objects import Object
from lifedial.commands.params import grid_option, rule_on
from lifedial.output import refusing, tell

_HEADING = f"{'speed':24}period  cells  size      name or apgcode"


@click.command()
@click.argument("words", metavar="[RULE]", nargs=-1)
@grid_option
@click.option("--table", "source", type=Path, metavar="FILE", help="Ask a table that you built.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")
def ships(words: tuple[str, ...], family: int, source: Path | None, as_json: bool) -> None:
    """The spaceships that fly at density 0: one rule's, drawn, or every rule's."""
    rule = rule_on(family)(" ".join(words)) if words else None
    with refusing():
        table = spaceships.Table(source) if source else spaceships.load()
        if rule is None:
            _list_all(spaceships.described(table), as_json)
            return
        fleet = spaceships.ships_of(rule, table)
    if as_json:
        click.echo(json.dumps([ship.as_json() for ship in fleet]))
    elif fleet:
        click.echo(as_rows(fleet))
        for ship in fleet:
            click.echo(f"\n{ship.title}, {ship.speed}:\n{_drawn(ship)}\n{ship.rle}", nl=False)
    if not fleet:
        tell(f"the table has no spaceship for {rules.bs(rule)}")


def as_rows(fleet: list[Object]) -> str:
    return "\n".join([_HEADING, *(_row(ship.as_json()) for ship in fleet)])


def _list_all(described: Iterable[dict[str, object]], as_json: bool) -> None:
    """A line at a time, so that the first come at once."""
    if as_json:
        sys.stdout.write("[")
        for at, ship in enumerate(described):
            sys.stdout.write(",\n" * (at > 0) + json.dumps(ship))
        sys.stdout.write("]\n")
        return
    click.echo(f"{'rule':22}{_HEADING}")
    sys.stdout.writelines(f"{ship['rule']:21} {_row(ship)}\n" for ship in described)


def _row(ship: dict[str, object]) -> str:
    size = "x".join(str(ship[side]) for side in ("width", "height", "depth") if side in ship)
    name = ship["name"] or ship.get("apgcode", "")
    return f"{ship['speed']:24}{ship['period']:6}{ship['cells']:7}  {size:10}{name}".rstrip()


def _drawn(ship: Object) -> str:
    """As its file has it, with a cube's slices side by side, and fading cells as x."""
    slices = ship.states.reshape(ship.depth, ship.height, ship.width)
    return "\n".join(
        "  ".join("".join(".Ox"[min(state, 2)] for state in row) for row in rows)
        for rows in slices.swapaxes(0, 1).tolist()
    )
