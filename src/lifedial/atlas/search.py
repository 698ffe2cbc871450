"""Questions to an atlas, answered as *finds*: a rule at a density, ready to dial."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import rules
from explorer.model.dial import Dial
from lifedial.atlas.findings import CLASS_NAMES, EVERY_RULE, Atlas, varied
from lifedial.engines.rule_bits import matching

_USUAL = Dial("000000050")  # 632 generations at full speed, as on a new board


class Find(NamedTuple):
    rule: int
    density: int
    kind: str
    score: int
    watched: Dial | None = None  # the start and pace that earned the score, if not the survey's

    @property
    def dial(self) -> Dial:
        return self.watched or _USUAL.with_rule(self.rule).with_density(self.density)


def look_up(atlas: Atlas, rule: int, density: int | None = None) -> Find:
    """What a rule does at a density, by default its best. A ValueError if it was not surveyed."""
    _check_covers(atlas, rules.octal(rule))
    return _find(atlas, rule, density or atlas.best_density(rule))


def search(
    atlas: Atlas,
    limit: int,
    rule_digits: str = EVERY_RULE,
    *,
    kind: int | None = None,
    density: int | None = None,
    like: int | None = None,
    is_varied: bool = False,
    among: NDArray[np.bool_] | None = None,
) -> tuple[list[Find], int]:
    """The best of the rules that match, and how many match.

    They are ranked by score, each at `density` or else at its best. With `like`, they are ranked by
    likeness to that rule, all at `density` or else at that rule's best. A varied list has no
    near rules and, unless likeness is what was asked for, no lookalikes.
    `among` has a flag for each rule that may be listed.
    """
    _check_covers(atlas, rule_digits)
    matches = np.intersect1d(matching(rule_digits), atlas.rules, assume_unique=True)
    if among is not None:
        matches = matches[among[matches]]
    if like is not None:
        density = look_up(atlas, like, density).density
        matches = atlas.by_likeness(like, density, matches[matches != like])
    densities = np.full(len(matches), density) if density else atlas.best_densities(matches, kind)
    if kind is not None:
        is_kind = atlas.classes[densities - 1, matches] == kind
        matches, densities = matches[is_kind], densities[is_kind]
    density_of = np.zeros(atlas.classes.shape[1], np.intp)
    density_of[matches] = densities
    if like is None:
        scores = atlas.scores[densities - 1, matches].astype(np.int16)
        matches = matches[np.argsort(-scores, kind="stable")]
    best = matches[:limit].tolist()
    if is_varied:
        traits = atlas.traits[:, density_of[matches] - 1, matches] if like is None else None
        best = varied(matches, limit, traits)
    return [_find(atlas, rule, int(density_of[rule])) for rule in best], len(matches)


def _find(atlas: Atlas, rule: int, density: int) -> Find:
    kind, score = atlas.classes[density - 1, rule], atlas.scores[density - 1, rule]
    return Find(rule, density, CLASS_NAMES[kind], int(score))


def _check_covers(atlas: Atlas, rule_digits: str) -> None:
    """A rule that a partial survey left out has no class, and must not pass for one that dies."""
    for surveyed, asked in zip(atlas.rule_digits, rule_digits):
        if surveyed != asked and max(surveyed, asked) < "8":
            raise ValueError(f"this atlas covers only {atlas.rule_digits}, not {rule_digits}")
