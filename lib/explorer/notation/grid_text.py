"""Reads the name of a grid, such as `hexagonal` or `generations 4`."""

from __future__ import annotations

from explorer.model import family
from explorer.notation.characters import is_number, unlabelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.model.tiling import Tiling

CHOICES = (
    "square, von Neumann, hexagonal, pentagonal, triangular, cubic, or generations 3 to "
    f"{family.MOST_STATES}"
)

# A line for each kind, and then one for fading states.
_WORDS = (
    " square squares moore \n"
    " neumann vonneumann \n"
    " hexagonal hex hexes hexagon hexagons \n"
    " pentagonal pentagon pentagons cairo \n"
    " triangular triangle triangles tri \n"
    " cubic cube cubes 3d \n"
    " generations generation fading "
)
_FADING = len(family.KINDS)
_FILLERS = ("on", "a", "the", "grid", "states")
USUAL_STATES = 3


def parse_grid(text: str) -> int:
    """Its family."""
    typed = unlabelled(text).replace("3-d", "3d")
    for mark in "-_:=":
        typed = typed.replace(mark, " ")
    rest, title = split_title(typed)
    if rest or not title:
        raise ValueError("expected a grid: " + CHOICES)
    kind, states = kind_and_states(title)
    return checked(kind or 0, USUAL_STATES if states is None else states or 2)


def split_title(text: str) -> tuple[str, str]:
    """The words that do not name a grid, and those that do."""
    typed = text.lower()
    for mark in " -_":
        typed = typed.replace("von" + mark + "neumann", "neumann")
    rest: list[str] = []
    title: list[str] = []
    wants_states = False
    for word in typed.split():
        bare = word[1:-1] if word[0] + word[-1] == "()" else word.strip(",:")
        stem = bare.rstrip("0123456789")
        if _meaning(stem) == _FADING:
            title += [stem, bare[len(stem) :]]
        elif _meaning(bare) is not None or (wants_states and len(bare) < 3 and is_number(bare)):
            title.append(bare)
        elif bare not in _FILLERS:
            rest.append(word)
        wants_states = _meaning(bare) == _FADING
    return (" ".join(rest).strip(","), " ".join(title)) if title else (text, "")


def kind_and_states(title: str) -> tuple[int | None, int | None]:
    """None for a kind that is not said. The states are 0 if not said, and None if only "fading"."""
    kinds = set()
    states: int | None = 0
    for word in title.split():
        meaning = _meaning(word)
        if meaning is None:
            states = int(word) or 1
        elif meaning == _FADING:
            states = states or None
        else:
            kinds.add(meaning)
    if len(kinds) > 1:
        raise ValueError("names two grids")
    return kinds.pop() if kinds else None, states


def checked(kind: int, states: int) -> int:
    """The family, if there is one such."""
    if not 2 <= states <= family.MOST_STATES:
        count = "one state" if states == 1 else f"{states} states"
        raise ValueError(f"has {count}, and a rule may have 2 to {family.MOST_STATES}")
    if kind == family.CUBIC and states > 2:
        raise ValueError("has fading states, which the cubic grid does not play")
    return family.make(kind, states)


def torus_of(tiling: Tiling) -> str:
    """Golly's suffix for the grid that plays. It has none for cubes."""
    shift = tiling.twist % tiling.width
    width = f"{tiling.width}-{shift}" if shift else tiling.width
    return "" if tiling.depth > 1 else f"T{width},{tiling.height}"


def _meaning(word: str) -> int | None:
    at = _WORDS.find(f" {word} ")
    return _WORDS[:at].count("\n") if word and at >= 0 else None
