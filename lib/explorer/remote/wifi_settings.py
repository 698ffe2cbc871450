"""The network's name and password, from their lines of settings.toml. No message may quote them."""

from __future__ import annotations

_OPENERS, _CURLY_CLOSERS = "\"'“”„‘’", "\"'“”‘’"
_ESCAPES = {'"': '"', "\\": "\\", "t": "\t"}


def parse(lines: list[tuple[str, bytes]]) -> tuple[str, str]:
    """Raises ValueError, with the cure."""
    found: dict[str, str] = {}
    for name, value in lines:
        try:
            text = _unquoted(value.decode().strip().lstrip("\xa0"))
        except UnicodeError:
            raise ValueError(f"CIRCUITPY_WIFI_{name} cannot be read: save as UTF-8") from None
        if text and found.get(name, text) != text:
            raise ValueError(f"CIRCUITPY_WIFI_{name} is set twice: keep one of the lines")
        if text:
            found[name] = text
    ssid, password = found.get("SSID", ""), found.get("PASSWORD", "")
    if not ssid:
        raise ValueError('add CIRCUITPY_WIFI_SSID = "..." and CIRCUITPY_WIFI_PASSWORD = "..."')
    if len(ssid.encode()) > 32:
        raise ValueError("CIRCUITPY_WIFI_SSID is too long: a network's name has at most 32 bytes")
    if password and not (8 <= len(password.encode()) <= 63 or _is_hex(password, 64)):
        raise ValueError("CIRCUITPY_WIFI_PASSWORD must have 8 to 63 characters, or 64 hex digits")
    return ssid, password


def _unquoted(text: str) -> str:
    """It ends at a closing quote that has nothing after it but a comment."""
    if not text or text[0] not in _OPENERS:
        return text.split(" #")[0].strip()
    if text[:3] in ('"""', "'''") and text[:3] in text[3:]:
        return _unquoted(text[2 : text.rindex(text[:3]) + 1])
    closers = {'"': '"”', "'": "'’"}.get(text[0], _CURLY_CLOSERS)
    value, at = "", 1
    while at < len(text):
        char, after = text[at], text[at + 1 : at + 2]
        if char == "\\" and text[0] == '"' and after in _ESCAPES:
            char, at = _ESCAPES[after], at + 1
        elif char == "\\" and text[0] == '"' and after == "u" and _is_hex(text[at + 2 : at + 6]):
            char, at = chr(int(text[at + 2 : at + 6], 16)), at + 5
        elif char in closers and text[at + 1 :].strip(" \t\xa0,;")[:1] in ("", "#"):
            break
        value, at = value + char, at + 1
    return value


def _is_hex(text: str, length: int = 4) -> bool:
    return len(text) == length and not text.strip("0123456789abcdefABCDEF")
