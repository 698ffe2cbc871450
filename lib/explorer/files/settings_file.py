"""Reads settings.toml as people type it.

os.getenv will not do: it differs between CircuitPython 9 and 10, raises on `true` or `0.5`, and
misses keys after a byte-order mark or a [section].
"""

from __future__ import annotations

import palette
from explorer.notation.dial_text import parse_dial
from explorer.notation.rule_text import is_made_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from explorer.files.settings import Settings

_PREFIX = "LIFE_"
_LONGEST_LINE = 120


def read_into(settings: Settings) -> list[tuple[str, str]]:
    """Gives the problems found, each in words for the panel and for the console."""
    parsers: dict[str, Callable[[str], object]] = {
        "DIAL": parse_dial,
        "MAX_RATE": _rate,
        "BRIGHTNESS": _percent,
        "NEWBORN_COLOR": _color,
        "GHOST_COLOR": _color,
        "SURVIVOR_COLOR": _color,
        "COLOR_ORDER": _color_order,
        "ROTATION": _rotation,
        "EXPANDER_ADDRESS": _address,
        "COMPLEMENT_WHEELS": _flag,
        "MOVE_ON_EARLY": _flag,
        "FLASH_GUARD": _flag,
    }
    typed, problems = _typed_values(), []
    for name in sorted(typed):
        values, cause = typed[name], ""
        if name not in parsers:
            cause = "is not a setting"
        elif len(set(values)) > 1:
            cause = "is set twice; using the default"
        else:
            try:
                setattr(settings, name.lower(), parsers[name](values[0].lower()))
            except ValueError as error:
                cause = f'= "{values[0]}": {error}; using the default'
        if cause:
            brief = "BAD " + name.replace("_", " ")
            problems.append((brief, f"settings.toml: {_PREFIX}{name} {cause}."))
    if not typed and any(_lines("settings.toml.txt")):
        problems.append(("RENAME SETTINGS FILE", "Take .txt off settings.toml.txt."))
    return problems


def _typed_values() -> dict[str, list[str]]:
    typed: dict[str, list[str]] = {}
    for line in _lines("settings.toml"):
        key, _, value = line.partition("=")
        key = _unquoted(key).upper().replace("COLOUR", "COLOR")
        if key.startswith(_PREFIX):
            typed.setdefault(key[len(_PREFIX) :], []).append(_unquoted(value))
    return typed


def _lines(path: str) -> Iterator[str]:
    """A file's lines. Only ASCII is kept, which drops byte-order marks and curly quotes."""
    line = ""
    try:
        with open(path, "rb") as file:
            while chunk := file.read(64):
                for byte in chunk:
                    if byte in (10, 13):
                        yield line
                        line = ""
                    elif (byte == 9 or 32 <= byte < 127) and len(line) < _LONGEST_LINE:
                        line += chr(byte)
    except OSError:
        return  # the file is optional
    yield line


def _unquoted(text: str) -> str:
    """A # begins a comment, unless it begins the text, as it does in #00ff00."""
    text = text.strip(" \t\"'")
    return (text[:1] + text[1:].split("#")[0]).strip(" \t\"';,")


def _one_of(text: str, choices: str) -> int:
    words = choices.lower().split()
    if text not in words:
        raise ValueError("expected one of " + choices)
    return words.index(text)


def _flag(text: str) -> bool:
    return _one_of(text, "true false yes no on off 1 0") % 2 == 0


def _rotation(text: str) -> int:
    return 180 * _one_of(text, "0 180")


def _color_order(text: str) -> str:
    return palette.COLOR_ORDERS[_one_of(text, " ".join(palette.COLOR_ORDERS))]


def _address(text: str) -> int:
    for address in range(0x20, 0x28):
        if text in (hex(address), str(address)):
            return address
    raise ValueError("expected 0x20 to 0x27")


def _number(text: str) -> float:
    """A plain decimal, or -1 for anything else."""
    whole, _, fraction = text.replace(",", ".").partition(".")
    if not (whole + fraction and is_made_of(whole + fraction, "0123456789")):
        return -1
    return float(f"0{whole}.{fraction}0")


def _rate(text: str) -> int:
    rate = _number(text)
    if not 0 <= rate <= 1000 or rate % 1 or "," in text:
        raise ValueError("expected a whole number up to 1000, or 0 for no cap")
    return int(rate)


def _percent(text: str) -> int:
    percent = _number(text.rstrip("% "))
    if not text.endswith("%") and percent < 2:
        percent *= 100
    if not 0 <= percent <= 100:
        raise ValueError("expected 0 to 1, or 0% to 100%")
    return round(percent)


def _color(text: str) -> int:
    digits = text[2:] if text.startswith("0x") else text.lstrip("#")
    if len(digits) == 3 and text[0] == "#":
        digits = "".join(digit * 2 for digit in digits)
    if len(digits) != 6 or not is_made_of(digits, "0123456789abcdef"):
        raise ValueError("expected a colour such as #00ff00")
    return int(digits, 16)
