"""What any input may ask of the show. A command is a tuple: one of these verbs, and its arguments.

`Show.obey` hands each to the method called `_on_` and the verb, which says what it does.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Command = tuple[Any, ...]

CONTACTS = "contacts"  # each wheel's closed contacts, or None with no wheels, and their digits
TURN = "turn"  # the nine digits, as wheels that are still moving show them
DIAL = "dial"  # a Dial
PLAY = "play"  # a Dial, and a seed or None
PACE = "pace"  # a Dial, for its length and delay
START = "start"  # a world or None, and whether it stays
RESUME = "resume"  # a Dial that is no tour
NEXT = "next"
PAUSE = "pause"  # true or false
STEP = "step"
TOGGLE_FAVOURITE = "toggle_favourite"  # a rule and a density
SET_FAVOURITES = "set_favourites"  # a list of rules, each with its density
LIST_FAVOURITES = "list_favourites"
PLAY_FAVOURITES = "play_favourites"
TEST = "test"  # a page of the self test, from 1, or 0 to leave it
SAY = "say"  # words for the panel, and words for the console
SKIP_CAPTION = "skip_caption"
