"""All that there is to say of a rule."""

from typing import Any

import rules
from explorer.model import family
from explorer.notation.dial_text import parse_dial
from explorer.notation.rule_words import sentences


def describe(rule: int) -> dict[str, Any]:
    births, survivals = family.counts(rule, 0), family.counts(rule, 1)
    kind = family.kind(rule)
    counts = range(family.NEIGHBOURS[kind] + 1)
    return {
        "octal": rules.octal(rule),
        "bs": rules.bs(rule),
        "survival_birth": _survival_birth(rule),
        "name": rules.name(rule),
        "grid": family.TITLES[kind],
        "states": family.states(rule),
        "neighbours": family.NEIGHBOURS[kind],
        "births": births,
        "survivals": survivals,
        # As rules.table has it: the dead cell's entries, an unused one, and the live cell's.
        "table": [*(int(n in births) for n in counts), 0, *(int(n in survivals) for n in counts)],
        "dial": str(parse_dial(rules.octal(rule)).with_rule(rule)),
        "words": " ".join(sentences(rule)),
    }


def _survival_birth(rule: int) -> str:
    """As Carter Bays writes a rule, and then its states and its grid."""
    halves = [family.counts(rule, alive) for alive in (1, 0)]
    fields = [",".join(map(str, half)) for half in halves]
    if "," not in "".join(fields):  # a lone 12 could be read as 1 and 2
        fields = [f"{field}..{field}" if field[1:] else field for field in fields]
    if family.states(rule) > 2:
        fields.append(str(family.states(rule)))
    kind = family.kind(rule)
    return "/".join(fields) + (f" {family.TITLES[kind]}" if kind else "")
