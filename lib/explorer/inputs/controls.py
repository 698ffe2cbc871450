"""What the wheels, the buttons and the serial console do to the show."""

from __future__ import annotations

import thumbwheels
from explorer.dial import Dial
from explorer.inputs.buttons import BOTH, DOWN, HELD, UP, Buttons
from explorer.inputs.console import Console
from explorer.notation.dial_text import parse_replay
from explorer.screen.self_test import SelfTest
from explorer.show.favourites import Favourites, as_dial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.device.hardware import Hardware
    from explorer.files.settings import Settings
    from explorer.show.run import Run
    from explorer.show.show import Show

# Wheels that never rest have a bad contact, and must not keep the world off the panel.
_LONGEST_TURN_MS = 10_000
_BETWEEN_TURNS_MS = 3000


class Controls:
    def __init__(self, show: Show, hardware: Hardware, settings: Settings) -> None:
        self.are_read = False  # until they are, nobody knows what to play
        self._show = show
        self._settings = settings
        self._say = show.captions.say
        self._wheels = thumbwheels.Thumbwheels(
            hardware.connect_expander, settings.complement_wheels, settings.dial.digits
        )
        self._buttons = Buttons(hardware.keys)
        self._console = Console(hardware.typed_byte)
        self._favourites = Favourites(hardware.nvm)
        self._turning_since = self._turned_at = -_BETWEEN_TURNS_MS
        self._rested_digits = ""
        self._run_before_press: Run | None = None
        print("Lifedial: type nine digits, a rule, or 'favourites'.")

    def poll(self, now: int) -> bool:
        """Act on whatever has happened. True if anything has."""
        event, gesture = self._wheels.poll(now), self._buttons.poll(now)
        if event:
            self._on_wheels(event, now)
        if gesture:
            self._on_buttons(gesture)
        if not self._buttons.down:
            # A tour may move on during a hold, which is meant for the run that it began on.
            self._run_before_press = self._show.run
        try:
            line = self._console.poll()
            if line.lower() in ("favourites", "favorites"):
                self._list_favourites()
            elif line:
                self._show.play(*parse_replay(line))
        except ValueError as error:
            print(f"Not dialled: {error}.")
        return bool(event or gesture)

    def _on_wheels(self, event: int, now: int) -> None:
        show, wheels = self._show, self._wheels
        if event == thumbwheels.TURNED:
            if now - self._turned_at >= _BETWEEN_TURNS_MS:
                self._turning_since = now
            self._turned_at = now
            if now - self._turning_since < _LONGEST_TURN_MS:
                show.captions.show_digits(wheels.showing())
        elif event == thumbwheels.SETTLED:
            if wheels.digits != self._rested_digits:
                self._rested_digits, self._turning_since = wheels.digits, now
            self.are_read = True
            for wheel, digit in enumerate(wheels.showing()):
                if digit == "?":
                    print(f"Wheel {wheel + 1} is between digits: using {wheels.digits[wheel]}.")
            show.turn_to(Dial(wheels.digits))
        elif event == thumbwheels.MISSING:
            self.are_read = True
            address = self._settings.expander_address
            self._say("NO WHEELS", f"No wheels at {address:#x}: playing {show.playlist.dial}.")
        elif self.are_read:
            self._say("WHEELS FOUND", "Wheels found.")

    def _on_buttons(self, gesture: int) -> None:
        show = self._show
        if show.self_test:
            if not show.self_test.turn_page():
                show.self_test = None
                show.captions.cut_short()
                show.restart()  # the wheel test has drawn over the world
        elif gesture == UP and show.paused:
            show.step()
        elif gesture == UP:
            show.next_run()
        elif gesture == DOWN:
            show.paused = not show.paused
        elif gesture == UP | HELD:
            self._toggle_favourite()
        elif gesture == DOWN | HELD:
            self._play_favourites()
        elif gesture == BOTH | HELD:
            show.self_test = SelfTest(show.panel, self._wheels, self._settings)

    def _toggle_favourite(self) -> None:
        run = self._run_before_press
        if not run:
            return
        try:
            done = "kept" if self._favourites.toggle(run.rule, run.density) else "dropped"
        except ValueError as error:
            self._say("NOT KEPT: " + str(error).split(":")[0], f"Not kept: {error}.")
        else:
            self._say("FAVOURITE " + done, f"Favourite {done}.")
            self._list_favourites()

    def _play_favourites(self) -> None:
        if self._favourites.read():
            self._show.play(self._show.playlist.dial, favourites=self._favourites)
            self._show.paused = False
            self._say("PLAYING FAVOURITES", "Playing the favourites.")
        else:
            self._say("NO FAVOURITES YET", "No favourites yet: hold UP to keep one.")

    def _list_favourites(self) -> None:
        entries = self._favourites.read()
        print(f"Favourites: {len(entries)}")
        for entry in entries:
            print(" ", as_dial(entry, self._show.playlist.dial))
