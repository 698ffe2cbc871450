"""Imports the owner's mine.py as the board starts, and calls its `setup`. This is dropped after.

Owners' code depends on the names of what it is given, and on their parameters. Never change those.
"""

from __future__ import annotations

import re

import explorer
import rules
from explorer.device import heap_setup, loader
from explorer.files.settings_colors import parse_colors
from explorer.inputs.mine_input import M4WithMine, OwnCode
from explorer.model import family, theme
from explorer.model.options import STARTS
from explorer.notation.grid_text import split_title
from explorer.notation.options_text import parse_start
from explorer.notation.rule_text import parse_rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from explorer.device.hardware import Hardware
    from explorer.files.settings import Settings
    from explorer.inputs.mine_input import StartFunction

    RuleFunction = Callable[[int, list[int]], object]

_MOST_HELD_ON_M4 = 3000  # bytes of memory, once its setup is over
_MOST_THEMES, _LONGEST_NAME = 6, 20
_ONLY_IN_SETUP = "add_input add_theme add_start add_rule"
_TAKEN = "from for at in start theme seed"  # by the grammar of a dial
_CONSOLE_WORDS = (
    "show next pause resume on off play playing playlist favourites favorites help memory rate"
    " grid keep remote brightness themes the"
)


class Lifedial:
    """The one argument of `setup`. `read` gives it all its attributes."""


def read(settings: Settings, hardware: Hardware) -> OwnCode:
    """Before the settings that may name its themes, starts and rules. Its errors are named."""
    code = explorer.mine = OwnCode(settings.complain)  # type: ignore[attr-defined]
    is_m4 = not settings.abilities.keeps_parts
    if is_m4:
        settings.abilities = M4WithMine()
        heap_setup.take_table_of_names()
    lifedial, adder = Lifedial(), _Adder(code, settings)
    for name in ("do", "dim", "status"):
        setattr(lifedial, name, getattr(code, name))
    lifedial.i2c = hardware.i2c  # type: ignore[attr-defined]
    for name in _ONLY_IN_SETUP.split():
        setattr(lifedial, name, getattr(adder, name))
    growth = heap_setup.Growth()
    try:
        _set_up(lifedial)
    except (Exception, SystemExit) as error:
        code.report(error, "the rest of its setup")
    for name in _ONLY_IN_SETUP.split():
        setattr(lifedial, name, None)  # delattr alone would leave a pointer to it
        delattr(lifedial, name)
    if is_m4 and (held := growth.bytes_added()) > _MOST_HELD_ON_M4:
        growth.drop_added()
        code = explorer.mine = OwnCode(settings.complain)  # type: ignore[attr-defined]
        cause = f"it takes {held} bytes of memory, and an M4 has {_MOST_HELD_ON_M4} for it"
        settings.complain("MINE.PY TOO LARGE", f"mine.py does not run: {cause}.")
    if is_m4:
        loader.drop(heap_setup.__name__)
    return code


def _set_up(lifedial: Lifedial) -> None:
    import mine

    if not hasattr(mine, "setup"):
        raise ValueError("mine.py needs a function that begins: def setup(lifedial):")
    mine.setup(lifedial)


class _Adder:
    def __init__(self, code: OwnCode, settings: Settings) -> None:
        self._code, self._settings = code, settings
        self._most_themes = min(theme.OWN, len(theme.names()) + _MOST_THEMES)

    def add_input(self, function: Callable[[], object], every: float = 0) -> None:
        self._code.inputs.append([0, round(1000 * every), _function(function)])

    def add_theme(self, name: str, colors: str) -> None:
        name = _new_name(name, theme.names() + ["own"])
        if len(theme.names()) >= self._most_themes:
            raise ValueError(f"mine.py can add only {_MOST_THEMES} themes")
        # To an LED's 16 levels, and mostly upwards, so that a faint trail stays lit.
        levels = [
            "".join([f"{((color >> shift & 255) + 12) // 17:x}" for shift in (16, 8, 0)])
            for color in parse_colors(colors.lower())
        ]
        theme.add(f"{name} {' '.join(levels)}\n".encode())

    def add_start(self, name: str, function: StartFunction) -> None:
        taken = list(STARTS) + ["time", "a", "the"] + list(self._code.starts)
        try:
            parse_start(str(name))
            taken.append(name.lower())
        except ValueError:
            pass
        self._code.starts[_new_name(name, taken)] = _function(function)

    def add_rule(self, name: str, rule: str | RuleFunction) -> None:
        _new_name(name, _CONSOLE_WORDS.split() + split_title(str(name))[1].split())
        try:
            parse_rule(name)
        except ValueError:
            pass
        else:
            raise ValueError(f"the name '{name}' is taken")
        text = rule if isinstance(rule, str) else _text_of(_function(rule))
        number = parse_rule(text, self._settings.grid)
        abilities = self._settings.abilities
        if not abilities.plays(number, self._settings.grid):
            raise ValueError(abilities.refusal(number)[1])
        if rules.is_life_like(number):
            rules.NAMES += f"{rules.octal(number)} {name}\n"
        else:
            family.own_names += f"{rules.bs(number)} {name}\n"


def _new_name(name: str, taken: list[str]) -> str:
    if not (isinstance(name, str) and re.match("[A-Za-z][A-Za-z0-9]*$", name[:40])):
        raise ValueError("a name comes first: one word in quotes, of letters and digits")
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"a name has at most {_LONGEST_NAME} letters")
    if name.lower() in taken + _TAKEN.split():
        raise ValueError(f"the name '{name}' is taken")
    return name.lower()


def _function(given: object) -> Callable[..., Any]:
    if not callable(given):
        raise TypeError("expected a function: give its name, without brackets after it")
    return given


def _text_of(function: RuleFunction) -> str:
    """It is asked once about every cell that there can be, so that the fast cores can play it."""
    outcomes, by_count = bytearray(512), bytearray(18)  # 1 for dead, 2 for alive, or 3 for either
    for at in range(512):
        ring = [at >> bit & 1 for bit in range(8)]  # a tuple could not be sliced by twos
        outcomes[at] = bool(function(at >> 8, ring[:]))
        by_count[9 * (at >> 8) + sum(ring)] |= 1 + outcomes[at]
    if max(by_count) < 3:
        counts = [[str(n) for n in range(9) if by_count[first + n] == 2] for first in (0, 9)]
        return f"B{''.join(counts[0])}/S{''.join(counts[1])}"
    if not loader.has_spaces():
        raise ValueError("an M4 can only count the neighbours: where they lie needs an S3")
    from explorer.model import isotropic

    if (rule := isotropic.from_outcomes(list(outcomes))) is None:
        raise ValueError(
            "a rule must give the same answer when the neighbours turn or are mirrored"
        )
    return rules.bs(rule)
