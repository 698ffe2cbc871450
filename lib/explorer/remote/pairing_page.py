"""The remote at the board's own side: the third page of the buttons' menu, and a console word."""

from __future__ import annotations

from explorer.commands import MENU, SAY, SKIP_CAPTION
from explorer.inputs.menus import DOWN, UP
from explorer.remote.link import NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.commands import Command
    from explorer.model.grid import Grid
    from explorer.remote.connections import Connections
    from explorer.remote.link import Link
    from explorer.remote.pairing import Pairing

_OPEN_MS, _BRIEF_MS = 60_000, 5000


class PairingPage:
    """It shows the address and a new code. DOWN offers to forget every phone, and UP agrees."""

    def __init__(
        self,
        pairing: Pairing,
        link: Link,
        connections: Connections,
        grid: Grid,
        clock: Callable[[], int],
    ) -> None:
        self._offers_to_forget = False
        self._pairing, self._link, self._connections = pairing, link, connections
        self._grid, self._clock = grid, clock
        self._closes_at = 0

    def open(self, now: int) -> None:
        self._pairing.new_code(now)
        self._offers_to_forget = False
        self._closes_at = now + (_OPEN_MS if self._link.address else _BRIEF_MS)

    def page(self) -> Command:
        lines = ["FORGET?", "UP: YES"] if self._is_small else ["FORGET ALL", "PHONES?", "UP: YES"]
        hold = self._closes_at - self._clock()
        return MENU, lines if self._offers_to_forget else self.lines(), hold

    def poll(self, now: int) -> bool:
        """Whether it is still open."""
        return now < self._closes_at and self._pairing.is_open(now)

    def press(self, button: int, now: int) -> Command | None:
        """Any command closes it."""
        if button == DOWN and not self._offers_to_forget:
            self._offers_to_forget, self._closes_at = True, now + _BRIEF_MS
            return None
        if button == UP and self._offers_to_forget:
            return self._forget()
        return (SKIP_CAPTION,)

    def obey(self, words: str) -> Command:
        """What follows `remote` on the console. Raises ValueError, with the cure."""
        if words.startswith("forget"):
            return self._forget()
        if words not in ("", "pair", "code"):
            raise ValueError("type 'remote' for a code, or 'remote forget' to forget every phone")
        if not self._link.address:
            raise ValueError("the board is not on the Wi-Fi")
        self._pairing.new_code(self._clock())
        print(f"{self.where()} The code is {self._pairing.code}.")
        return MENU, self.lines(), _OPEN_MS

    def where(self) -> str:
        name = f" or http://{NAME}.local{self._port}/" * self._connections.has_name
        return f"The remote is at http://{self._link.address}{self._port}/{name}."

    def lines(self) -> list[str]:
        """Where there is room for only two, the address lacks its first half."""
        if not self._link.address:
            return ["NO WI-FI", self._link.trouble]
        numbers, code = self._link.address.split("."), self._pairing.code
        code = code if self._grid.width < 64 else f"{code[:4]} {code[4:]}"
        lines = [".".join(numbers[:2]) + ".", ".".join(numbers[2:]) + self._port, code]
        return [code, lines[1]] if self._grid.height < 32 else lines

    @property
    def _is_small(self) -> bool:
        return self._grid.width < 64 or self._grid.height < 32

    @property
    def _port(self) -> str:
        return f":{self._connections.port}" * (self._connections.port != 80)

    def _forget(self) -> Command:
        self._pairing.forget()
        return SAY, "PHONES FORGOTTEN", "Every phone is forgotten."
