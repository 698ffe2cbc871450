"""CIRCUITPY drives in temporary folders, for the installer's tests."""

from unittest import mock

import click
from click.testing import CliRunner

from lifedial.commands import install as install_command

S3_BOOT_OUT = (
    b"Adafruit CircuitPython 10.2.1 on 2026-05-13; Adafruit MatrixPortal S3 with ESP32S3\r\n"
    b"Board ID:adafruit_matrixportal_s3\r\nUID:0123456789AB\r\nMAC:00:00:00:00:00:00\r\n"
)
M4_BOOT_OUT = (
    b"Adafruit CircuitPython 9.2.9 on 2025-09-07; Adafruit Matrix Portal M4 with samd51j19\r\n"
    b"Board ID:matrixportal_m4\r\nUID:0123456789ABCDEF0123456789ABCDEF\r\n"
)
RECORD = "lifedial-installed.json"

# Two small releases. Between them files change, stay, arrive and go.
OLD = {
    "boot.py": b"boot 1",
    "code.py": b"code 1",
    "rules.py": b"rules 1",
    "retired.py": b"retired 1",
    "lib/adafruit_ticks.py": b"ticks 1",
    "lib/explorer/__init__.py": b"",
    "lib/explorer/dial.py": b"dial 1",
    "lib/retired/deep/module.py": b"module 1",
    "patterns/acorn.rle": b"acorn 1",
    "patterns/glider.rle": b"glider 1",
    "patterns/pulsar.rle": b"pulsar 1",
}
NEW = {
    "boot.py": b"boot 1",
    "code.py": b"code 2",
    "safemode.py": b"safemode 2",
    "rules.py": b"rules 2",
    "lib/adafruit_ticks.py": b"ticks 1",
    "lib/explorer/__init__.py": b"",
    "lib/explorer/dial.py": b"dial 2",
    "lib/licenses/ticks.txt": b"licence 2",
    "patterns/acorn.rle": b"acorn 2",
    "patterns/glider.rle": b"glider 2",
    "patterns/gun.rle": b"gun 2",
    "patterns/pulsar.rle": b"pulsar 2",
}
# One that can be compiled.
PYTHON = {
    "code.py": b"import explorer.show.player",
    "lib/adafruit_ticks.py": b"ticks = 1",
    "lib/explorer/__init__.py": b"",
    "lib/explorer/show/__init__.py": b'"Only a docstring."',
    "lib/explorer/show/player.py": b"print(2)",
    "patterns/acorn.rle": b"acorn 2",
}


def make_drive(root, files=None):
    put(root, {"boot_out.txt": S3_BOOT_OUT, **(files or {})})
    return root


def put(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def installed(root):
    """The drive's files, less the board's own, the record and the backups."""
    return {
        path: content
        for path, content in contents(root).items()
        if path not in ("boot_out.txt", RECORD) and not path.startswith("lifedial-backup-")
    }


def stamps(root):
    """Changes if anything on the drive is written, even with the same bytes."""
    return {path: (path.lstat().st_ino, path.lstat().st_mtime_ns) for path in root.rglob("*")}


def install(*arguments, release=NEW, source=True):
    """Runs the command with a release's files, and gives what it said. Refusals are raised."""
    with mock.patch.object(install_command, "drive_files", lambda: release):
        result = CliRunner().invoke(
            install_command.command,
            [*map(str, arguments), *(["--source"] if source else [])],
            standalone_mode=False,
            catch_exceptions=False,
        )
    return result.output


def refusal(*arguments, **options):
    try:
        said = install(*arguments, **options)
    except click.ClickException as error:
        return error.format_message()
    raise AssertionError(f"not refused: {said}")
