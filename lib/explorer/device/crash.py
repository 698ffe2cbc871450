"""What happens between an unexpected error and the show's restart."""

from __future__ import annotations

import traceback

from explorer.screen.lettering import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.device.hardware import Hardware

_ON_SHOW_MS = 5000


def report(error: Exception, hardware: Hardware) -> None:
    traceback.print_exception(error)
    print("Unexpected error: the show restarts in 5 seconds.")
    kind, message = type(error).__name__.replace("Error", ""), str(error)
    lines = wrap(
        "ERROR: " + (message if message.startswith(kind.lower()) else kind + " " + message)
    )
    while not hardware.panel.show_text(lines):
        hardware.sleep_until(hardware.now() + 100)
    hardware.sleep_until(hardware.now() + _ON_SHOW_MS)
