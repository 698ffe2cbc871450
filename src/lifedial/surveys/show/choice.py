"""Which candidates go on the drive: the best of each kind, with few near rules."""

import hashlib
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model import options
from explorer.model.dial import Favourite
from explorer.model.family import HEXAGONAL, PENTAGONAL, TRIANGULAR
from explorer.model.options import BLOB, CELL, SHIPS, Options
from explorer.tables.show import COUNTS, ENTRY, HEADER
from lifedial.engines.rule_bits import Flags, are_life_like, kinds_of, on_wheels, states_in
from lifedial.surveys.show.best_seeds import reseeded, small_seeds
from lifedial.surveys.show.kinds import Kind, look_byte
from lifedial.surveys.show.looks import Shares
from lifedial.surveys.show.scoring import SEEDS, SYMMETRIC, mandala_worth, vividness, wave_worth
from lifedial.surveys.show.trials import Candidates, ranked

Numbers = NDArray[np.intp]

# For each kind: the least seed score, and the most entries that are Life-like, and that are not.
# The scarcest come first, so that they have the first choice of the rules.
PLACES = {
    Kind.RIPPLES: (0.35, 3, 16),
    Kind.TRIANGLES: (0.6, 0, 4),
    Kind.HEXAGONS: (0.36, 0, 5),
    Kind.PENTAGONS: (0.64, 0, 16),
    Kind.WAVES: (0.6, 0, 226),
    Kind.ISLANDS: (0.5, 18, 0),
    Kind.KALEIDOSCOPES: (0.03, 124, 0),
    Kind.INKBLOTS: (0.03, 104, 1),
    Kind.SPARKS: (0.5, 8, 0),
    Kind.MANDALAS: (0.2, 213, 4),
    Kind.MIRRORED_WAVES: (0.12, 0, 168),
    Kind.FLEETS: (0.45, 225, 0),
}
# The seeds of these kinds are chosen again, by a measure of their own.
OWN_WORTHS = {
    Kind.MIRRORED_WAVES: wave_worth,
    Kind.MANDALAS: mandala_worth,
    Kind.KALEIDOSCOPES: vividness,
    Kind.INKBLOTS: vividness,
}
BEST_QUALITY, LEAST_QUALITY = 255, 251

_LEAST_FORM_OF_WAVES = 0.45  # below it they have no long fronts, and are only churn
_LANES = 5
_NEAR_BITS, _MOST_NEAR = 2, 7  # in one kind
_SCORE_WEIGHT = 0.3  # beside that of the seeds. On other panels the seed is still luck
_STAY_WEIGHT, _LONG_STAY = 0.005, 60  # for each second, up to so many
_NEAR_PENALTY = 0.03
_LOOKALIKE_PENALTY = 0.3  # once a kind's places all look alike

_LONGEST_GROWTH = 300  # generations, after which nobody remembers the seed
_MOST_GREEN_IN_TRAILS, _LEAST_GREEN_IN_BLOTS = 0.27, 0.52  # of the lit LEDs
_LEAST_FORM_OF_ISLANDS = 0.38


def appearances_of(candidates: Candidates) -> NDArray[np.intp]:
    """The table's byte: the kind, then how much is lit, and how much of that is green."""
    start, grid = candidates["start"], kinds_of(candidates["rule"])
    green = candidates["green"] / np.maximum(candidates["lit"], 0.01)
    is_symmetric = np.isin(start, SYMMETRIC)
    fades = states_in(candidates["rule"]) > 2
    is_growth = np.isin(start, SEEDS) & (candidates["length"] <= _LONGEST_GROWTH)
    signs = {  # the first that holds decides
        Kind.FLEETS: start == SHIPS,
        Kind.RIPPLES: start == CELL,
        Kind.HEXAGONS: grid == HEXAGONAL,
        Kind.TRIANGLES: grid == TRIANGULAR,
        Kind.MIRRORED_WAVES: fades & is_symmetric,
        Kind.MANDALAS: is_growth & is_symmetric,
        Kind.PENTAGONS: grid == PENTAGONAL,
        Kind.WAVES: fades & (green < _MOST_GREEN_IN_TRAILS),
        Kind.BLOOMS: start == BLOB,
        Kind.INKBLOTS: is_symmetric & (green >= _LEAST_GREEN_IN_BLOTS),
        Kind.KALEIDOSCOPES: is_symmetric,
        Kind.ISLANDS: candidates["form"] >= _LEAST_FORM_OF_ISLANDS,
    }
    kinds = np.select(list(signs.values()), list(signs), Kind.SPARKS)
    return look_byte(kinds, candidates["lit"], green)


class Choice(NamedTuple):
    candidates: Candidates
    qualities: NDArray[np.intp]
    famous: int  # how many, which come first

    def drive_table(self) -> bytes:
        """The content of lib/explorer/show.bin, but for the S3's own part."""
        parts = [HEADER, struct.pack(COUNTS, len(self.candidates), self.famous)]
        appearances = appearances_of(self.candidates)
        for each, quality, byte in zip(self.candidates, self.qualities, appearances):
            own = Options(int(each["start"]), int(each["rate"]), int(each["length"]))
            played = Favourite(int(each["rule"]), int(each["density"]), own).pack()
            seeds = *each["seeds"], *small_seeds(each)
            parts.append(struct.pack(ENTRY, *played, quality, byte, *seeds))
        return b"".join(parts)

    def summary(self) -> str:
        own = self.candidates
        is_life_like = are_life_like(own["rule"])
        return summary_of(
            appearances_of(own), own["start"], own["seconds"], "Life-like", is_life_like
        )


