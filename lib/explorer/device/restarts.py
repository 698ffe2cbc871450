"""How many times in a row safemode.py has restarted the board.

The main loop calls `set_count(0)` once it has run for `STEADY_MS`, so rare faults never add up.
The count lives in RAM that a reset leaves alone. It is not in nvm: on both boards a write there
first erases everything, favourites included, and this one would come just when power is shaky.
"""

STEADY_MS = 600_000
_MARK = b"LfR"  # After power-on the RAM holds noise.

# Its first 4 bytes are the count's, and the next 8 the daily timer's.
try:
    from memorymap import AddressRange

    # The S3 clears alarm.sleep_memory at a reset, but not the RAM of its idle coprocessor.
    memory = AddressRange(start=0x5000_0000, length=1024)
except ImportError:
    from alarm import sleep_memory

    memory = sleep_memory


def count() -> int:
    saved = bytes(memory[0:4])
    return saved[3] if saved.startswith(_MARK) else 0


def set_count(restarts: int) -> None:
    memory[0:4] = _MARK + bytes([restarts])


# CircuitPython 10 can crash in an import, for a few layouts of the heap, and the same files give
# the same layout. So each restart by safemode.py moves everything that is loaded after this.
_shift = bytes(720 * count())
