"""A rule in words."""

from itertools import groupby
from typing import TypedDict

import rules
from explorer.notation.dial_text import parse_dial

_COUNTS = range(9)


class Description(TypedDict):
    octal: str
    bs: str
    survival_birth: str
    name: str | None
    births: list[int]
    survivals: list[int]
    table: list[int]
    dial: str
    words: str


def describe(rule: int) -> Description:
    births, survivals = rules.births(rule), rules.survivals(rule)
    return {
        "octal": rules.octal(rule),
        "bs": rules.bs(rule),
        "survival_birth": "/".join(",".join(map(str, half)) for half in (survivals, births)),
        "name": rules.name(rule),
        "births": births,
        "survivals": survivals,
        "table": rules.table(rule),
        "dial": str(parse_dial(rules.octal(rule))),
        "words": " ".join(sentences(rule)),
    }


def sentences(rule: int) -> list[str]:
    births, survivals = rules.births(rule), rules.survivals(rule)
    said = [_birth(births), _survival(survivals)]
    if 0 in births and 8 in survivals:
        said.append("Empty space comes alive at once, and stays alive.")
    elif 0 in births:
        said.append("Empty space flashes: it comes alive, then dies in the next generation.")
    return said


def _birth(counts: list[int]) -> str:
    if not counts:
        return "No cell is ever born."
    if len(counts) == len(_COUNTS):
        return "Every empty cell is born, whatever its neighbours."
    return f"An empty cell is born if it has {_neighbours(counts)}."


def _survival(counts: list[int]) -> str:
    if not counts:
        return "Every live cell dies after one generation."
    if len(counts) == len(_COUNTS):
        return "A live cell never dies."
    return f"A live cell survives if it has {_neighbours(counts)}, and dies otherwise."


def _neighbours(counts: list[int]) -> str:
    """Such as "exactly 3 live neighbours" or "0, 2 or 5 to 8 live neighbours"."""
    if counts == [0]:
        return "no live neighbours"
    if len(counts) == 1:
        return f"exactly {counts[0]} live neighbour{'s' if counts[0] > 1 else ''}"
    choices: list[str] = []
    for included, group in groupby(_COUNTS, key=counts.__contains__):
        span = list(group)
        if included:
            choices += [f"{span[0]} to {span[-1]}"] if len(span) > 2 else map(str, span)
    *others, last = choices
    return f"{', '.join(others)} or {last} live neighbours" if others else f"{last} live neighbours"
