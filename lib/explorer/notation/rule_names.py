"""Looks up what the panel calls a rule, and then names.txt, which is too long to hold."""

from __future__ import annotations

import re

import rules
from explorer.device import loader
from explorer.model import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

ON_TWO_GRIDS = "@two"  # in place of the counts

_BLOCK = 200
_LOWER_CASE = 0x20  # a bit, which digits have too
_FILES = "model/names.txt", "model/space_names.txt", "notation/names.txt"


class NeedsS3Error(ValueError):
    """The rule is a good one, for another board."""


def rule_called(name: str) -> str:
    """Its counts or its digits, in lower case, or nothing. It may be one that does not play."""
    wanted = bare(name.encode())
    for line in lines() if wanted else ():
        at = line.find(b" ") + 1
        if line[at] | _LOWER_CASE == wanted[0] and bare(line[at:]) == wanted:
            return line[: at - 1].lower().decode()
    return ""


def check_plays(typed: str, shown: str) -> None:
    """Raises for a rule that is known not to play, or its name. `shown` begins the message."""
    counts = (rule_called(typed) or typed).encode().replace(b" ", b"")
    marks = b"?" if loader.has_spaces() else b"?!"
    for line in lines():
        if line[0] in marks:
            pattern, _, cause = line.partition(b" ")
            if re.match(pattern[1:], counts):
                kind = NeedsS3Error if line.startswith(b"!") else ValueError
                raise kind(shown + cause.decode())


def lines() -> Iterator[bytes]:
    """Each is a word, a space and the rest."""
    for names in (rules.NAMES, family.own_names):
        text, at = names.encode(), 0
        while (end := text.find(b"\n", at)) > 0:  # since all at once they would take 2 KB
            yield text[at:end]
            at = end + 1
    for path in _FILES:
        with open(__file__[: __file__.rfind("notation")] + path, "rb") as file:
            while block := file.read(_BLOCK) + file.readline():
                yield from filter(None, block.splitlines())


def bare(name: bytes) -> bytes:
    """Case, spaces and joining hyphens do not count. Other marks do: Conway-- is not Life."""
    name = name.lower().replace(b"&", b"and").replace(b"w/o", b"without").replace(b"w/", b"with")
    return re.sub(b" -$|[ ']|[-_]([a-z0-9])", rb"\1", name)
