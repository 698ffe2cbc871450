"""Finds the firmware's modules. It runs before Ctrl-C can be caught, so it imports nothing slow."""

import os
from importlib.machinery import ModuleSpec, PathFinder

_PACKAGE = os.path.dirname(__file__)
# A wheel carries the firmware as data. In a checkout, the repository's root is the drive.
_CARRIED = os.path.join(_PACKAGE, "drive")
ROOT = _CARRIED if os.path.isdir(_CARRIED) else os.path.dirname(os.path.dirname(_PACKAGE))

MODULES = ("life_core", "palette", "rules", "thumbwheels")


class FirmwareFinder:
    """Imports the firmware's modules without putting code.py on sys.path.

    There it would shadow the standard library's `code`.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "explorer" or name in MODULES:
            return PathFinder.find_spec(name, [ROOT, os.path.join(ROOT, "lib")])
        return None
