"""Finds as a playlist.txt, at a pace that is calm enough for a wall."""

from collections.abc import Sequence

import rules
from explorer.model.options import Options
from lifedial.atlas.search import Find

RATE = 8  # generations a second
LENGTH = 400

_HEADING = '# Copy this to the drive as playlist.txt, and set LIFE_DIAL = "playlist".'


def playlist(finds: Sequence[Find]) -> str:
    return "\n".join([_HEADING, *map(_line, finds), ""])


def _line(find: Find) -> str:
    """The rule is in B/S, since bare digits would follow the board's LIFE_GRID."""
    dial = find.dial
    pace = Options(dial.options.start, dial.options.rate or RATE, min(dial.length, LENGTH))
    words = f"{rules.bs(find.rule)} {dial.digits[6:]} {pace}"
    return f"{words:46}  # {rules.octal(find.rule)} {rules.name(find.rule) or ''}".rstrip()
