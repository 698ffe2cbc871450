"""Isotropic non-totalistic rules, in which it matters where the live neighbours are.

A *ring* is a cell's eight neighbours: bit 0 is north, and the rest follow clockwise. Rings that are
turns or mirror images of each other have one *label*: their count, and Alan Hensel's letter.

A count with all of its letters is in the wheels' bits. The other labels are in the rule's own bits,
in the order of `LABELS`: first for birth, and then for survival.
"""

from __future__ import annotations

import re

from explorer.model import family

TITLE = "Non-totalistic"
STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)  # by a ring's bit

# By count, each letter and the bits of one of its rings. Above 4, the dead cells give the letter.
_RINGS = (
    "c1 e0",
    "a01 c13 e02 i04 k03 n15",
    "a012 c135 e026 i017 j016 k025 n013 q015 r014 y035",
    "a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145",
)
_HALF = "([0-9][-0-9aceijknqrtwyz]*)?"
_RULE = f"(?:g([0-9]+)[/_]?)?([bs]?){_HALF}([/_]?[bs]|[/_]){_HALF}(?:[/_][cg]?([0-9]+))?$"


def _one_ring_of_each() -> list[tuple[str, int]]:
    found = [("0", 0), ("8", 255)]
    for count, words in enumerate(_RINGS, 1):
        for word in words.split():
            ring = sum([1 << int(bit) for bit in word[1:]])
            found.append((f"{count}{word[0]}", ring))
            if count < 4:
                found.append((f"{8 - count}{word[0]}", ring ^ 255))
    return sorted(found)


def _label_of_each_ring() -> bytes:
    labels = bytearray(256)
    for number, (_, ring) in enumerate(LABELS):
        for _ in range(4):
            ring = (ring << 2 | ring >> 6) & 255
            mirrored = sum([(ring >> bit & 1) << -bit % 8 for bit in range(8)])
            labels[ring] = labels[mirrored] = number
    return bytes(labels)


LABELS = _one_ring_of_each()  # such as "2a", with one ring that has it
LABEL_OF_RING = _label_of_each_ring()  # as its place in LABELS
_BY_COUNT = [[label for label, _ in LABELS if label[0] == count] for count in "012345678"]


def make(born: set[str], survive: set[str], states: int = 2) -> int:
    """From labels. If they are all in whole counts, it is a totalistic rule."""
    whole: list[list[int]] = [[], []]
    bits = 0
    for alive, chosen in enumerate((born, survive)):
        for count, own in enumerate(_BY_COUNT):
            if chosen.issuperset(own):
                whole[alive].append(count)
        for at, (label, _) in enumerate(LABELS, alive * len(LABELS)):
            if label in chosen and int(label[0]) not in whole[alive]:
                bits |= 1 << at
    rule = family.make(family.SQUARE, states, whole[0], whole[1])
    return family.in_space(rule, family.ISOTROPIC, bits) if bits else rule


def labels(rule: int, alive: int) -> list[str]:
    """On which a dead cell is born, or a live one survives. The rule may be totalistic."""
    whole, bits = family.counts(rule, alive), family.own_bits(rule) >> alive * len(LABELS)
    return [
        label for at, (label, _) in enumerate(LABELS) if bits >> at & 1 or int(label[0]) in whole
    ]


def outcomes(rule: int) -> list[int]:
    """Whether a cell is alive next, at its ring + 256 if it is alive now."""
    found = []
    for alive in (0, 1):
        own = labels(rule, alive)
        by_label = [int(label in own) for label, _ in LABELS]
        found += [by_label[number] for number in LABEL_OF_RING]
    return found


def from_outcomes(given: list[int]) -> int | None:
    """None if they change when the neighbours are turned or mirrored."""
    born, survive = [{label for label, ring in LABELS if given[first + ring]} for first in (0, 256)]
    rule = make(born, survive)
    return rule if outcomes(rule) == given else None


def text(rule: int) -> str:
    fading = f"/C{family.states(rule)}" if family.states(rule) > 2 else ""
    return f"B{''.join(terms(rule, 0))}/S{''.join(terms(rule, 1))}{fading}"


def in_pieces(rule: int) -> str:
    return re.sub("([a-z])([0-9])", r"\1 \2", text(rule)).replace("/", " ")


def terms(rule: int, alive: int) -> list[str]:
    """Such as "2-i", "3" and "4q". A minus is used where it makes the term shorter."""
    own, found = labels(rule, alive), []
    for count in range(9):
        having = [label[1:] for label in _BY_COUNT[count] if label in own]
        lacking = [label[1:] for label in _BY_COUNT[count] if label not in own]
        if having:
            letters = ["-"] + lacking if len(lacking) + 1 < len(having) else having
            found.append(str(count) + ("".join(letters) if lacking else ""))
    return found


def sentences(rule: int, end: str) -> list[str]:
    born, survive = [", ".join(terms(rule, alive)) for alive in (0, 1)]
    return [
        "It matters where a cell's live neighbours are. A count's letters each stand for one way"
        + " that they can lie, and a minus means every way but those.",
        f"An empty cell is born on {born}." if born else "No cell is ever born.",
        f"A live cell survives on {survive}, and {end} otherwise."
        if survive
        else f"Every live cell {end} after one generation.",
    ]


def parse(typed: str) -> tuple[int, int | None] | None:
    typed = re.sub(" ?/ ?| s", lambda gap: "/" + gap.group(0).strip(" /"), typed)
    found = re.match(_RULE, typed)
    if not found:
        return None
    before, letter, first, between, second, after = [found.group(at) or "" for at in range(1, 7)]
    # Without letters it is totalistic, and a last c with no slash before it may give the states.
    last = re.match("([0-9]*)c([0-9])[0-9]*$", second)
    gives_states = last and (between in "bs" or last.group(2) in last.group(1))
    if not (first + ("" if gives_states else second)).strip("-0123456789"):
        return None
    if letter and between.endswith(letter):
        raise ValueError("needs a birth half and a survival half, as in B3/S2-i34q")
    if not (letter == "b" or between.endswith("s")):
        first, second = second, first
    states = int(before or after) if before or after else None
    return make(_labels_in(first), _labels_in(second)), states


def _labels_in(half: str) -> set[str]:
    chosen: set[str] = set()
    seen = ""
    for term in re.sub("([0-9])", r" \1", half).split():
        count, letters = term[0], term[2:] if term[1:2] == "-" else term[1:]
        if count not in "012345678" or "-" in letters or term[1:] == "-":
            raise ValueError(f"has '{term}' where a count such as 3, 2a or 2-i belongs")
        if count in seen:
            raise ValueError(f"gives the count {count} twice")
        seen += count
        own = _BY_COUNT[int(count)]
        for letter in letters:
            if count + letter not in own:
                known = "".join(own).replace(count, "") or "none"
                raise ValueError(f"has {count}{letter}, but the letters of {count} are {known}")
        is_minus = not term[1:] or term[1] == "-"
        for label in own:  # not a comprehension, for which a board's start-up has no stack
            if (label[-1] in letters) != is_minus:
                chosen.add(label)
    return chosen
