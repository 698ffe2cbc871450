"""The SAMD51's peripherals, register by register, as far as CircuitPython uses them."""
