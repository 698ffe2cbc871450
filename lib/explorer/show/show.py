"""The show: it hands each command to its handler, and has the player step and paint."""

from __future__ import annotations

from explorer import commands
from explorer.device import loader
from explorer.show.context import Context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.device.hardware import Hardware
    from explorer.files.settings import Settings
    from explorer.show.run import Run


class Show(Context):
    def __init__(self, hardware: Hardware, settings: Settings) -> None:
        super().__init__(hardware, settings)
        player, captions = self.player, self.captions
        self.paint = player.paint
        # These touch only what is on the panel now. handlers.py has the rest.
        self._handlers: dict[int, Callable[..., None]] = {
            commands.CONTACTS: self._note_contacts,
            commands.TURN: player.show_turn,
            commands.NEXT: player.ask_for_run,
            commands.PAUSE: player.pause,
            commands.STEP: player.ask_for_step,
            commands.TEST: player.show_test,
            commands.SAY: captions.say,
            commands.SKIP_CAPTION: captions.dismiss,
            commands.MENU: captions.show_readout,
        }

    @property
    def run(self) -> Run | None:
        return self.status.run

    def obey(self, command: commands.Command) -> None:
        if command[0] in self._handlers:
            self._handlers[command[0]](*command[1:])
            return
        loader.bring(loader.HANDLERS)
        from explorer.show.handlers import HANDLERS

        HANDLERS[command[0]](self, *command[1:])

    def step(self, now: int) -> None:
        self.saver.save_if_due(now)
        self.player.step(now)

    def _note_contacts(self, contacts: list[int] | None, digits: str) -> None:
        self.status.contacts, self.status.wheel_digits = contacts, digits
