"""Gives each run of the show a theme that suits it."""

from __future__ import annotations

from explorer.model import theme as themes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.show.positions import Seen

# A wave is a bright front and its trail, and one hue will do. A mass has all ages side by side, and
# loses its detail unless their hues differ.
_FOR_MASSES = "ember citrus aurora sunset gold neon dusk peacock"
_FOR_WAVES = _FOR_MASSES + " ice rose violet lagoon moss ocean blossom"


def next_theme(is_mass: bool, seen: Seen, seed: int) -> int:
    """Never one of the last few."""
    names = themes.names()
    suited = map(names.index, (_FOR_MASSES if is_mass else _FOR_WAVES).split())
    fresh = [theme for theme in suited if theme not in seen.themes]
    theme = fresh[seed % 1009 * 599 % 1009 % len(fresh)]
    seen.themes[:] = [theme] + seen.themes[:-1]
    return theme
