"""`lifedial rule`: what a rule does, and how else it is written."""

import json

import click

from lifedial.commands.params import RULE
from lifedial.render.explain import describe, sentences


@click.command()
@click.argument("words", metavar="RULE", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(words: tuple[str, ...], as_json: bool) -> None:
    """Explain a rule in words.

    RULE is six octal digits (014010), B/S (B3/S23), survival/birth (23/3), a name (HighLife)
    or a dial (014 010 340).
    """
    rule = RULE(" ".join(words))
    about = describe(rule)
    if as_json:
        click.echo(json.dumps(about))
        return
    click.secho(f"{about['name']} ({about['bs']})" if about["name"] else about["bs"], bold=True)
    click.echo("\n".join(["", *sentences(rule), ""]))
    facts = {
        "dial": about["dial"],
        "octal": about["octal"],
        "B/S": about["bs"],
        "survival/birth": about["survival_birth"],
        "table": " ".join(map(str, about["table"])),
    }
    for label, value in facts.items():
        click.echo(f"{label:16}{value}")
