"""Another name for `lifedial.spaceships`, which scripts may use."""

from lifedial.spaceships import has_ships, ships_of

__all__ = ["has_ships", "ships_of"]
