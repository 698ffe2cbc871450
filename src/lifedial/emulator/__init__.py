"""A Matrix Portal M4 that boots CircuitPython's own UF2, instruction by instruction.

`board` is what a test uses. `chip` wires the `processor` to the models in `peripherals/`, which
know only the SAMD51's registers, and nothing of the program. See docs/emulator.md.
"""

from lifedial.emulator.board import EmulatedBoard, Usage
from lifedial.emulator.timeline import Wait

__all__ = ["EmulatedBoard", "Usage", "Wait"]
