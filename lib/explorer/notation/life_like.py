"""Reads a Life-like rule in any notation, or by name. rule_text.py reads every other kind."""

from __future__ import annotations

import rules
from explorer.model.grid import STANDARD, Grid
from explorer.notation.characters import DIGITS, is_made_of, is_number, unlabelled
from explorer.notation.rule_names import rule_called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

UNKNOWN = "is neither a rule's name nor a rule such as B3/S23"
_WORDS_FOR_HALVES = "births birth born survival survives survive stay"
_HINTS_OF_GRIDS = "hex neumann triang pentag cairo cubic cubes 3d generations fading"


class UnknownName(ValueError):
    """The text is in no rule notation, so it may be a misspelt name."""


def parse_life_like(text: str, grid: Grid = STANDARD) -> int:
    """Read a rule in octal, B/S or survival/birth notation, by name, or in two of those ways."""
    typed, bounds = unbounded(unlabelled(text))
    if bounds not in ("", f"t{grid.width},{grid.height}"):
        raise ValueError("is a bounded-grid rule")
    return from_parts(typed, from_one)


def unbounded(typed: str) -> tuple[str, str]:
    """The rule, and Golly's suffix for a bounded grid, if it has one."""
    rule, _, bounds = typed.rpartition(":")
    bounds = bounds.replace(" ", "")
    is_size = is_number(bounds[1:2]) and is_made_of(bounds[1:], DIGITS + ",*+-")
    return (rule, bounds) if rule and is_size and bounds[0] in "ptkcs" else (typed, "")


def from_parts(typed: str, read: Callable[..., int], *more: str) -> int:
    """As in `HighLife (B36/S23)`. Beside counts in brackets, a name need not be one of ours."""
    try:
        return read(typed, *more)
    except UnknownName:
        found, strange = [], ""
    for part in parts_of(typed):
        try:
            found.append((read(part, *more), part))
        except UnknownName:
            strange += part
    is_label = "(" in typed and "/" in typed and "/" not in strange and len(strange) > 2
    if not found or (strange and not is_label):
        raise UnknownName(UNKNOWN)
    rule = max(found)[0]
    if rules.is_life_like(rule) and any(word in strange for word in _HINTS_OF_GRIDS.split()):
        raise UnknownName(UNKNOWN)
    for other, part in found:
        # Six digits say nothing of the grid.
        if rules.on_wheels(other ^ rule) if is_number(part) else other != rule:
            raise ValueError("gives two different rules")
    return rule


def parts_of(typed: str) -> list[str]:
    for mark in ("(", ")", "[", "]", " - ", ": ", " = "):
        typed = typed.replace(mark, "\n")
    if "\n" not in typed:
        typed = " ".join(f"\n{word}\n" if "/" in word else word for word in typed.split())
    elif is_number(typed[:6]) and typed[6:7] == " ":  # as in 014010 B3/S23 (Conway)
        typed = typed.replace(" ", "\n", 1)
    return [part.strip(" ,") for part in typed.split("\n") if part.strip(" ,")]


def from_one(typed: str) -> int:
    rule = rule_called(typed)
    if rule is not None:
        return rule
    typed = typed.replace(" ", "")
    if typed.startswith("0o") or is_number(typed):
        return _from_octal(typed)
    counts, states = counts_and_states(typed)
    born, survive = born_and_survive(counts if states == 2 else typed)
    return rules.from_halves(_bits(survive), _bits(born))


def counts_and_states(typed: str) -> tuple[str, int]:
    """Of a rule in a Generations notation. Any other text has 0 states."""
    if typed[:1] == "g":
        states, mark, counts = typed[1:].partition("b")
        states, counts = states.rstrip("/"), mark + counts
    else:
        counts, _, states = typed.rpartition("/")
        states = states.lstrip("cg") if "/" in counts else ""
    return (counts, int(states)) if is_number(states) else (typed, 0)


def halves(typed: str) -> list[str]:
    """B3S23 and B3/S23 are both B3 and S23."""
    if "/" not in typed:
        typed = typed[:1] + typed[1:].replace("b", "/b").replace("s", "/s")
    return typed.split("/")


def _from_octal(typed: str) -> int:
    prefixed = typed.startswith("0o")
    digits = typed[2:] if prefixed else typed
    if not (len(digits) == 6 or (prefixed and 0 < len(digits) < 6)):
        raise ValueError("does not have the six digits of a rule")
    if not is_made_of(digits, "01234567"):
        raise ValueError("is not one rule: a rule's digits are 0 to 7")
    return int(digits, 8)


def born_and_survive(typed: str, alphabet: str = DIGITS) -> tuple[str, str]:
    """The counts of each half, with a dash for a range and a comma for a word between them."""
    for word in _WORDS_FOR_HALVES.split():
        typed = typed.replace(word, word[0])
    has_words = ".." in typed or "o" in typed or "and" in typed
    for count in alphabet if has_words else ():  # as `lifedial rule` words them
        typed = typed.replace(count + "to", count + "-").replace(count + "..", count + "-")
        typed = typed.replace(count + "or", count + ",").replace(count + "and", count + ",")
    parts = [half.rstrip("-_;|\\") for half in halves(typed)]
    if typed in ("b", "s") or not all(
        is_made_of(half[half[:1] in "bs" :], alphabet + ",-:=") for half in parts
    ):
        raise UnknownName(UNKNOWN)
    letters = [half[:1] if half[:1] in "bs" else "" for half in parts]
    if letters in (["b"], ["s"]):  # as in Golly, a half that is left out is empty
        parts.append("")
        letters.append("")
    if len(parts) != 2 or (letters[0] and letters[0] == letters[1]):
        raise ValueError("needs a birth half and a survival half, as in B3/S23")
    first, second = (half[len(letter) :].lstrip(":=") for half, letter in zip(parts, letters))
    return (first, second) if letters[0] == "b" or letters[1] == "s" else (second, first)


def _spelt_out(counts: str) -> str:
    """2-5 is 2345. Its ends must stand alone, as 23-450 is more likely a rule and a run."""
    first, mark, last = counts.partition("-")
    if not mark:
        return counts
    if not (len(first) == len(last) == 1 and "0" <= first < last <= "9"):
        raise ValueError(f"has '{counts}' where counts such as 2345 or 2-5,7 belong")
    return DIGITS[int(first) : int(last) + 1]


def _bits(counts: str) -> int:
    bits = 0
    for count in "".join(map(_spelt_out, counts.split(","))):
        if count not in "012345678":
            raise ValueError(f"has '{count}' where a neighbour count, 0 to 8, belongs")
        if bits >> int(count) & 1:
            raise ValueError(f"gives the count {count} twice")
        bits |= 1 << int(count)
    return bits
