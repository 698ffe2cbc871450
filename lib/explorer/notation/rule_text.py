"""Reads a rule in any notation, or by name."""

from __future__ import annotations

from rules import named


class UnknownName(ValueError):
    """The text is in no rule notation, so it may be a misspelt name."""


def is_made_of(text: str, alphabet: str) -> bool:
    return not text.strip(alphabet)


def parse_rule(text: str) -> int:
    """Read a rule in octal, B/S or survival/birth notation, or by name."""
    typed = _plain(text)
    if not typed:
        raise ValueError("no rule was given")
    if typed.replace("'", "") in ("gameoflife", "conwayslife", "conwaysgameoflife"):
        typed = "life"
    for known, rule in named():
        if _plain(known) == typed.replace("-", ""):
            return rule
    try:
        if typed.startswith("0o") or is_made_of(typed, "0123456789"):
            return _from_octal(typed)
        return _from_counts(typed)
    except ValueError as error:
        raise type(error)(f"'{text.strip()}' {error}") from None


def _plain(text: str) -> str:
    return "".join(text.lower().replace("&", "and").split())


def _from_octal(typed: str) -> int:
    prefixed = typed.startswith("0o")
    digits = typed[2:] if prefixed else typed
    if not (len(digits) == 6 or (prefixed and 0 < len(digits) < 6)):
        raise ValueError("does not have the six digits of a rule")
    if not is_made_of(digits, "01234567"):
        raise ValueError("is not one rule: a rule's digits are 0 to 7")
    return int(digits, 8)


def _from_counts(typed: str) -> int:
    family = _other_family(typed)
    if family:
        raise ValueError(f"is {family} rule, not a Life-like one")
    if not is_made_of(typed, "bs/,-0123456789"):
        raise UnknownName("is neither a rule's name nor a rule such as B3/S23")
    if "/" not in typed:
        typed = typed[0] + typed[1:].replace("b", "/b").replace("s", "/s")
    halves = typed.split("/")
    letters = "".join(half[:1] for half in halves if half[:1].isalpha())
    if len(halves) != 2 or letters not in ("", "bs", "sb"):
        raise ValueError("needs a birth half and a survival half, as in B3/S23")
    if letters == "bs":
        halves.reverse()
    survival, birth = (_bits(half[1:] if letters else half) for half in halves)
    return survival << 9 | birth


def _bits(counts: str) -> int:
    bits = 0
    for count in counts.replace(",", ""):
        if count not in "012345678":
            raise ValueError(f"has '{count}' where a neighbour count, 0 to 8, belongs")
        if bits >> int(count) & 1:
            raise ValueError(f"gives the count {count} twice")
        bits |= 1 << int(count)
    return bits


def _other_family(typed: str) -> str | None:
    """Name the kind of a rule that looks like one of ours and is not."""
    if typed.startswith("map") and len(typed) > 20:
        return "a non-isotropic (MAP)"
    if typed[1:2].isdigit() and typed[0] in "rw":
        return "a Larger than Life" if typed[0] == "r" else "a one-dimensional"
    if "/" not in typed and not (typed[0] in "bsg" and typed[1:2].isdigit()):
        return None
    if ":" in typed:
        return "a bounded-grid"
    if typed.count("/") > 1 or typed[0] == "g":
        return "a multi-state (Generations)"
    suffix = {"h": "a hexagonal", "v": "a von Neumann", "l": "a triangular"}.get(typed[-1])
    if suffix:
        return suffix
    if is_made_of(typed, "bs/012345678-cekainyqjrtwz") and not is_made_of(typed, "bs/012345678-"):
        return "a non-totalistic"
    return None
