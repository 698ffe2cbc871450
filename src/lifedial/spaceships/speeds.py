"""Speeds and directions as people type them, to pick ships of the square grid by."""

import re
from collections.abc import Callable

from lifedial.spaceships.ship import Ship

Wanted = Callable[[Ship], bool]

_SPEED = re.compile(
    r"(?:(?P<cells>[1-9]\d{0,3})?(?P<c>c)(?:/(?P<period>[1-9]\d{0,3}))?)?"
    r"\s*(?P<direction>orthogonal|diagonal|oblique)?",
    re.ASCII,
)


def parse_speed(text: str) -> Wanted:
    """Such as `c/3`, `2c/5 orthogonal` or `oblique`. Speeds count the axis of the longer step."""
    typed = _SPEED.fullmatch(text.strip().lower())
    if not typed or not typed[0]:
        raise ValueError(
            f"'{text.strip()}' is not a speed: give one such as c, c/3 or 2c/5, "
            "or orthogonal, diagonal or oblique, or one of each"
        )
    cells, period = int(typed["cells"] or 1), int(typed["period"] or 1)

    def is_wanted(ship: Ship) -> bool:
        along, across, generations = ship.velocity
        direction = "diagonal" if along == across else "oblique" if across else "orthogonal"
        is_as_fast = not typed["c"] or along * period == cells * generations
        return is_as_fast and typed["direction"] in (None, direction)

    return is_wanted
