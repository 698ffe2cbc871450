"""Recognises the rules that look like ours and are not, so that a refusal can say what they are."""

from __future__ import annotations

from explorer.notation.characters import DIGITS, is_made_of, is_number

GENERATIONS = "a multi-state (Generations)"

_MAP_LENGTHS = (22, 86)  # in base 64, for six neighbours and for eight

# For each other neighbourhood: its suffix, a part of its name, what its counts are made of.
_NEIGHBOURHOODS = (
    ("h", "hex", "0123456omp-", "a hexagonal"),
    ("v", "neumann", "01234", "a von Neumann"),
    ("l", "triang", DIGITS + "xyz", "a triangular"),
    ("p", "pentag", "01234567", "a pentagonal"),
)
# Hensel's letters for the arrangements of neighbours, and how many of them each count has.
_ARRANGEMENTS = "cekainyqjrtwz"
_ARRANGEMENTS_OF = (0, 2, 6, 10, 13, 10, 6, 2, 0)


def family_of(typed: str) -> str | None:
    """The text is in lower case, with no spaces."""
    if typed[:3] == "map" and len(typed.rstrip("=")) - 3 in _MAP_LENGTHS:
        return "a non-isotropic (MAP)"
    if typed[:1] == "r" and is_number(typed[1:].split(",")[0]) and ",c" in typed:
        return "a Larger than Life"
    if typed[:1] == "w" and is_number(typed[1:]):
        return "a one-dimensional"
    for suffix, _, counts, family in _NEIGHBOURHOODS:
        if typed[-1:] == suffix and _has_counts(typed[:-1], counts):
            return family
    if 2 < counts_and_states(typed)[1] <= 256:
        return GENERATIONS
    if _has_counts(typed, DIGITS + _ARRANGEMENTS + "-") and _has_arrangements(typed):
        return "a non-totalistic"
    return None


def family_named_in(words: str) -> str | None:
    for _, name, _, family in _NEIGHBOURHOODS:
        if name in words:
            return family
    return None


def halves(typed: str) -> list[str]:
    """B3S23 and B3/S23 are both B3 and S23."""
    if "/" not in typed:
        typed = typed[:1] + typed[1:].replace("b", "/b").replace("s", "/s")
    return typed.split("/")


def _has_counts(typed: str, alphabet: str) -> bool:
    counts = [half[half[:1] in "bs" :] for half in halves(typed)]
    return (
        (len(counts) == 2 or [typed[1:]] == counts)
        and is_number("".join(each[:1] for each in counts))
        and is_made_of("".join(counts), alphabet + ",")
    )


def counts_and_states(typed: str) -> tuple[str, int]:
    """Of a rule in a Generations notation. Any other text has 0 states."""
    if typed[:1] == "g":
        states, mark, counts = typed[1:].partition("b")
        states, counts = states.rstrip("/"), mark + counts
    else:
        counts, _, states = typed.rpartition("/")
        states = states.lstrip("cg") if "/" in counts else ""
    is_counts = _has_counts(counts, DIGITS[:9] + _ARRANGEMENTS + "-")
    return counts, int(states) if is_counts and is_number(states) else 0


def _has_arrangements(typed: str) -> bool:
    allowed, found = "", False
    for char in typed:
        if char in DIGITS[:9]:
            allowed = _ARRANGEMENTS[: _ARRANGEMENTS_OF[int(char)]]
        elif char in _ARRANGEMENTS:
            if char not in allowed:
                return False
            found = True
    return found
