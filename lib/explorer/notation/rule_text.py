"""Reads a rule in any notation, or by name."""

from __future__ import annotations

from explorer.notation.characters import DIGITS, is_made_of, is_number, unlabelled
from explorer.notation.rule_families import (
    GENERATIONS,
    counts_and_states,
    family_named_in,
    family_of,
    halves,
)
from explorer.notation.rule_names import is_generations, rule_called
from explorer.world.grid import STANDARD, Grid

_UNKNOWN = "is neither a rule's name nor a rule such as B3/S23"
_WORDS_FOR_HALVES = "births birth born survival survives survive stay"


class UnknownName(ValueError):
    """The text is in no rule notation, so it may be a misspelt name."""


def parse_rule(text: str, grid: Grid = STANDARD) -> int:
    """Read a rule in octal, B/S or survival/birth notation, by name, or in two of those ways."""
    typed = unlabelled(text)
    if not typed:
        raise ValueError("no rule was given")
    try:
        return _from_parts(_unbounded(typed, grid))
    except ValueError as error:
        raise type(error)(f"'{text.strip()}' {error}") from None


def _unbounded(typed: str, grid: Grid) -> str:
    """Take off Golly's suffix for a bounded grid, if that is the one that plays."""
    rule, _, bounds = typed.rpartition(":")
    bounds = bounds.replace(" ", "")
    is_size = is_number(bounds[1:2]) and is_made_of(bounds[1:], DIGITS + ",*+-")
    if not (rule and is_size and bounds[0] in "ptkcs"):
        return typed
    _from_parts(rule)
    if bounds != f"t{grid.width},{grid.height}":
        cure = f"leave off ':{bounds.upper()}' to play it on {grid.width} x {grid.height}"
        raise ValueError(f"is a bounded-grid rule: {cure}")
    return rule


def _from_parts(typed: str) -> int:
    """As in `HighLife (B36/S23)`. Beside counts in brackets, a name need not be one of ours."""
    try:
        return _from_one(typed)
    except UnknownName:
        found, strange = set(), ""
    for part in _parts(typed):
        try:
            found.add(_from_one(part))
        except UnknownName:
            strange += part
    if not found:
        _refuse(GENERATIONS if is_generations(strange) else None)
        raise UnknownName(_UNKNOWN)
    _refuse(family_named_in(strange))
    if strange and not ("(" in typed and "/" in typed and "/" not in strange and len(strange) > 2):
        raise UnknownName(_UNKNOWN)
    if len(found) > 1:
        raise ValueError("gives two different rules")
    return found.pop()


def _parts(typed: str) -> list[str]:
    for mark in ("(", ")", "[", "]", " - ", ": ", " = "):
        typed = typed.replace(mark, "\n")
    if "\n" not in typed:
        typed = " ".join(f"\n{word}\n" if "/" in word else word for word in typed.split())
    return [part.strip(" ,") for part in typed.split("\n") if part.strip(" ,")]


def _from_one(typed: str) -> int:
    rule = rule_called(typed)
    if rule is not None:
        return rule
    typed = typed.replace(" ", "")
    if typed.startswith("0o") or is_number(typed):
        return _from_octal(typed)
    counts, states = counts_and_states(typed)
    if states == 2:  # alive and dead, so it is Life-like
        typed = counts
    _refuse(family_of(typed))
    return _from_counts(typed)


def _refuse(family: str | None) -> None:
    if family:
        raise ValueError(f"is {family} rule, not a Life-like one")


def _from_octal(typed: str) -> int:
    prefixed = typed.startswith("0o")
    digits = typed[2:] if prefixed else typed
    if not (len(digits) == 6 or (prefixed and 0 < len(digits) < 6)):
        raise ValueError("does not have the six digits of a rule")
    if not is_made_of(digits, "01234567"):
        raise ValueError("is not one rule: a rule's digits are 0 to 7")
    return int(digits, 8)


def _from_counts(typed: str) -> int:
    for word in _WORDS_FOR_HALVES.split():
        typed = typed.replace(word, word[0])
    for count in DIGITS:  # as `lifedial rule` words them
        typed = typed.replace(count + "to", count + "-").replace(count + "..", count + "-")
        typed = typed.replace(count + "or", count + ",").replace(count + "and", count + ",")
    parts = [half.rstrip("-_;|\\") for half in halves(typed)]
    if typed in ("b", "s") or not all(
        is_made_of(half[half[:1] in "bs" :], DIGITS + ",-:=") for half in parts
    ):
        raise UnknownName(_UNKNOWN)
    letters = [half[:1] if half[:1].isalpha() else "" for half in parts]
    if letters in (["b"], ["s"]):  # as in Golly, a half that is left out is empty
        parts.append("")
        letters.append("")
    if len(parts) != 2 or (letters[0] and letters[0] == letters[1]):
        raise ValueError("needs a birth half and a survival half, as in B3/S23")
    first, second = (
        _bits(half[len(letter) :].lstrip(":=")) for half, letter in zip(parts, letters)
    )
    is_birth_first = letters[0] == "b" or letters[1] == "s"
    return second << 9 | first if is_birth_first else first << 9 | second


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
