import os

import pytest

from lifedial.emulator.board import UF2_VARIABLE


def pytest_runtest_setup(item):
    if item.path.name.startswith("test_m4_") and not os.environ.get(UF2_VARIABLE):
        pytest.skip(f"set {UF2_VARIABLE} to CircuitPython's UF2 for the Matrix Portal M4")
