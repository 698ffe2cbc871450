"""The handler of each command that changes what plays, or how. It is given the show first."""

from __future__ import annotations

from explorer import commands
from explorer.show import lists, power, selection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

HANDLERS: dict[int, Callable[..., None]] = {
    commands.DIAL: selection.rest_at,
    commands.PLAY: selection.play,
    commands.PACE: selection.pace,
    commands.START: selection.start,
    commands.RESUME: selection.resume,
    commands.GRID: selection.grid,
    commands.PLAY_LIST: selection.play_list,
    commands.LIGHT: power.light,
    commands.BRIGHTNESS: power.brightness,
    commands.RATE: power.rate,
    commands.NIGHT: power.night,
    commands.TOGGLE_FAVOURITE: lists.toggle_favourite,
    commands.SET_FAVOURITES: lists.set_favourites,
    commands.LIST_FAVOURITES: lists.list_favourites,
    commands.KEEP_PLAYLIST: lists.keep_playlist,
}
