"""The favourites as a board's playlist.txt, and back again."""

from explorer import commands
from explorer.files.playlist_file import FILE as PLAYLIST
from explorer.model.dial import Favourite
from explorer.notation import rule_words
from explorer.show.lists import line_of
from lifedial.sim import links
from lifedial.virtual.probe import PlayingBoard

Favourites = list[Favourite]

MOST_BYTES = 100_000  # 200 lines of 200 characters fit, even in UTF-16

_HEADING = """\
# Lifedial favourites. On a board's drive, LIFE_DIAL = "playlist" plays them.
# Drop this file on the simulator's page to have them back there.
"""


def text_of(favourites: Favourites) -> str:
    """Every line names its grid, since the board that reads it may have any LIFE_GRID."""
    pace = links.LIFE.digits[7:]
    return _HEADING + "".join(
        f"{line_of(each, pace, True)}  # {rule_words.title(each.rule)}\n" for each in favourites
    )


def added_to(favourites: Favourites, playlist: bytes) -> tuple[Favourites, list[str]]:
    """The longer list, and what a board says of it. A second one is asked, so the run goes on."""
    if len(playlist) > MOST_BYTES:
        return favourites, [f"it is larger than {MOST_BYTES // 1000} kB, so it is no playlist."]
    with PlayingBoard(links.LIFE, playlist=playlist) as player:
        said = player.board.console.lines
        said[:] = [line for line in said if PLAYLIST in line]  # the faults found at start-up
        player.show.obey((commands.SET_FAVOURITES, favourites))
        player.show.obey((commands.KEEP_PLAYLIST,))
        return player.show.status.favourites, list(dict.fromkeys(said))
