"""What the desktop adds to the firmware's reading of typed rules and dials."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import TypeVar

from explorer.model.dial import Dial
from explorer.model.grid import STANDARD, Grid
from explorer.notation.characters import plain
from explorer.notation.default_starts import default_start
from explorer.notation.dial_text import parse_dial, split_options, typed_dial
from explorer.notation.life_like import UnknownName
from explorer.notation.rule_text import all_names

Parsed = TypeVar("Parsed")


def with_suggestion(parse: Callable[[str], Parsed], text: str) -> Parsed:
    """Parse a rule or a dial. If it is a misspelt name, the ValueError suggests the nearest."""
    try:
        return parse(text)
    except UnknownName as error:
        names = {name.lower(): name for name, _ in all_names()}
        typed = text.strip().lower()
        nearest = (
            get_close_matches(typed, names, cutoff=0.75)
            or [name for name in names if name in typed]  # as in "John Conway's rule"
            or get_close_matches(typed, names, cutoff=0.6)
        )
        if not nearest:
            raise
        raise ValueError(f"{error}. Did you mean '{names[nearest[0]]}'?") from error


def typed_density(text: str, grid: Grid = STANDARD) -> int | None:
    """A dial's density, or a name's own. None if the text is a rule with 340 understood."""
    if has_home(text, grid):
        return parse_dial(text, grid).density
    digits, _ = typed_dial(split_options(text)[0], grid)
    return Dial(digits).density if len(digits) == 9 else None


def has_home(text: str, grid: Grid = STANDARD) -> bool:
    """Whether it is the bare name of a rule that 340 kills, which brings a start of its own."""
    digits, family = typed_dial(text := plain(split_options(text)[0]), grid)
    return default_start(text, digits, family) is not None
