"""Text that names a run: the page's address, a console line, or whatever is typed to dial."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

from explorer.dial import Dial
from explorer.inputs.console import LONGEST_LINE
from explorer.notation.dial_text import parse_replay
from explorer.show.run import Run
from lifedial.notation import typed_density, with_suggestion

FIRST_DIAL = Dial("014010350")
# A line that names a file is not replayed either: its board may have had other files.
_FROM_A_PATTERN = ", from "
# With or without its beginning, and in the brackets or quotes that a message may put round it.
_ADDRESS = re.compile(r"(?:[^?\s]*\?|^)((?:[^&#]*&)*(?:dial|seed)=[^#]*?)[>)\"'.]*(?:#.*)?")


@dataclass(frozen=True)
class Place:
    """A run, and all that it takes to carry on with it on another board."""

    dial: Dial
    seed: int | None = None
    tour: Dial | None = None
    plays_favourites: bool = False
    world: bytes | None = None
    generation: int = 0
    is_paused: bool = False


def query(run: Run) -> str:
    """In a tour the dial does not say which rule plays, so a link has the rule's own digits."""
    digits = run.dial.with_rule(run.rule).digits
    return f"?dial={digits}" if run.start.is_given else f"?dial={digits}&seed={run.seed}"


def read_query(query: str) -> tuple[Dial, int | None]:
    fields = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
    text = fields.get("dial", FIRST_DIAL.digits)
    return _read(f"{text} seed {fields['seed']}" if "seed" in fields else text)


def read_typed(text: str, wheels: Dial) -> tuple[Dial, int | None]:
    """A rule alone leaves the bottom row of wheels where it is."""
    if address := _ADDRESS.fullmatch(text.strip()):
        return read_query(address[1])
    dial, seed = _read(text)
    if seed is None and typed_density(text) is None:
        dial = dial.with_density(wheels.density).with_pace_of(wheels)
    return dial, seed


def replays_a_run(line: str) -> bool:
    return line.startswith("dial ") and _FROM_A_PATTERN not in line


def _read(text: str) -> tuple[Dial, int | None]:
    if len(text.strip()) > LONGEST_LINE:
        raise ValueError(f"that is longer than {LONGEST_LINE} characters")
    replay = with_suggestion(parse_replay, text)
    if _FROM_A_PATTERN in text:
        raise ValueError("that run began from a pattern: open the file")
    return replay
