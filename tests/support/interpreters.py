"""Runs a program beside the drive's files, on a real interpreter with real ulab.

One is MicroPython's WebAssembly build, under Node.js. The other is CircuitPython's unix port, where
the CIRCUITPYTHON variable names its binary.

The WebAssembly build collects garbage only when no Python is running. So a long program puts its
work in a generator called `main`, and yields now and then.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lifedial import mpy
from lifedial.firmware import ROOT, drive_files

PROGRAMS = Path(__file__).with_name("on_interpreter")
WEBASSEMBLY, CIRCUITPYTHON = "WebAssembly", "CircuitPython"
NAMES = [WEBASSEMBLY, CIRCUITPYTHON] if os.environ.get("CIRCUITPYTHON") else [WEBASSEMBLY]

_PACKAGE = "@micropython/micropython-webassembly-pyscript"
_VERSION = "1.29.0-6"  # the one tagged "latest" has no ulab
_START = """
import sys
sys.path[:] = ["", "lib"] + sys.path
import program
steps = program.main() if hasattr(program, "main") else iter(())
"""


def run(
    name: str,
    program: str,
    heap_kb: int = 2048,
    files: Mapping[str, bytes] = {},
    compiled: bool = False,
) -> str:
    """What the program prints. The WebAssembly heap grows as needed, whatever `heap_kb` says."""
    stand_ins = {"lib/bare_board.py": (PROGRAMS / "bare_board.py").read_bytes()}
    if name == WEBASSEMBLY:
        stand_ins["__future__.py"] = b"annotations = True"
    with tempfile.TemporaryDirectory() as drive:
        contents = {**drive_files(), **stand_ins, "program.py": program.encode(), **files}
        for path, content in (mpy.compiled(contents) if compiled else contents).items():
            if name == WEBASSEMBLY and path.endswith(".mpy"):
                content = b"M" + content[1:]
            Path(drive, path).parent.mkdir(parents=True, exist_ok=True)
            Path(drive, path).write_bytes(content)
        done = subprocess.run(
            _command(name, heap_kb), cwd=drive, capture_output=True, encoding="utf-8", timeout=1800
        )
    if done.returncode:
        raise RuntimeError(f"{name} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def describe(name: str) -> str:
    printed = run(name, "import sys; print(sys.version, len(bin(sys.maxsize)) - 1, sep='; ')")
    *_, version, bits = printed.strip().split("; ")
    return f"{version}, {bits}-bit, {'unix port' if name == CIRCUITPYTHON else name}"


def _command(name: str, heap_kb: int) -> list[str | Path]:
    if name == CIRCUITPYTHON:
        binary = os.path.abspath(_program(os.environ["CIRCUITPYTHON"]))
        return [binary, "-X", f"heapsize={heap_kb}k", "-c", _START + "for _ in steps: pass"]
    return [_program("node"), PROGRAMS / "webassembly.mjs", _package(), _START]


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise FileNotFoundError(f"there is no program called {name}")
    return path


def _package() -> Path:
    """Installed aside and then moved, since several test processes may want it at once."""
    folder = ROOT / "build" / f"micropython-{_VERSION}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as aside:
            options = ["--prefix", aside, "--no-save", "--no-audit", "--ignore-scripts", "--silent"]
            subprocess.run(
                [_program("npm"), "install", *options, f"{_PACKAGE}@{_VERSION}"], check=True
            )
            with suppress(OSError):
                Path(aside, "node_modules", _PACKAGE).rename(folder)
    return folder
