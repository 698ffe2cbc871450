"""Every name by which a rule may be typed."""

from __future__ import annotations

import rules
from explorer.model import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LOWER_CASE = 0x20  # a bit, which digits have too

# From LifeViewer and LifeWiki. These are read but never shown, so rules.py need not hold them.
_OTHER_NAMES = """\
004070 Blinkers
752710 Castles
014010 Conway's Game of Life
014010 Conway's Life
026010 Corrosion of Conformity
015010 DotLife
076060 Electrified Maze
777010 Flakes
014010 Game of Life
014010 GoL
777002 H-Trees
777010 Inkspot
414510 LowDeath
012010 LowLife
777010 LwoD
036210 Mazectric with Mice
064510 Move
000034 Persian Rug
777610 Plow World
525252 Replicator 2
746310 Slow Blob
216010 SnowLife
750720 Twisted Majority
750720 Vote 4/5
"""

# From MCell and LifeViewer. These are read but never shown, so family.py need not hold them.
# Those of too many states are here so that a refusal can say so.
_NEVER_SHOWN = """\
/2/3 Brian Brain
145678/23/8 BelZhab Sediment
234/34678/24 Bloomerang
345/24/25 Bombers
/2/5 Brain 5
235678/3468/9 Burst II
05678/24567/6 Chenille
2345/1234/8 Circuit Genesis
/23/3 Constellations
012478/36/18 Ebb & Flow
2/2/25 Faders
346/2/4 Fireballs
2/13/21 Fireworks
347/23/8 Flaming Starbows
356/23/6 Frozen Spirals
035678/245678/7 Glisserati
035678/245678/5 Glissergy
345/3/6 Living on the Edge
01245678/3/8 Meteor Guns
45678/2478/25 Nova
3/2/4 OrthoGo
2/23/8 RainZha
3467/2678/6 Rake
03467/25/6 Snake
13458/38/6 SoftFreeze
1234/34/48 ThrillGrill
0345/26/6 Transers II
345/34678/5 Wanderers
B13/S024V Fredkin2
B2/S34H Hex Life
B135/S0246H HexParity
B25/S34H HighHexLife
B135/S135H Replicator Hex
B2/S35H Bays Hexagons
B346/S23P Bays Pentagons
B46/S456L Bays Triangles
"""


def life_like_names() -> Iterator[tuple[str, int]]:
    yield from rules.named()
    yield from rules.named(_OTHER_NAMES)


def other_names() -> Iterator[list[str]]:
    """Of the rules that are not Life-like. Each is a rule's text and its name."""
    for names in (family.NAMES, _NEVER_SHOWN):
        for line in names.splitlines():
            yield line.split(" ", 1)


def rule_called(name: str) -> int | None:
    """If it is a Life-like one."""
    digits = _word_before(name, rules.NAMES, _OTHER_NAMES)
    return int(digits, 8) if digits else None


def other_rule_called(name: str) -> str:
    """Its counts in lower case, or nothing."""
    return _word_before(name, family.NAMES, _NEVER_SHOWN).lower()


def _word_before(name: str, *tables: str) -> str:
    """In bytes, since a board looks for each new string among all the names that it knows."""
    wanted = bare(name)
    initial = ord(wanted[:1] or " ")
    for table in tables:
        for line in table.encode().split(b"\n"):
            word, _, known = line.partition(b" ")
            if known and known[0] | _LOWER_CASE == initial and bare(known.decode()) == wanted:
                return word.decode()
    return ""


def bare(name: str) -> str:
    name = name.lower().replace("&", "and").replace("w/o", "without").replace("w/", "with")
    for mark in " -_'":
        name = name.replace(mark, "")
    return name
