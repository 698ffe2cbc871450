"""Compiles the modules in a drive's lib folder, so that the board need not."""

import functools
import subprocess
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lifedial.squeeze import squeeze

HEADER = b"C\x06\x00\x1f"  # CircuitPython's, format 6, no machine code, integers of 31 bits

# With these, a board that cannot read the format can still put the error on its panel.
_STAY_SOURCE = ("lib/explorer/__init__.py", "lib/explorer/crash.py", "lib/adafruit_matrixportal/")

_sources: dict[bytes, bytes] = {}


class CompileError(Exception):
    pass


def compiled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same drive, with a .mpy in place of each .py in lib.

    A file that is not Python stays as it is, for the board to report.
    """
    sources = tuple((path, data) for path, data in files.items() if path.endswith(".py"))
    modules = _compile_all(sources)
    drive = {}
    for path, data in files.items():
        if path not in modules:
            drive[path] = data
        elif modules[path]:
            drive[path.removesuffix(".py") + ".mpy"] = modules[path]
    return drive


def source_of(module: bytes) -> bytes | None:
    """The squeezed source of a .mpy file, if this process compiled it."""
    return _sources.get(module)


@functools.lru_cache(maxsize=8)
def _compile_all(sources: tuple[tuple[str, bytes], ...]) -> dict[str, bytes]:
    paths = {p for p, _ in sources if p.startswith("lib/") and not p.startswith(_STAY_SOURCE)}
    squeezed = squeeze(dict(sources), paths)
    with ThreadPoolExecutor(4) as pool:
        return dict(zip(squeezed, pool.map(_compile, squeezed, squeezed.values())))


@functools.lru_cache(maxsize=1024)
def _compile(path: str, source: bytes) -> bytes:
    if not source and path.endswith("/__init__.py"):
        return b""  # to CircuitPython, any folder is a package
    import mpy_cross

    # The board keeps this name for ever, for tracebacks.
    name = path.removeprefix("lib/").removeprefix("explorer/").removeprefix("adafruit_")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source)
        arguments = ("-s", name, "-o", "out.mpy", "in.py")
        try:
            process = mpy_cross.run(*arguments, cwd=folder, stderr=subprocess.PIPE)
        except OSError as error:
            raise CompileError(f"mpy-cross cannot run: {error}") from error
        complaint = process.communicate()[1].decode(errors="replace")
        if process.returncode:
            raise CompileError(f"{path} cannot be compiled: {' '.join(complaint.split())}")
        # MicroPython's compiler and CircuitPython's differ only in the first byte.
        module = HEADER[:1] + Path(folder, "out.mpy").read_bytes()[1:]
    _sources[module] = source
    return module
