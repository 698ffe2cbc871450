"""The drive's table of the other grids' best rules. GridAtlas has its format."""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import rules
from explorer.model import family
from explorer.tables.grid_atlas import HEADER, PATH, GridAtlas
from lifedial.atlas.findings import DENSITIES
from lifedial.firmware import ROOT


class Pick(NamedTuple):
    rule: int  # with its family
    density: int  # its best
    densities: tuple[int, ...]  # all at which it is worth watching


def shipped(rule: int, path: Path = ROOT / PATH) -> list[Pick]:
    """What a 9 draws from in the family of this rule, best first. A ValueError names the cause."""
    own = family.of(rule)
    if not own:
        raise ValueError("Life-like rules are in the atlas, and not in the table of other grids")
    table = GridAtlas(str(path))
    with table:
        return [
            Pick(family.possible(own | bits), best, tuple(d for d in DENSITIES if mask >> d & 1))
            for bits, best, mask in table.rules(own)
        ]


def drive_table(chosen: Mapping[int, Sequence[Pick]]) -> bytes:
    """The content of lib/explorer/grids.bin, from the picks of each family."""
    parts = [HEADER, bytes([len(chosen)])]
    for own, picks in chosen.items():
        parts.append(struct.pack("<BBH", family.kind(own), family.states(own), len(picks)))
    for picks in chosen.values():
        for rule, best, densities in picks:
            parts.append((rules.on_wheels(rule) + best * rules.COUNT).to_bytes(3, "little"))
            parts.append(sum(1 << density for density in densities).to_bytes(2, "little"))
    return b"".join(parts)
