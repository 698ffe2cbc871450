"""Reads playlist.txt, which has a dial or a run's line to a line."""

from __future__ import annotations

import re

from explorer.files.lines import Lines, printable
from explorer.model.options import CLOCK, MOST_LETTERS
from explorer.notation.dial_text import parse_replay
from explorer.notation.options_text import hide_words
from explorer.notation.rule_names import NeedsS3Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.files.settings import Settings

FILE = "playlist.txt"
MOST_LINES, MOST_TOURS = 200, 8

_LONGEST_LINE = 200
_MOST_FAULTS = 10
_TOUR_BYTES = 450  # which hold how far it has come
_PATTERN_BYTES = 500  # are always left for the patterns
_COMMENT = rb"#|^;| ;|(^|[^:])//"  # the // of a link begins none
# The favourites may be pasted with their heading, and with the word that asked for them.
_HEADING = rb"favou?rites[ *]*(:|$)"
_NUMBERING = rb"[0-9][0-9]?[0-9]?[.)]( |$)"
_DOTTED_DIAL = rb"...[.] [0-9][0-9][0-9]([.]|$)"
_DOCUMENTS = (b"{\\rtf", b"PK\x03", b"%PDF", b"<!DOCTYPE", b"<html")


def read(settings: Settings) -> bytes:
    """A row for each good line's dial and seed."""
    rows, problems = bytearray(), len(settings.problems)
    count = tours = faults = refused = 0
    try:
        with open(FILE, "rb") as file:
            lines = Lines(file)
            while (text := _next_line(lines)) is not None:
                try:
                    if not text:
                        continue
                    if len(text) < 10 and text.lower().strip(" .:") in ("shuffle", "shuffled"):
                        settings.shuffles = True
                        continue
                    if len(text) > _LONGEST_LINE + MOST_LETTERS * (" 0x" in text):
                        raise ValueError(f"it is longer than {_LONGEST_LINE} characters")
                    dial, seed = parse_replay(text, settings.grid, settings.family)
                    if not settings.abilities.plays(dial.family, settings.grid):
                        refusal = ". " + settings.abilities.refusal(dial.family)[1]
                        refused = _refuse(settings, lines.number, refusal, refused)
                        continue
                    tours += dial.is_tour
                    if dial.is_tour and tours > MOST_TOURS:
                        raise ValueError(f"a playlist may have {MOST_TOURS} tours")
                except NeedsS3Error as error:
                    refused = _refuse(settings, lines.number, f": {error}.", refused)
                    continue
                except ValueError as error:
                    cause = f"Skipping line {lines.number} of {FILE}: {error}."
                    settings.complain(f"BAD PLAYLIST LINE {lines.number}", cause)
                    faults += 1
                    if faults == _MOST_FAULTS:
                        raise ValueError(f"it has {faults} bad lines") from None
                    continue
                if count == MOST_LINES:
                    raise ValueError(f"it has more than {MOST_LINES} lines to play")
                count += 1
                settings.shows_clock |= dial.options.start == CLOCK
                row = dial.as_row(seed)
                room = settings.room - len(row) - _TOUR_BYTES * dial.is_tour
                if room < _PATTERN_BYTES:
                    raise ValueError(f"this board has no room for line {lines.number}")
                settings.room = room
                rows.extend(row)
        if not count and len(settings.problems) == problems:
            settings.complain("NO PLAYLIST", f"{FILE} has no line to play.")
    except (OSError, ValueError) as error:
        settings.complain("BAD PLAYLIST", f"The rest of {FILE} is not read: {error}.")
    return bytes(rows)


def _refuse(settings: Settings, line: int, cause: str, before: int) -> int:
    """A good line, for another board. Only the first is named on the panel. Gives their count."""
    cause = f"Skipping line {line} of {FILE}{cause}"
    if before:
        print(cause)
    else:
        settings.complain(settings.abilities.refused[0], cause)
    return before + 1


def _next_line(lines: Lines) -> str | None:
    """Without its comment, its bullet or its number. None after the last."""
    line = piece = lines.begin()
    if line is None:
        return None
    if lines.number == 1 and any(line.startswith(mark) for mark in _DOCUMENTS):
        raise ValueError("it is a document: save it as plain text")
    while piece and len(line) <= _LONGEST_LINE:
        piece = lines.more()
        line += piece
    lines.skip()
    if b"\t" in line or max(line or b" ") > 126:
        # A bullet and a tab; and a no-break space, an apostrophe and × in Windows' older encodings.
        for pair in b"\xe2\x80\xa2=-|\x95=-|\t= |\xa0= |\x92='|\xd7=x".split(b"|"):
            line = line.replace(pair[:-2], pair[-1:])
    line = hide_words(line).replace(b"seed #", b"seed ").lstrip(b" -*+>")
    if found := re.search(_COMMENT, line):
        line = line[: line.find(found.group(0))] + (found.group(1) or b"")
    if re.match(_HEADING, line.lower()):
        return ""
    if (found := re.match(_NUMBERING, line)) and not re.match(_DOTTED_DIAL, line):
        line = line[len(found.group(0)) :]
    line = line.rstrip()
    return printable((line[:-2] if line.endswith(b" -") else line).strip(b" *"))