def summary_of(looks: Numbers, starts: Numbers, seconds: Shares, part: str, is_in: Flags) -> str:
    """The entries and hours of each kind, of a named part of them, and of all."""
    is_mirrored = np.isin(starts, SYMMETRIC)
    rows = [(kind.name.lower().replace("_", " "), looks >> 4 == kind) for kind in Kind]
    rows += [(part, is_in), ("  mirrored", is_in & is_mirrored)]
    rows += [("all", looks >= 0), ("  mirrored", is_mirrored)]
    lines = [
        f"{name:17}{is_own.sum():8}{seconds[is_own].sum() / 3600:8.1f}"
        for name, is_own in rows
        if is_own.any()
    ]
    return "\n".join([f"{'kind':17}{'entries':>8}{'hours':>8}", *lines])


def choose(famous: Candidates, picked: Candidates, found: Candidates) -> Choice:
    found = ranked(found)
    # Rules that differ only on counts that they never meet play the very same runs.
    measures = np.stack([found[name] for name in ("lit", "green", "changes", "score")], axis=1)
    is_first = np.isin(np.arange(len(found)), np.unique(measures, axis=0, return_index=True)[1])
    found = found[is_first | (found["start"] == options.SHIPS)]
    is_wave = appearances_of(found) >> 4 == Kind.WAVES
    is_churn = is_wave & (found["form"] < _LEAST_FORM_OF_WAVES)
    is_coarse = np.isin(kinds_of(found["rule"]), (HEXAGONAL, PENTAGONAL))  # so a soup has no shape
    found = found[~is_churn & (~is_coarse | np.isin(found["start"], SYMMETRIC))]
    kinds, is_life_like = appearances_of(found) >> 4, are_life_like(found["rule"])
    for kind, worth_of in OWN_WORTHS.items():
        found[kinds == kind] = reseeded(found[kinds == kind], worth_of)
    chosen = np.concatenate([famous, picked])
    qualities = np.full(len(chosen), BEST_QUALITY)
    for kind, (mark, *places) in PLACES.items():
        for is_own, count in zip((is_life_like, ~is_life_like), places):
            is_free = ~np.isin(found["rule"], chosen["rule"])
            best = _varied(
                found[(kinds == kind) & is_own & is_free & (found["seed_score"] >= mark)], count
            )
            falling = np.linspace(BEST_QUALITY, LEAST_QUALITY, len(best)).astype(np.intp)
            chosen, qualities = np.concatenate([chosen, best]), np.concatenate([qualities, falling])
    rest = chosen[len(famous) :]
    lanes = in_lanes(rest["rule"].tolist(), appearances_of(rest).tolist(), rest["start"].tolist())
    order = [*range(len(famous)), *(len(famous) + at for at in lanes)]
    return Choice(chosen[order], qualities[order], len(famous))


def in_lanes(rules: Sequence[int], looks: Sequence[int], starts: Sequence[int]) -> list[int]:
    """An order in which each fifth place is in one *lane*. Mirror images keep to the last three.

    The board deals by a stride that shares no factor with the count. So if five divides the count,
    any five in a row come from five lanes, and are a mixture. A few are left out for that.
    """
    lots = [hashlib.sha256(str(rule).encode()).digest() for rule in rules]
    length = len(rules) // _LANES
    if length < _LANES:
        return list(range(len(rules)))
    keys = [(start in SYMMETRIC, look >> 4, lot) for start, look, lot in zip(starts, looks, lots)]
    order = sorted(range(len(rules)), key=keys.__getitem__)
    order = order[-_LANES * length :]  # so it is fleets that are left out
    lanes = [sorted(order[at * length :][:length], key=lots.__getitem__) for at in range(_LANES)]
    return [at for row in zip(*lanes) for at in row]


def _varied(candidates: Candidates, count: int) -> Candidates:
    """Best first. Each that is taken marks down its near rules, and those that look like it."""
    appearances, marks = appearances_of(candidates), candidates["seed_score"].astype(float)
    marks += _SCORE_WEIGHT * candidates["score"]
    marks += _STAY_WEIGHT * np.minimum(candidates["seconds"], _LONG_STAY)
    crowds = np.zeros(len(candidates), np.intp)
    grids = kinds_of(candidates["rule"]) + 8 * states_in(candidates["rule"])
    taken: list[int] = []
    while len(taken) < count and np.isfinite(marks).any():
        taken.append(best := int(marks.argmax()))
        apart = candidates["rule"] ^ candidates["rule"][best]
        is_near = (np.bitwise_count(on_wheels(apart)) <= _NEAR_BITS) & (grids == grids[best])
        crowds += is_near
        is_alike = appearances == appearances[best]
        marks -= _NEAR_PENALTY * is_near + _LOOKALIKE_PENALTY / count * is_alike
        marks[(apart == 0) | (crowds > _MOST_NEAR)] = -np.inf
    return candidates[taken]
