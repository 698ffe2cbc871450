"""What CircuitPython would load in place of our files, and ours in place of the owner's.

It starts the first of code.txt, code.py, main.py and main.txt, but boot.py and safemode.py before
their .txt twins (main.c).
An import looks in the root and then in lib/, and in each for a folder, a .py and a .mpy, in that
order (py/builtinimport.c). So a .py hides a .mpy of ours, and so does either in the root.
"""

from collections.abc import Collection
from pathlib import PurePosixPath

SHADOWED_BY_OURS = ("main.py", "main.txt")

_SUFFIXES = (".py", ".mpy")
_NEVER_IMPORTED = ("boot", "code", "safemode", "__init__")


def shadowing_files(ours: Collection[str]) -> set[str]:
    return {"code.txt"} | {name + suffix for name in _libraries(ours) for suffix in _SUFFIXES}


def other_forms(ours: Collection[str]) -> set[str]:
    """The .py and the .mpy of each module in lib/, and of each package's __init__, if not ours."""
    modules = {module for module in _modules(ours) if module.parts[0] == "lib"}
    modules |= {package / "__init__" for module in modules for package in module.parents[:-2]}
    return {f"{module}{suffix}" for module in modules for suffix in _SUFFIXES} - {*ours}


def to_delete_by_hand(ours: Collection[str]) -> list[str]:
    """Copying cannot remove anything, and these may hold another form of our modules."""
    folders = {f"lib/{each.parts[1]}" for each in _modules(ours) if len(each.parts) > 2}
    return sorted(folders) + sorted(path for path in other_forms(ours) if path.count("/") == 1)


def shadowing_folders(ours: Collection[str]) -> set[str]:
    imported = {str(module) for module in _modules(ours) if module.name not in _NEVER_IMPORTED}
    return imported | _libraries(ours)


def _modules(ours: Collection[str]) -> list[PurePosixPath]:
    return [PurePosixPath(path).with_suffix("") for path in ours if path.endswith(_SUFFIXES)]


def _libraries(ours: Collection[str]) -> set[str]:
    return {module.parts[1] for module in _modules(ours) if module.parts[0] == "lib"}
