"""Makes the CIRCUITPY drive's FAT image, with mtools."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

# CircuitPython keeps the last 4 KB of the 2 MB for itself.
_SECTORS = (2 * 1024 * 1024 - 4096) // 512
_YEAR_2000 = "946684800"


def fat_image(files: Mapping[str, bytes]) -> bytes:
    """The same files in the same order always give the same image."""
    with tempfile.TemporaryDirectory() as scratch:
        image, file = Path(scratch, "image"), Path(scratch, "file")

        def mtools(tool: str, *arguments: str) -> None:
            if not shutil.which(tool):
                raise FileNotFoundError("the emulator needs mtools (Debian: apt install mtools)")
            done = subprocess.run(
                [tool, "-i", image, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env={**os.environ, "SOURCE_DATE_EPOCH": _YEAR_2000, "TZ": "UTC"},
            )
            if done.returncode:
                raise OSError(f"{tool} {arguments[-1]}: {done.stderr.decode().strip()}")

        geometry = ("-T", str(_SECTORS), "-h", "1", "-s", "8", "-c", "1")
        mtools("mformat", "-C", *geometry, "-N", "1", "-v", "CIRCUITPY", "::")
        folders = {folder for path in files for folder in PurePosixPath(path).parents[:-1]}
        for folder in sorted(folders):
            mtools("mmd", f"::{folder}")
        for path, content in files.items():
            file.write_bytes(content)
            mtools("mcopy", str(file), f"::{path}")
        return image.read_bytes()
