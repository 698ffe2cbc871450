"""Reads a rule of any grid, in any notation, or by name."""

from __future__ import annotations

from explorer.model import family
from explorer.model.grid import STANDARD, Grid
from explorer.model.tiling import Tiling
from explorer.notation import life_like
from explorer.notation.characters import unlabelled
from explorer.notation.grid_text import USUAL_STATES, kind_and_states, split_title, torus_of
from explorer.notation.other_notations import from_counts, is_bays, split_rule
from explorer.notation.rule_names import (
    life_like_names,
    other_names,
    other_rule_called,
    rule_called,
)
from explorer.notation.unplayed_rules import refuse_if_foreign

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def parse_rule(text: str, grid: Grid = STANDARD) -> int:
    """Read a rule in octal, by its counts, by name, or in two of those ways."""
    try:
        return life_like.parse_life_like(text, grid)
    except ValueError:
        typed, bounds = life_like.unbounded(unlabelled(text))
    if not typed:
        raise ValueError("no rule was given")
    # As in `B2/S34 (hexagonal)`, one part may give the grid of another.
    title = " ".join([split_title(part)[1] for part in life_like.parts_of(typed)]).strip()
    try:
        rule = life_like.from_parts(typed, _from_one, title)
        tiling = Tiling(rule, grid)
        if bounds and bounds.upper() != torus_of(tiling):
            cure = f"leave off ':{bounds.upper()}' to play it on {tiling.width} x {tiling.height}"
            raise ValueError(f"is a bounded-grid rule: {cure}")
    except ValueError as error:
        for part in [typed] + life_like.parts_of(typed):
            words = split_title(part)[0]
            refuse_if_foreign(words + "h" * ("hex" in title), text)
            refuse_if_foreign(words, text)
        raise type(error)(f"'{text.strip()}' {error}") from None
    return rule


def all_names() -> Iterator[tuple[str, int]]:
    yield from life_like_names()
    for text, name in other_names():
        try:
            yield name, parse_rule(text)
        except ValueError:  # it has too many states
            continue


def _from_one(typed: str, title: str) -> int:
    words, own_title = split_title(typed)
    kind, states = kind_and_states(own_title or title)
    known = _called(typed) or (own_title and not is_bays(words) and _called(words))
    usual_states = USUAL_STATES if states is None else states or 2
    parts = split_rule(known, None, 2) if known else split_rule(words, kind, usual_states)
    rule = from_counts(*parts) if parts[0] or is_bays(words) else life_like.from_one(known or words)
    has_states = family.states(rule) > 2 if states is None else states in (0, family.states(rule))
    if kind not in (None, family.kind(rule)) or not has_states:
        raise ValueError(f"names two grids: {words.upper()} is {family.title(rule)}")
    return rule


def _called(name: str) -> str:
    """The counts of the rule of that name, if there is one."""
    if counts := other_rule_called(name):
        return counts
    rule = rule_called(name)
    return "" if rule is None else family.text(rule).lower()
