import os

from lifedial.emulator.board import UF2_VARIABLE

# These need CircuitPython's UF2, which the repository does not hold.
collect_ignore_glob = [] if os.environ.get(UF2_VARIABLE) else ["test_m4_*.py"]
