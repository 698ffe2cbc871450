"""Where the firmware is, and the one manifest of what goes on a drive."""

from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the firmware as data. In a checkout, the repository's root is the drive.
ROOT = _PACKAGE / "drive" if (_PACKAGE / "drive").is_dir() else _PACKAGE.parents[1]

_MODULES = ("life_core", "palette", "rules", "thumbwheels")
_OWN_FILES = (
    "boot.py",
    "code.py",
    "safemode.py",
    *(f"{module}.py" for module in _MODULES),
    "lib/explorer/**/*.py",
    "lib/explorer/atlas.bin",
    "patterns/*.rle",
)
_LIBRARY_FILES = {
    "display-text": ("adafruit_display_text/__init__.py",),
    "matrixportal": ("adafruit_matrixportal/__init__.py", "adafruit_matrixportal/matrix.py"),
    "mcp230xx": (
        "adafruit_mcp230xx/__init__.py",
        "adafruit_mcp230xx/digital_inout.py",
        "adafruit_mcp230xx/mcp23017.py",
        "adafruit_mcp230xx/mcp230xx.py",
        "adafruit_mcp230xx/mcp23xxx.py",
    ),
    "ticks": ("adafruit_ticks.py",),
}


def drive_files() -> dict[str, bytes]:
    """The content of every file that Lifedial puts on a CIRCUITPY drive, by its path there."""
    files = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for pattern in _OWN_FILES
        for path in sorted(ROOT.glob(pattern))
        if not path.name.startswith(".")
    }
    files["lib/licenses/lifedial.txt"] = (ROOT / "LICENSE").read_bytes()
    for library, paths in _LIBRARY_FILES.items():
        wheel = metadata.distribution(f"adafruit-circuitpython-{library}")
        for path in paths:
            files[f"lib/{path}"] = Path(str(wheel.locate_file(path))).read_bytes()
        licence = next(file for file in wheel.files or () if file.name == "LICENSE")
        files[f"lib/licenses/adafruit-{library}.txt"] = licence.read_binary()
    return files


class FirmwareFinder:
    """Imports the firmware's modules without putting code.py on sys.path.

    There it would shadow the standard library's `code`.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "explorer" or name in _MODULES:
            return PathFinder.find_spec(name, [str(ROOT), str(ROOT / "lib")])
        return None
