"""Reads a dial, a seed, or the line that a run prints."""

from __future__ import annotations

import rules
from explorer.dial import Dial
from explorer.notation.characters import is_number, plain
from explorer.notation.rule_text import parse_rule, unlabelled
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
        digits = _rule_and_run(plain(text).replace("\t", " ").strip().strip("\"'`"), grid)
    if len(digits) not in (6, 9):
        raise ValueError(f"a dial has nine digits, or six for the rule alone, not {len(digits)}")
    return digits


def _rule_and_run(text: str, grid: Grid) -> str:
    rule, _, run = text.rpartition(" ")
    rule = rule.rstrip()
    if not (rule and len(run) == 3 and is_number(run)):
        return rules.octal(parse_rule(text, grid))
    # Spaces mean nothing within a rule, so digits that rise could be more of its counts.
    if run[0] < run[1] < run[2]:
        try:
            whole = parse_rule(text, grid)
        except ValueError:
            pass
        else:
            if is_number(rule.rstrip(",")[-1:]):
                raise ValueError(f"'{run}' could be counts or the run: give all nine digits")
            return rules.octal(whole)
    return rules.octal(parse_rule(rule, grid)) + run


def parse_seed(text: str) -> int:
    if not (len(text) <= 9 and is_number(text)):
        raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(text)


def parse_replay(text: str, grid: Grid = STANDARD) -> tuple[Dial, int | None]:
    """Read a dial that may be followed by `seed N`, or the line that a run prints."""
    words = [word.rstrip(",") for word in plain(text).lower().split()]
    if "seed" not in words[1:]:
        return parse_dial(text, grid), None
    at = words.index("seed", 1)
    if at > 3 and words[0] == "dial" and words[2] == "rule":
        # In a tour, the dial alone does not say which rule played.
        return parse_dial(words[3] + words[1][6:]), parse_seed("".join(words[at + 1 : at + 2]))
    return parse_dial(" ".join(words[:at]), grid), parse_seed(" ".join(words[at + 1 :]))
