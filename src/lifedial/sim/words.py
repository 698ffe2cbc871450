"""What the page says of a rule's grid and its digits, for someone who has met neither."""

import rules
from explorer.model import family
from explorer.notation.rule_words import one_of

_CELLS = {
    family.SQUARE: "Each light is a cell. At every step it",
    family.VON_NEUMANN: "Each light is a cell, which has no neighbours at its corners. It",
    family.HEXAGONAL: "Each block of four lights is one hexagonal cell. At every step it",
    family.PENTAGONAL: "Each pair of lights is one pentagonal cell. At every step it",
    family.TRIANGULAR: "Each T of four lights is one triangular cell. At every step it",
    family.CUBIC: "Six cubes lie behind each block of four lights, the far ones dim. Each",
}


def introduction(rule: int) -> str:
    """Each is about as long, so that the controls below it stay where they are."""
    kind = family.kind(rule)
    return (
        f"{_CELLS[kind]} counts the live cells among its {family.NEIGHBOURS[kind]} neighbours, and"
        " a rule says what happens next."
        + f" The wheels dial any of {rules.COUNT:,} rules."
        * (kind == family.SQUARE)
    )


def sums(rule: int) -> str:
    digits = rules.octal(rule)
    survives, born = _counts(rules.survivals(rule)), _counts(rules.births(rule))
    return f"So {digits[:3]} means {survives}, and {digits[3:]} means {born}."


def _counts(counts: list[int]) -> str:
    return one_of([str(count) for count in counts]) or "no count"
