"""Reads a dial, a seed, or the line that a run prints."""

from __future__ import annotations

import rules
from explorer.dial import Dial
from explorer.notation.rule_text import is_made_of, parse_rule
from explorer.world.soup import MAX_SEED

_DIGITS = "0123456789"
_USUAL_RUN = "340"


def parse_dial(text: str) -> Dial:
    """Read nine digits, or a rule in any notation, which the run's three digits may follow."""
    digits = "".join(text.replace("-", " ").replace("–", " ").split())
    if not (digits and is_made_of(digits, _DIGITS)):
        digits = _rule_and_run(text.strip())
    if len(digits) not in (6, 9):
        raise ValueError(f"a dial has nine digits, or six for the rule alone, not {len(digits)}")
    return Dial((digits + _USUAL_RUN)[:9])


def _rule_and_run(text: str) -> str:
    rule, _, run = text.rpartition(" ")
    rule = rule.rstrip()
    if not (rule and len(run) == 3 and is_made_of(run, _DIGITS)):
        return rules.octal(parse_rule(text))
    # Spaces mean nothing within a rule, so digits that rise could be more of its counts.
    if run[0] < run[1] < run[2]:
        try:
            whole = parse_rule(text)
        except ValueError:
            pass
        else:
            if rule[-1].isdigit():
                raise ValueError(f"'{run}' could be counts or the run: give all nine digits")
            return rules.octal(whole)
    return rules.octal(parse_rule(rule)) + run


def parse_seed(text: str) -> int:
    if not (0 < len(text) <= 9 and is_made_of(text, _DIGITS)):
        raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(text)


def parse_replay(text: str) -> tuple[Dial, int | None]:
    """Read a dial that may be followed by `seed N`, or the line that a run prints."""
    words = [word.rstrip(",") for word in text.lower().split()]
    if "seed" not in words[1:]:
        return parse_dial(text), None
    at = words.index("seed", 1)
    if at > 3 and words[0] == "dial" and words[2] == "rule":
        # In a tour, the dial alone does not say which rule played.
        return parse_dial(words[3] + words[1][6:]), parse_seed("".join(words[at + 1 : at + 2]))
    return parse_dial(" ".join(words[:at])), parse_seed(" ".join(words[at + 1 :]))
