"""Lifedial: dial any of the 262,144 Life-like rules, and watch it play."""

from explorer.device.display import open_display
from explorer.files.settings import Settings

# These come before the other imports: the display needs memory that Python has not yet claimed.
settings = Settings()
display = open_display(settings)

from explorer.device import crash
from explorer.device.hardware import Hardware
from explorer.show.show import Show

settings.read_patterns()
hardware = Hardware(display, settings)

try:
    show = Show(hardware, settings)
    while True:
        # Read the wheels, step and paint, as far as each is due. Then wait for what is next.
        next_due = show.advance(hardware.now())
        hardware.sleep_until(next_due)
except Exception as error:
    crash.report(error, hardware)
    hardware.restart()
