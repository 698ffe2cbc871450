"""A part that the show can do without, such as the patterns, is left out if it fails."""

from __future__ import annotations

import traceback


def left_out(part: str, error: Exception) -> tuple[str, str]:
    """Print the error, and give a notice for the panel and for the console."""
    traceback.print_exception(error)
    return "ERROR IN " + part, f"The show goes on without its {part}, because of that error."
