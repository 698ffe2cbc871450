"""Waits for another process to get somewhere."""

import time

PATIENCE_SECONDS = 45


def until(look, is_wanted=bool):
    """Look again and again, and give what was seen once it is what is wanted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_wanted(seen := look()):
        assert time.monotonic() < deadline, f"in the end there was only {seen!r}"
        time.sleep(0.05)
    return seen
