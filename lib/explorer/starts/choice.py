"""Every start but a plain soup: a shape, a fleet of the rule's ships, or a pattern file."""

from __future__ import annotations

import rules
from explorer.device.optional import Optional
from explorer.files.settings import is_shipped
from explorer.model.options import CELL, PATTERN, SHIPS, SOUP, STARTS, USUAL
from explorer.model.soup import random_world
from explorer.model.start import FLEET, Start, in_whole_planes, mismatch
from explorer.starts.shapes import shaped_world
from explorer.tables.table import TableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from explorer.device.optional import Say
    from explorer.files.settings import StoredPattern
    from explorer.model.dial import Dial
    from explorer.model.tiling import Tiling

_NO_PATTERN = ("", None, 1, b"")
_DENSITY = 5  # of a soup that is asked for by name, at density 0


def start_of(
    dial: Dial, rule: int, seed: int, tiling: Tiling, found: Iterable[StoredPattern], say: Say
) -> Start:
    kind, density = dial.options.start, dial.density or _DENSITY
    if kind == SOUP:
        return Start(random_world(seed, density, tiling), f"soup {density}0%")
    if kind not in (USUAL, SHIPS, PATTERN):
        name = STARTS[kind] + f" {density}0%" * (kind != CELL)
        return Start(shaped_world(kind, seed, density, tiling), name)
    # Seeds count up, so the patterns come in turn, and a seed replays its pattern too.
    patterns = [each for each in found if kind != SHIPS and rules.share_cells(each[1] or 0, rule)]
    name, own, offset, cells = patterns[seed % len(patterns)] if patterns else _NO_PATTERN
    # The shipped patterns are Life's. Under another rule, its own ships take their turns.
    if kind != PATTERN and (not name or (own == rules.LIFE != rule and is_shipped(name))):
        ships = _fleet(rule, seed, tiling, say)
        if ships:
            return Start(in_whole_planes(ships, rule, tiling), FLEET)
    if kind and not name:
        print(f"This rule has no {STARTS[kind]} here: choose another start.")
    elif not name:
        print("This rule has no pattern or spaceship here: raise the density from 0.")
    if note := mismatch(own, rule):
        print(f"{name}: {note}")
    world = in_whole_planes(bytes(offset) + bytes(cells), rule, tiling)
    return Start(world, name or FLEET * (kind == SHIPS))


def _fleet(rule: int, seed: int, tiling: Tiling, say: Say) -> bytes | None:
    with Optional("spaceships", say):
        from explorer.starts.fleet import fleet

        try:
            return fleet(rule, seed, tiling.panel)
        except TableError as error:
            say("NO SHIPS", f"{error}: no fleet can fly.")
    return None
