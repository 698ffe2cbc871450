"""Objects as the page shows them: a picture, a line of facts, and a pattern for the panel."""

from typing import Any

from lifedial import spaceships
from lifedial.census import Entry, Object
from lifedial.sim import shapes

Card = dict[str, Any]

# A maze is one still life of a thousand cells, and a frozen soup has a hundred kinds.
_MOST_CELLS_DRAWN = 400
_MOST_PICTURES = 60


def of_census(entries: list[Entry]) -> list[Card]:
    return [
        _words(f"{entry.count} × {entry.name}", entry.period, entry.speed)
        | (_pattern(entry.object) if entry.object and rank < _MOST_PICTURES else {})
        for rank, entry in enumerate(entries)
    ]


def of_ships(rule: int) -> list[Card]:
    try:
        ships = spaceships.ships_of(rule)
    except ValueError as error:
        return [{"title": "They cannot be read", "facts": str(error)}]
    return [_words(ship.title, ship.period, ship.speed) | _pattern(ship) for ship in ships]


def _words(title: str, period: int | None, speed: str | None) -> Card:
    facts = [f"period {period}"] if period and period > 1 else []
    return {"title": title, "facts": ", ".join(facts + [speed] if speed else facts)}


def _pattern(found: Object) -> Card:
    card: Card = {"name": found.title, "rle": found.rle}
    if found.cells <= _MOST_CELLS_DRAWN:
        card |= {"picture": shapes.picture(found.states, found.rule), "apgcode": found.apgcode}
    return card
