"""The computer on the USB cable. It finds the serial port and opens it, and mounts no drive."""

import codecs
import re
import struct
from collections.abc import Generator, Iterator

from lifedial.emulator.meter import SECOND
from lifedial.emulator.peripherals.usb import PACKET, Usb
from lifedial.emulator.timeline import Timeline
from lifedial.virtual.console import Console

_FRAME = SECOND // 1000
_REACTION = SECOND // 10_000
_SET_ADDRESS, _GET_DESCRIPTOR, _SET_CONFIGURATION = (0, 5), (0x80, 6), (0, 9)
_SET_CONTROL_LINES, _DTR_AND_RTS = (0x21, 0x22), 3
_CONFIGURATION, _INTERFACE, _ENDPOINT = 2, 4, 5
_SERIAL_CONTROL, _SERIAL_DATA = 2, 10
_TO_COMPUTER = 0x80
# A window title, which is where CircuitPython puts its status, or a move of the cursor.
_UNSEEN = re.compile(r"\x1b\][^\x1b]*\x1b\\|\x1b\[[0-9;]*[A-Za-z]|\r")


class Terminal(Console):
    """The virtual board's console, but every byte passes, Ctrl-C included."""

    def __init__(self) -> None:
        super().__init__(interrupt=lambda: None)
        self.unsent = bytearray()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished_escape = ""

    def type(self, text: str | bytes) -> None:
        self.unsent += text.encode() if isinstance(text, str) else text

    def show(self, received: bytes) -> None:
        text = _UNSEEN.sub("", self._unfinished_escape + self._decoder.decode(received))
        seen, escape, rest = text.partition("\x1b")
        if "\n" in rest:  # it was cut short, and will never end
            seen, escape, rest = text.replace("\x1b", ""), "", ""
        self._unfinished_escape = escape + rest
        self.write(seen)


class Computer:
    def __init__(self, usb: Usb, timeline: Timeline, terminal: Terminal) -> None:
        self._usb = usb
        self._timeline = timeline
        self._terminal = terminal
        self._session = self._converse()
        usb.on_write = lambda: timeline.call_at(timeline.now + _REACTION, self._poll)

    def _poll(self) -> None:
        if self._usb.is_attached:
            next(self._session)
            self._timeline.call_at(self._timeline.now + _FRAME, self._poll)

    def hang_up(self) -> None:
        self._session = self._converse()

    def _converse(self) -> Iterator[None]:
        """Yields whenever the board has to act."""
        yield from self._pause()
        self._usb.reset_bus()
        yield from self._pause()
        yield from self._request(_SET_ADDRESS, 1)
        descriptors = yield from self._request(_GET_DESCRIPTOR, _CONFIGURATION << 8, length=1024)
        yield from self._request(_SET_CONFIGURATION, 1)
        port = _find_serial_port(descriptors)
        while port is None:
            yield
        interface, to_board, from_board = port
        yield from self._request(_SET_CONTROL_LINES, _DTR_AND_RTS, interface)
        unsent = self._terminal.unsent
        while True:
            if received := self._usb.receive(from_board):
                self._terminal.show(received)
            if unsent and self._usb.send(to_board, bytes(unsent[:PACKET])):
                del unsent[:PACKET]
            yield

    def _request(
        self, kind: tuple[int, int], value: int, index: int = 0, length: int = 0
    ) -> Generator[None, None, bytes]:
        self._usb.send_setup(struct.pack("<BBHHH", *kind, value, index, length))
        answer = b""
        while True:
            while (packet := self._usb.receive(0)) is None:
                yield
            answer += packet
            if len(packet) < PACKET:
                break
        while length and not self._usb.send(0, b""):
            yield
        yield from self._pause()
        return answer

    def _pause(self) -> Iterator[None]:
        until = self._timeline.now + 2 * _FRAME
        while self._timeline.now < until:
            yield


def _find_serial_port(descriptors: bytes) -> tuple[int, int, int] | None:
    """The first one's control interface, and its endpoints to and from the board."""
    interface = interface_class = 0
    endpoints: dict[int, int] = {}
    while descriptors:
        length, kind, number = descriptors[:3]
        if kind == _INTERFACE:
            interface_class = descriptors[5]
            if interface_class == _SERIAL_CONTROL:
                interface = number
        elif kind == _ENDPOINT and interface_class == _SERIAL_DATA:
            endpoints[number & _TO_COMPUTER] = number & ~_TO_COMPUTER
            if len(endpoints) == 2:
                return interface, endpoints[0], endpoints[_TO_COMPUTER]
        descriptors = descriptors[length:]
    return None
