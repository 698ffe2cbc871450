"""Run-length encoded patterns: `x = 3, y = 3, rule = B3/S23`, and then `bo$2bo$3o!`."""

from __future__ import annotations

from explorer.files.pattern_words import number, stray

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.files.pattern_scanner import Scanner

# The states of LifeHistory and LifeSuper, alive and dead in turn. F, a wall, cannot be played.
_MARKS = "ABCDEGHIJKLMNOPQRSTUVWX"


def is_header(text: bytes) -> bool:
    return b"=" in text and text.split(b"=")[0].strip().lower() in (b"x", b"y", b"rule")


def is_runs(text: bytes) -> bool:
    """With no header. A word such as "boo!" is good RLE too, but nothing saves a lone row so."""
    runs = b"".join(text.split(b"!")[0].split())
    has_cell = runs.strip(b"0123456789.") and not runs.strip(b"0123456789bo.A$")
    return bool(has_cell and (runs.strip(b"bo.A") or (runs[:1] == b"o" and b"!" in text)))


def read_rle(scanner: Scanner, text: bytes) -> None:
    """Read on from `text`, which is the header or, if there is none, the first of the runs."""
    size = [0, 0]
    while is_header(text):
        text = _header(scanner, text, size) or scanner.line(b"#")
    x = y = count = 0
    used = latest = ""  # each tag once, and the last of them
    while text:
        for tag in map(chr, text):
            if "0" <= tag <= "9":
                count = number(count * 10 + int(tag))
            elif tag == "!" and not count:
                return
            elif tag not in " \t":
                if tag not in used:
                    used += tag
                    _check_tags(used, scanner.has_marks)
                latest = tag
                length, count = count or 1, 0
                if tag == "$":
                    x, y = 0, y + length
                else:
                    if tag not in "b.BDHJLNPRTVX":
                        scanner.cells.add(number(x), number(y), length)
                    x += length
        text = scanner.lines.more() or scanner.line(b"#")
    # Without its '!', a file is whole only if it declares a size, and its cells have just that.
    cells = scanner.cells
    right, bottom = cells.left + cells.width, cells.top + cells.height
    if count or (latest in "b." and x < size[0]) or [right, bottom] != size:
        raise ValueError("the file is cut off before its closing '!'")


def _check_tags(used: str, has_marks: bool) -> None:
    # Without marks, B and O may be b and o in capitals, but not beside the A with which files of
    # many states begin to count.
    known = _MARKS if has_marks else "A" if "A" in used else "BOpqrstuvwxyz"
    if used.strip("bo.$" + known):
        tag = used[-1]
        if "A" <= tag <= "X" or "p" <= tag <= "z":
            raise ValueError("the cells have more than two states")
        raise stray(tag)


def _header(scanner: Scanner, text: bytes, size: list[int]) -> bytes:
    """Note the size and the rule. Return any runs that a paste has put on the same line."""
    runs = b""
    for word in text.split()[1:]:
        if b"$" in word or b"!" in word:
            at = text.find(word, 1)
            text, runs = text[:at], text[at:]
            break
    # A rule may itself hold commas and spaces, so a value ends where the next key begins.
    key, *fields = (text + b" .").split(b"=")
    for field in fields:
        next_key = (b". " + field).replace(b",", b" ").split()[-1]
        value = field.rstrip()[: -len(next_key)].strip(b" \t,;")
        key = key.strip().lower()
        if key in (b"x", b"y"):
            size[key == b"y"] = number(value)
        elif key == b"rule" and value:
            scanner.set_rule(value)
        key = next_key
    return runs
