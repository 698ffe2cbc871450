"""Finds the CIRCUITPY drive, and checks that the board behind it can run Lifedial."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import psutil
from click import ClickException

BOARDS = {"adafruit_matrixportal_s3": "Matrix Portal S3", "matrixportal_m4": "Matrix Portal M4"}
OLDEST_VERSION = (9, 2, 0)
LAST_KNOWN_MAJOR = 10  # 9.2 and 10 read the same .mpy files, and a new major version may not

_BOOT_OUT = "boot_out.txt"
_BOOTLOADER_INFO = "INFO_UF2.TXT"
_VERSION = re.compile(
    r"CircuitPython\s+(?P<text>(\d{1,4})\.(\d{1,4})\.(\d{1,4})(?P<early>-(alpha|beta|rc))?\S*)",
    re.IGNORECASE,
)
_BOARD_ID = re.compile(r"Board\s+ID\s*:[^\S\n]*(\S+)", re.IGNORECASE)
_REWRITE = f"press RESET on the board, which writes a fresh {_BOOT_OUT}"


@dataclass(frozen=True)
class Board:
    name: str
    version: str
    reads_our_mpy: bool

    def __str__(self) -> str:
        return f"{self.name}, CircuitPython {self.version}"


def find_drive() -> Path:
    """The one CircuitPython drive among the mounted volumes, whatever it has been renamed to."""
    volumes = {volume.device: Path(volume.mountpoint) for volume in psutil.disk_partitions()}
    drives = [
        root
        for root in volumes.values()
        if root.name.startswith("CIRCUITPY") or os.path.isfile(root / _BOOT_OUT)
    ]
    if len(drives) > 1:
        raise ClickException(
            f"found {len(drives)} CircuitPython drives, {' and '.join(map(str, drives))}. "
            "Unplug all but one, or name it: lifedial install DRIVE"
        )
    if drives:
        return drives[0]
    for root in volumes.values():
        _refuse_bootloader(root)
    raise ClickException(
        "found no CIRCUITPY drive. Plug the board in with a cable that carries data, and open the "
        "drive once in your file manager, or name it: lifedial install DRIVE"
    )


def identify(root: Path) -> Board:
    """The board and its CircuitPython. Refuses anything that Lifedial cannot run on."""
    boot_out = _read_boot_out(root)
    version, board_id = _VERSION.search(boot_out), _BOARD_ID.search(boot_out)
    if board_id and board_id[1].lower() not in BOARDS:
        raise ClickException(
            f"{root} belongs to another board, {board_id[1]}. Plug in a Matrix Portal M4 or S3"
        )
    if version and _is_too_old(version):
        raise ClickException(
            f"{root} has CircuitPython {version['text']}, and Lifedial needs 9.2 or later. "
            "Put the latest on the board, from circuitpython.org/downloads"
        )
    if not (version and board_id):
        raise ClickException(
            f"{root / _BOOT_OUT} does not name the board and its CircuitPython: {_REWRITE}"
        )
    return Board(BOARDS[board_id[1].lower()], version["text"], int(version[2]) <= LAST_KNOWN_MAJOR)


def _read_boot_out(root: Path) -> str:
    if not os.path.isdir(root):
        raise ClickException(f"{root} is not a folder. Give the path of the CIRCUITPY drive")
    if not os.path.isfile(root / _BOOT_OUT):
        _refuse_bootloader(root)
        raise ClickException(
            f"{root} is not a CIRCUITPY drive: it has no {_BOOT_OUT}. Give the path of the "
            f"drive itself or, if this is it, {_REWRITE}"
        )
    return (root / _BOOT_OUT).read_text(encoding="utf-8", errors="replace")


def _refuse_bootloader(root: Path) -> None:
    if os.path.isfile(root / _BOOTLOADER_INFO):
        raise ClickException(
            f"{root} is a board's bootloader. Copy CircuitPython's .uf2 file onto it, from "
            "circuitpython.org/downloads, or press RESET if the board has CircuitPython already"
        )


def _is_too_old(version: re.Match[str]) -> bool:
    number = tuple(map(int, version.group(2, 3, 4)))
    return number <= OLDEST_VERSION if version["early"] else number < OLDEST_VERSION
