"""What the desktop adds to the firmware's reading of typed rules and dials."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import TypeVar

import rules
from explorer.notation.dial_text import parse_replay
from explorer.notation.rule_text import UnknownName

Parsed = TypeVar("Parsed")


def with_suggestion(parse: Callable[[str], Parsed], text: str) -> Parsed:
    """Parse a rule or a dial. If it is a misspelt name, the ValueError suggests the nearest."""
    try:
        return parse(text)
    except UnknownName as error:
        names = {name.lower(): name for name, _ in rules.named()}
        typed = text.strip().lower()
        nearest = (
            get_close_matches(typed, names, cutoff=0.75)
            or [name for name in names if name in typed]  # as in "John Conway's rule"
            or get_close_matches(typed, names, cutoff=0.5)
        )
        if not nearest:
            raise
        raise ValueError(f"{error}. Did you mean '{names[nearest[0]]}'?") from error


def typed_density(text: str) -> int | None:
    """A dial's density, or None if the text is a rule with the last three digits understood."""
    wheels, _ = parse_replay(text)
    is_nine_digits = re.sub(r"\D", "", text) == wheels.digits
    is_rule_and_run = re.search(rf"[A-Za-z/].* {wheels.digits[6:]}\s*$", text)
    return wheels.density if is_nine_digits or is_rule_and_run else None
