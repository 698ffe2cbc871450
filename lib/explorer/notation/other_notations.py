"""Reads the notations of any grid's rules. Counts may pass 9, so a digit is not always one."""

from __future__ import annotations

from explorer.model import family
from explorer.notation import life_like
from explorer.notation.characters import DIGITS, is_number
from explorer.notation.grid_text import checked
from explorer.notation.rule_names import bare

_MOST_IN_GOLLY = 256  # states. With more, the text is something else, such as a date.
_LETTERS = family.COUNTS.lower()


def split_rule(words: str, kind: int | None, states: int) -> tuple[int, tuple[str, str], str]:
    """Its family, its halves for birth and survival, and its text without spaces.

    The kind and the states are those of a title, which the notation's own override.
    """
    typed = words.replace(" ", "")
    if is_bays(typed):
        ends = bare(typed)[4:]
        both = f"{ends[2]}-{ends[3]}", f"{ends[0]}-{ends[1]}"
        return checked(family.CUBIC if kind is None else kind, states), both, typed
    if typed.startswith("0o") or is_number(typed):
        typed = family.text(life_like.from_one(typed)).lower()
    else:
        typed = _with_commas(words)
    counts, own_kind, own_states = _without_family(typed)
    if not ("/" in counts or counts[:1] in ("b", "s")) or own_states > _MOST_IN_GOLLY:
        raise life_like.UnknownName(life_like.UNKNOWN)
    both = life_like.born_and_survive(counts, _LETTERS)
    return checked(own_kind or kind or 0, own_states or states), both, typed


def is_bays(typed: str) -> bool:
    """Life 4555 survives on 4 to 5 neighbours, and is born on 5 to 5."""
    name = bare(typed)
    return name[:4] == "life" and len(name) == 8 and is_number(name[4:])


def _with_commas(words: str) -> str:
    """And no spaces. A space between two counts must not join them, as 1 and 2 are not 12."""
    typed = ""
    for word in words.split():
        typed += "," * (is_number(typed[-1:]) and word[0] in DIGITS) + word
    return typed


def _without_family(typed: str) -> tuple[str, int, int]:
    """The counts, and the kind and the states, each of which is 0 unless it is given."""
    kind = 0
    if typed[:2] == "3d":
        typed, kind = typed[2:], family.CUBIC
    counts, states = life_like.counts_and_states(typed)
    if not kind and len(counts) > 1 and counts[-1].upper() in family.SUFFIXES:
        kind, counts = family.SUFFIXES.index(counts[-1].upper()), counts[:-1]
        if not states:  # the suffix may follow them too
            counts, states = life_like.counts_and_states(counts)
    return counts, kind, states


def from_counts(rule: int, both: tuple[str, str], typed: str) -> int:
    """From its family, the halves for birth and for survival, and all of its text."""
    kind = family.kind(rule)
    most = family.NEIGHBOURS[kind]
    born: list[int] = []
    survive: list[int] = []
    for half, counts in zip(both, (born, survive)):
        for item in _items(half.strip(","), kind, typed):
            low, mark, high = item.partition("-")
            first, last = _count(low), _count(high if mark else low)
            if not 0 <= first <= last:
                raise ValueError(f"has '{item}' where counts such as 2,3 or 4..7 belong")
            if last > most:
                cell = f"a {family.TITLES[kind]} cell"
                raise ValueError(f"has a count of {last}, but {cell} has only {most} neighbours")
            for count in range(first, last + 1):
                if count in counts:
                    raise ValueError(f"gives the count {count} twice")
                counts.append(count)
    return rule | family.make(kind, 2, born, survive)


def _items(half: str, kind: int, typed: str) -> list[str]:
    """Each is a count or a range."""
    if "," in half or "-" in half or typed[:2] == "3d":
        return [item for item in half.split(",") if item]
    if len(half) == 2 and is_number(half) and 10 <= int(half) <= family.NEIGHBOURS[kind]:
        is_listed = "," in typed or "-" in typed or ".." in typed
        is_per_digit = typed[0] in "bsg" or typed[-1] == "l"
        if half[0] >= half[1] or (is_listed and not is_per_digit):
            return [half]
        if not is_per_digit:
            cure = f"write {half[0]},{half[1]} or {half}..{half}"
            raise ValueError(f"has {half}, which could be one count or two: {cure}")
    return list(half)


def _count(word: str) -> int:
    """Or -1, if it is none."""
    if len(word) == 2 and is_number(word):
        return int(word)
    return _LETTERS.find(word) if len(word) == 1 else -1
