"""What a survey found: its file, the drive's table, and the questions that it answers."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from explorer.model.dial import WILDCARD
from explorer.tables.atlas import HEADER, RANKED
from lifedial.atlas import ranking
from lifedial.engines.rule_bits import Rules, matching
from rules import COUNT as RULE_COUNT

SHIPPED = Path(__file__).with_name("atlas.npz")
FORMAT_VERSION = 1

EVERY_RULE = WILDCARD * 6
DENSITIES = range(1, 10)
CLASS_NAMES = ("dies", "freezes", "oscillates", "noise", "lively")
DIES, FREEZES, OSCILLATES, NOISE, LIVELY = range(len(CLASS_NAMES))
TRAIT_NAMES = ("population", "flips", "form", "gathering")
TRAIT_STEPS = 15
FIELDS = 2 + len(TRAIT_NAMES)  # the class, the score and the traits

SEED = 1
STARTS = 8

NEAR_BITS = 2  # rules that differ in no more bits than this are near rules
LOOKALIKE_STEPS = 3  # and those whose traits are no further apart than this are lookalikes


def varied(ranked: Rules, count: int, traits: NDArray[np.uint8] | None = None) -> list[int]:
    """The first `count` rules that are not near an earlier one.

    Given a column of traits for each, lookalikes go too. The score has no part in that: the same
    picture scores less if it settles sooner.
    """
    looks = None if traits is None else traits.astype(np.int16, order="C")
    to_near_rules = np.flatnonzero(np.bitwise_count(np.arange(RULE_COUNT)) <= NEAR_BITS)
    is_left_out = np.zeros(RULE_COUNT, bool)
    chosen: list[int] = []
    for place, rule in enumerate(ranked.tolist()):
        if len(chosen) == count:
            break
        if not is_left_out[rule]:
            chosen.append(rule)
            is_left_out[rule ^ to_near_rules] = True
            if looks is not None:
                apart = sum((trait - trait[place]) ** 2 for trait in looks)
                is_left_out[ranked[apart <= LOOKALIKE_STEPS**2]] = True
    return chosen


@dataclass(frozen=True, eq=False)
class Atlas:
    findings: NDArray[np.uint8]  # (fields, densities, all rules), and 0 for rules left out
    rule_digits: str  # which rules were surveyed
    seed: int

    @property
    def classes(self) -> NDArray[np.uint8]:
        """Indices into CLASS_NAMES, by density - 1 and rule."""
        return self.findings[0, ...]

    @property
    def scores(self) -> NDArray[np.uint8]:
        """From 0 to 100, by density - 1 and rule."""
        return self.findings[1, ...]

    @property
    def traits(self) -> NDArray[np.uint8]:
        """From 0 to TRAIT_STEPS, by place in TRAIT_NAMES, density - 1 and rule."""
        return self.findings[2:]

    @property
    def rules(self) -> Rules:
        return matching(self.rule_digits)

    def best_density(self, rule: int) -> int:
        return int(self.best_densities(np.array([rule]))[0])

    def best_densities(self, rules: Rules, kind: int | None = None) -> NDArray[np.intp]:
        """Where each rule has the class `kind`, or else its liveliest class, and scores most."""
        classes = self.classes[:, rules].astype(np.int16)
        rank = classes if kind is None else classes == kind
        from_middle = abs(np.array(DENSITIES, np.int16)[:, None] - 4)
        marks = 1000 * rank + 8 * self.scores[:, rules].astype(np.int16) - from_middle
        return np.asarray(marks.argmax(axis=0) + 1)

    def by_likeness(self, rule: int, density: int, others: Rules) -> Rules:
        """The others, from the one that behaves most like this rule to the one that does least."""
        findings = self.findings[:, density - 1]
        kind, score, *traits = findings[:, others] - findings[:, rule, None].astype(np.intp)
        behaviour = 100_000 * (kind != 0) + score**2 + 25 * sum(trait**2 for trait in traits)
        # Thousands of dull rules look just the same. Of those, the closer relatives come first.
        distances = 32 * behaviour + np.bitwise_count(others ^ rule)
        return others[np.argsort(distances, kind="stable")]

    def nearest(self, rule: int, density: int | None = None, count: int = 8) -> list[int]:
        """Those that behave most like it, near rules aside, by default at its best density."""
        ranked = self.by_likeness(rule, density or self.best_density(rule), self.rules)
        return varied(ranked, count + 1)[1:]

    def dealt_first(self, density: int) -> list[int]:
        """The lively rules that a tour favours, best first."""
        lively = np.flatnonzero(self.classes[density - 1] == LIVELY)
        traits = self.traits[:, density - 1, lively] / TRAIT_STEPS
        scores = ranking.weighted(self.scores[density - 1, lively], traits)
        return ranking.ranked(lively, scores, RANKED, NEAR_BITS)

    def drive_table(self) -> bytes:
        """The content of lib/explorer/atlas.bin."""
        planes, lists = self.classes == LIVELY, b""
        for density in DENSITIES:
            best = self.dealt_first(density)
            planes[density - 1, best] = False
            lists += b"".join(rule.to_bytes(3, "little") for rule in best).ljust(
                3 * RANKED, b"\xff"
            )
        return HEADER + np.packbits(planes, axis=1, bitorder="little").tobytes() + lists

    def save(self, file: BinaryIO) -> None:
        np.savez_compressed(
            file,
            lifedial_atlas_version=FORMAT_VERSION,
            rule_digits=self.rule_digits,
            seed=self.seed,
            findings=np.ascontiguousarray(self.findings.swapaxes(1, 2)),
        )


@cache
def load() -> Atlas:
    """The atlas that comes with Lifedial."""
    return read(SHIPPED)


def read(path: Path) -> Atlas:
    """Read what `Atlas.save` wrote. A ValueError names the cause."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
            version = int(saved["lifedial_atlas_version"])
            if version == FORMAT_VERSION:
                findings = saved["findings"].reshape(FIELDS, RULE_COUNT, len(DENSITIES))
                return Atlas(findings.swapaxes(1, 2), str(saved["rule_digits"]), int(saved["seed"]))
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from error
    except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
        raise ValueError(f"{path} is not an atlas, or is damaged") from error
    raise ValueError(f"{path} has format {version}, and this Lifedial reads {FORMAT_VERSION}")
