"""Recognises the rules that look like ours and are not, so that a refusal can say what they are."""

from __future__ import annotations

from explorer.notation.characters import DIGITS, is_made_of, is_number
from explorer.notation.life_like import counts_and_states, halves

_MAP_LENGTHS = (22, 86)  # in base 64, for six neighbours and for eight

# LifeViewer's and 3D.lua's suffixes for a part of a grid's neighbours.
_FLAT = (
    "le=triangular edges|lv=triangular vertices|li=triangular inner|lo=triangular outer"
    "|lb=triangular biohazard|lr=triangular radiation|ht=hexagonal tripod"
)
_BUSY_BOXES = "bb bbw bbox busyboxes busyboxesw"
_SOLID = "f=3D face|v=3D face|c=3D corner|e=3D edge|h=3D hexahedral"
# Hensel's letters for the arrangements of neighbours, and how many of them each count has.
_ARRANGEMENTS = "cekainyqjrtwz"
_ARRANGEMENTS_OF = (0, 2, 6, 10, 13, 10, 6, 2, 0)


def refuse_if_foreign(typed: str, text: str) -> None:
    """`typed` is in lower case, and is the part of the text that may be such a rule."""
    if family := _family_of(typed.replace(" ", "")):
        raise ValueError(f"'{text.strip()}' is {family} rule, which Lifedial does not play")


def _family_of(typed: str) -> str | None:
    if typed[:3] == "map" and len(typed.rstrip("=")) - 3 in _MAP_LENGTHS:
        return "a non-isotropic (MAP)"
    if typed[:1] == "r" and is_number(typed[1:].split(",")[0]) and ",c" in typed:
        return "a Larger than Life"
    if typed[:1] == "w" and is_number(typed[1:]):
        return "a one-dimensional"
    if typed in _BUSY_BOXES.split():
        return "a Busy Boxes"
    is_solid = typed[:2] == "3d"
    for entry in (_SOLID if is_solid else _FLAT).split("|"):
        suffix, name = entry.split("=")
        counts = counts_and_states(typed[2 * is_solid : -len(suffix)])[0]
        if typed.endswith(suffix) and _has_counts(counts, DIGITS + "."):
            return f"a {name}-neighbourhood"
    if typed[-1:] == "h":
        counts = counts_and_states(typed[:-1])[0]
        if _has_counts(counts, "0123456omp-") and any(letter in counts for letter in "omp"):
            return "a non-totalistic hexagonal"
    counts = counts_and_states(typed)[0]
    if _has_counts(counts, DIGITS + _ARRANGEMENTS + "-") and _has_arrangements(counts):
        return "a non-totalistic"
    return None


def _has_counts(typed: str, alphabet: str) -> bool:
    counts = [half[half[:1] in "bs" :] for half in halves(typed)]
    return (
        (len(counts) == 2 or [typed[1:]] == counts)
        and is_number("".join(each[:1] for each in counts))
        and is_made_of("".join(counts), alphabet + ",")
    )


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
