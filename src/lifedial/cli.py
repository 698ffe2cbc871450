"""The `lifedial` command. It is ready for Ctrl-C before it imports anything slow."""

import os
import sys


def main() -> int:
    try:
        return _run()
    except KeyboardInterrupt:
        return 130  # as interrupts.INTERRUPTED, which may be the very import that was cut short


def _run() -> int:
    from lifedial import interrupts

    interrupts.treat_as_ctrl_c()
    try:
        with interrupts.calling(interrupts.quit_at_once):
            _replace_closed_streams()
            from lifedial.commands.group import run
        return run()
    finally:
        interrupts.ignore()


def _replace_closed_streams() -> None:
    """Python has None for a stream that was closed when it started."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 (open until the exit)
