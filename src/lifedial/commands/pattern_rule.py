"""Reads a pattern for the unbounded plane, and settles which rule it runs under."""

import os

import click

import rules
from explorer.model.family import TITLES, kind, states
from lifedial.commands.params import rule_on
from lifedial.pattern_files import Shape, load_cells

rule_option = click.option(
    "--rule", "typed_rule", metavar="RULE", help="Default: the file's own, or else Life."
)


def shape_and_rule(file: str, typed_rule: str | None, family: int) -> tuple[Shape, int]:
    """`family` is that of --grid. The shape may have more states than the rule."""
    given = None if typed_rule is None else rule_on(family)(typed_rule)
    shape = load_cells(os.path.expanduser(file), given)
    own = rules.LIFE if shape.rule is None else shape.rule
    if given is None:
        if family and (kind(family), states(family)) != (kind(own), states(own)):
            raise click.UsageError("--grid is for a rule in digits: add one, as in --rule 014010")
        return shape, own
    if not rules.share_cells(own, given):
        raise click.UsageError(
            f"{file} has {TITLES[kind(own)]} cells, and this rule's are {TITLES[kind(given)]}:"
            f" its own rule is {rules.bs(own)}"
        )
    return shape, given
