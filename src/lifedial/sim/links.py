"""Text that names a run: the page's address, a console line, or whatever is typed to dial."""

from collections.abc import Mapping

import rules
from explorer.dial import Dial
from explorer.inputs.console import LONGEST_LINE
from explorer.notation.dial_text import parse_replay
from explorer.show.run import Run
from lifedial.notation import typed_density, with_suggestion
from lifedial.sim.sketch import is_own

FIRST_DIAL = Dial("014010350")
# A line that names a file is not replayed either: its board may have had other files.
_FROM_A_PATTERN = ", from "


def query(run: Run) -> str:
    """In a tour the dial does not say which rule plays, so a link has the rule's own digits."""
    digits = rules.octal(run.rule) + run.dial.digits[6:]
    return f"?dial={digits}" if is_own(run) else f"?dial={digits}&seed={run.seed}"


def read_query(fields: Mapping[str, str]) -> tuple[Dial, int | None]:
    text = fields.get("dial", FIRST_DIAL.digits)
    return _read(f"{text} seed {fields['seed']}" if "seed" in fields else text)


def read_typed(text: str, wheels: Dial) -> tuple[Dial, int | None]:
    """A rule alone leaves the bottom row of wheels where it is."""
    dial, seed = _read(text)
    if seed is None and typed_density(text) is None:
        dial = Dial(dial.rule_digits + wheels.digits[6:])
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
