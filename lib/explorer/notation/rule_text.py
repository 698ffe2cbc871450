"""Reads a rule of any grid, in any notation, or by name."""

from __future__ import annotations

import re

import rules
from explorer.device import loader
from explorer.model import family
from explorer.model.grid import STANDARD, Grid
from explorer.model.tiling import Tiling
from explorer.notation.characters import is_number, unlabelled
from explorer.notation.counts_text import from_counts
from explorer.notation.grid_text import (
    USUAL_STATES,
    checked,
    kind_and_states,
    split_title,
    torus_of,
)
from explorer.notation.rule_names import check_plays, rule_called

UNKNOWN = "is neither a rule's name nor a rule such as B3/S23"

_LONGEST = 200  # characters. A board's regular expressions take some stack for each
_BOUNDED = "(.+): ?([ptkcs] ?[0-9][-+*,0-9 ]*)$"  # Golly's suffix
_BAYS = (
    "life[-_ ]*([0-9]) ?([0-9]) ?([0-9]) ?([0-9])$"  # the least and most to survive, and be born
)
_HINT_OF_A_GRID = "hex|neum|triang|pentag|cairo|cub[ie]|3d|generat|fading"


def parse_rule(text: str, grid: Grid = STANDARD) -> int:
    """Read a rule in octal, by its counts, by name, or in two of those ways."""
    typed, bounds = unlabelled(text), ""
    if not typed:
        raise ValueError("no rule was given")
    if len(typed) > _LONGEST:
        raise ValueError(f"'{text.strip()}' is too long to be a rule")
    if ":" in typed and (found := re.match(_BOUNDED, typed)):
        typed, bounds = found.group(1), found.group(2).replace(" ", "").upper()
    try:
        rule = _from_one(typed, "")
        if rule is None:
            rule = _from_parts(typed)
        if bounds and bounds != torus_of(tiling := Tiling(rule, grid)):
            cure = f"leave off ':{bounds}' to play it on {tiling.width} x {tiling.height}"
            raise ValueError(f"is a bounded-grid rule: {cure}")
        return rule
    except ValueError as error:
        cause = str(error)
    shown = f"'{text.strip()}' "
    _seek_truer_cause(typed, shown)
    raise ValueError(shown + cause)


def _seek_truer_cause(typed: str, shown: str) -> None:
    """The whole may be a rule that does not play, and so may a part, with or without its grid."""
    tried = []
    for part in [typed] + _parts_of(typed):
        for words in (part, split_title(part)[0]):
            if words not in tried:
                check_plays(words, shown)
            tried.append(words)


def _from_one(typed: str, title: str) -> int | None:
    """None if it is no rule that plays. `title` names a grid, unless the text has its own."""
    words, own_title = split_title(typed)
    kind, states = kind_and_states(own_title or title)
    usual_states = USUAL_STATES if states is None else states or 2
    rule = None if kind else _from_space(words, usual_states)
    if rule is None:
        rule = from_counts(words, kind or 0, usual_states)
    if rule is None:
        is_bays = re.match(_BAYS, words)
        known = "" if is_bays and kind is not None else rule_called(typed)
        if is_bays and not known:
            counts = re.sub(_BAYS, r"\1-\2/\3-\4", words)
            rule = from_counts(counts, family.CUBIC if kind is None else kind, usual_states)
        else:
            known = known or (own_title and rule_called(words))
            rule = _from_space(known, 2) or from_counts(known, 0, 2)
    if rule is not None:
        own_states = family.states(rule)
        has_states = own_states > 2 if states is None else states in (0, own_states)
        if kind not in (None, family.kind(rule)) or not has_states:
            raise ValueError(f"names two grids: {words.upper()} is {family.title(rule)}")
    return rule


def _from_space(text: str, states: int) -> int | None:
    if loader.has_spaces():
        from explorer.model import spaces

        for space in spaces.SPACES.values():
            if parsed := space.parse(text):
                return parsed[0] | checked(0, states if parsed[1] is None else parsed[1])
    return None


def _from_parts(typed: str) -> int:
    """As in `HighLife (B36/S23)`. Beside counts in brackets, a name need not be one of ours."""
    parts, title, strange, found = _parts_of(typed), "", "", []
    for part in parts:  # as in `Hex Blob (B2/S34)`, one may give the grid of another
        title = f"{title} {split_title(part)[1]}".strip()
    for part in parts if parts != [typed] else ():
        rule = _from_one(part, title)
        if rule is None:
            strange += part
        else:
            found.append((rule, part))
    is_label = "(" in typed and "/" in typed and "/" not in strange and len(strange) > 2
    if not found or (strange and not is_label):
        raise ValueError(UNKNOWN)
    rule = max(found)[0]
    if rules.is_life_like(rule) and re.search(_HINT_OF_A_GRID, strange):
        raise ValueError(UNKNOWN)
    for other, part in found:
        # Six digits say nothing of the grid.
        if rules.on_wheels(other ^ rule) if is_number(part) else other != rule:
            raise ValueError("gives two different rules")
    return rule


def _parts_of(typed: str) -> list[str]:
    lines = re.sub(r"[\[\]()]| - |: | = ", "\n", typed)
    if lines == typed:
        lines = re.sub("([^ /]*/[^ ]*)", "\n\\1\n", typed)
    elif is_number(typed[:6]) and typed[6:7] == " ":  # as in 014010 B3/S23 (Conway)
        lines = lines.replace(" ", "\n", 1)
    return [part.strip(" ,") for part in lines.split("\n") if part.strip(" ,")]
