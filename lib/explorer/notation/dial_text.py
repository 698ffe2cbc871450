"""Reads a dial, a seed, or the line that a run prints."""

from __future__ import annotations

import rules
from explorer.dial import Dial
from explorer.notation.characters import DIGITS, is_number, plain, unlabelled
from explorer.world.grid import STANDARD, Grid
from explorer.world.soup import MAX_SEED

_USUAL_RUN = "340"


def parse_dial(text: str, grid: Grid = STANDARD) -> Dial:
    """Read nine digits, or a rule in any notation, which the run's three digits may follow."""
    return Dial((typed_digits(text, grid) + _USUAL_RUN)[:9])


def typed_digits(text: str, grid: Grid = STANDARD) -> str:
    """The six digits of the rule, and the run's three if the text gives them."""
    digits = unlabelled(text)
    for separator in " -,._":
        digits = digits.replace(separator, "")
    if not is_number(digits):
        digits = _rule_and_run(" ".join(plain(text).split()).strip(" \"'`.,;"), grid)
    if len(digits) not in (6, 9):
        raise ValueError(f"a dial has nine digits, or six for the rule alone, not {len(digits)}")
    return digits


def _rule_and_run(text: str, grid: Grid) -> str:
    from explorer.notation.rule_text import parse_rule  # large, and digits do not need it

    rule, _, run = text.rpartition(" ")
    if not (rule and len(run) == 3 and is_number(run)):
        rule, run = text, ""
    elif run[0] < run[1] < run[2]:
        # Digits that rise could be more of the rule's counts.
        try:
            parse_rule(text, grid)
            rule, run = text, ""
        except ValueError:
            pass
    digits = rules.octal(parse_rule(rule, grid))
    _refuse(unlabelled(rule))
    return digits + run


def _refuse(typed: str) -> None:
    """A rule's last counts may be spaced out, but not so that some could be meant as the run."""
    first = typed.rstrip(DIGITS + " ,-")
    counts = typed[len(first) :]
    words = counts.replace(",", " ").split()
    if len(words) < 2 or first[-1:] in "to":  # the digits of :T64,32 or 0o14010 are no counts
        return
    is_spaced = len(words) > len(counts.strip(" ,").split(","))
    is_uneven = any(is_number(word[:2]) for word in words if word[1:])
    if is_spaced:
        is_uneven = is_uneven or "," in counts
        if len(words) > 3:  # as in 23/3 4 5 6, whose first half has no spaces
            is_uneven = is_uneven or any(
                is_number(first[at : at + 2]) for at in range(len(first) - 1)
            )
    has_room = len(words) + (counts[0] in " ,") > 3
    if (is_uneven and (is_spaced or len("".join(words)) > 3)) or (
        has_room and words != sorted(words)
    ):
        raise ValueError(
            f"the end of '{counts.strip()}' could be counts or the run: "
            "write the counts together, or give all nine digits"
        )


def parse_seed(text: str) -> int:
    if not (len(text) <= 9 and is_number(text)):
        raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(text)


def parse_replay(text: str, grid: Grid = STANDARD) -> tuple[Dial, int | None]:
    """Read a dial that may be followed by `seed N`, or the line that a run prints."""
    typed = " ".join(plain(text).lower().replace(",seed", " seed").split())
    first, mark, rest = typed.replace(" --seed", " seed").partition(" seed")
    while rest[:1].isalpha():  # the rule Seeds
        word, mark, rest = rest.partition(" seed")
        first += " seed" + word
    if not mark:
        return parse_dial(text, grid), None
    words, rest = first.replace(",", " ").split(), rest.lstrip(" =:#").rstrip(",")
    if len(words) > 3 and words[0] == "dial" and words[2] == "rule":
        # In a tour, the dial alone does not say which rule played.
        return parse_dial(words[3] + words[1][6:]), parse_seed(rest.split(" ")[0].rstrip(","))
    return parse_dial(first, grid), parse_seed(rest)
