"""Words on the panel. The run waits while any are on show."""

from __future__ import annotations

import rules
from explorer.screen.lettering import COLUMNS, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.screen.panel import Panel

_DIGITS_MS = 1000
_RULE_MS = 1500
_NOTICE_MS = 2000
_MOST_NOTICES = 16


def wheel_rows(digits: str, gap: str) -> list[str]:
    """Nine digits, laid out as the wheels are."""
    return [gap.join(digits[first : first + 3]) for first in (0, 3, 6)]


class Captions:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._notices: list[str] = []
        self._urgent: tuple[list[str], int, bool] | None = None
        self._until = 0
        self._is_notice = False

    def say(self, brief: str, in_full: str) -> None:
        """Queue a few words for the panel, and tell the console the whole story."""
        print(in_full)
        if len(self._notices) < _MOST_NOTICES:
            self._notices.append(brief)

    def show_digits(self, digits: str) -> None:
        self._urgent = (wheel_rows(digits, " "), _DIGITS_MS, True)

    def show_rule(self, rule: int, is_paused: bool) -> None:
        digits, counts, name = rules.octal(rule), rules.bs(rule), rules.name(rule)
        if is_paused:  # or its first generation, standing still, would look like a hang
            lines = [counts, "PAUSED"] if len(counts) <= COLUMNS else ["PAUSED"]
        elif name and max(len(name), len(counts)) <= COLUMNS:
            lines = [counts, name]
        else:
            lines = counts.split("/")
        self._urgent = ([digits[:3] + " " + digits[3:]] + lines, _RULE_MS, False)

    def cut_short(self) -> None:
        """End the digits or the rule at once. A notice stays for its time, to be read."""
        self._urgent = None
        if not self._is_notice:
            self._until = 0

    def hold_panel(self, now: int) -> bool:
        """Put up the caption whose turn it is. False if there is none, and the run may go on."""
        if self._urgent:
            lines, duration, is_readout = self._urgent
            if self._panel.show_text(lines, is_readout=is_readout):
                self._urgent = None
                self._until, self._is_notice = now + duration, False
        elif now >= self._until:
            if not self._notices:
                return False
            if self._panel.show_text(wrap(self._notices[0])):
                self._notices.pop(0)
                self._until, self._is_notice = now + _NOTICE_MS, True
        return True
