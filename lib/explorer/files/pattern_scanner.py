"""What the pattern formats share: comments, a rule, and live cells that must fit the torus."""

from __future__ import annotations

from explorer.files.pattern_lines import number, pair, shown
from explorer.notation.rule_text import parse_rule
from explorer.world.grid import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.files.pattern_lines import Lines

    Found = Callable[[int, int, int], None]


class Scanner:
    """What is known of one file so far."""

    def __init__(self, lines: Lines, found: Found) -> None:
        self.lines = lines
        self.title = self._position = b""
        self.rule: int | None = None
        self.extent: tuple[int, int, int, int] | None = None  # left, top, right + 1, bottom + 1
        self.origin: list[int] | None = None  # from the middle of our torus, if saved from one
        self.is_history = self.is_life = False
        self._found = found
        self.x = self.y = 0  # where the next row of .cells or Life 1.05 begins

    def line(self, comment_marks: bytes = b"#!") -> bytes:
        """The first piece of the next line that is not blank or a comment. Empty at the end."""
        while (text := self.lines.begin()) is not None:
            if not text:
                # It is an empty row in .cells, and nothing in Life 1.05.
                self.y += not self.is_life
            elif text.lstrip()[:1] in comment_marks:
                self._comment(text.strip())
                self.lines.skip()
            else:
                return text
        return b""

    def _comment(self, text: bytes) -> None:
        tag = text.split()[0]
        rest = text[len(tag) :].strip()
        if tag == b"#r" or (tag == b"#R" and (self.is_life or b"/" in rest)):
            self.set_rule(rest)
        elif tag == b"#P":
            self.x, self.y = pair(rest or b"0 0")
        elif text == b"#N" and self.is_life:
            self.set_rule(b"Life")
        elif tag in (b"#N", b"!Name:"):
            self.title = self.title or rest
        elif tag == b"#CXRLE" and b"Pos=" in rest:
            self._position = rest.split(b"Pos=")[1].split(b"Gen")[0]
        elif tag.lower().startswith(b"#life"):
            self.is_life = True

    def set_rule(self, text: bytes) -> None:
        text, _, grid = text.partition(b":")
        if self._position and grid.lower().replace(b" ", b"") == b"t64,32":
            self.origin = pair(self._position)
        self.is_history = text.lower().endswith(b"history")
        if self.is_history:
            text = text[:-7]
        if text[:1] in b"Bb" and text[1:].isdigit():
            text += b"/S"
        self.rule = parse_rule(shown(text))

    def add(self, x: int, y: int, length: int) -> None:
        left, top, right, bottom = self.extent or (x, y, x, y)
        left, top = min(left, number(x)), min(top, number(y))
        right, bottom = max(right, x + length), max(bottom, y + 1)
        if right - left > WIDTH:
            raise ValueError(f"the pattern is wider than {WIDTH} cells")
        if bottom - top > HEIGHT:
            raise ValueError(f"the pattern is taller than {HEIGHT} cells")
        self.extent = left, top, right, bottom
        self._found(x, y, length)
