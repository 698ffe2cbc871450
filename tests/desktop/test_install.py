"""What an install writes, moves and leaves alone."""

import json
from hashlib import sha256
from zipfile import ZipFile

import pytest

from fake_drive import (
    NEW,
    OLD,
    RECORD,
    contents,
    install,
    installed,
    make_drive,
    put,
    refusal,
    stamps,
)

MINE = b"the owner's work"


@pytest.fixture
def drive(tmp_path):
    return make_drive(tmp_path / "CIRCUITPY")


def backup(drive, number=1):
    return contents(drive / f"lifedial-backup-{number}")


def test_an_empty_drive_gets_the_files_and_no_backup(drive):
    said = install(drive)
    assert installed(drive) == NEW
    assert "Matrix Portal S3, CircuitPython 10.2.1" in said
    assert not list(drive.glob("lifedial-backup*"))


def test_a_second_install_writes_nothing(drive):
    put(drive, {"code.py": MINE})
    install(drive)
    before = stamps(drive), drive.stat().st_mtime_ns
    assert "Nothing was written" in install(drive)
    assert (stamps(drive), drive.stat().st_mtime_ns) == before


def test_an_upgrade_removes_what_the_older_install_left(drive):
    install(drive, release=OLD)
    unchanged = stamps(drive)[drive / "boot.py"]
    install(drive)
    assert installed(drive) == NEW
    assert not (drive / "lib/retired").exists()
    assert not list(drive.glob("lifedial-backup*"))
    assert stamps(drive)[drive / "boot.py"] == unchanged


def test_an_upgrade_keeps_a_retired_folder_that_holds_the_owners_file(drive):
    install(drive, release=OLD)
    put(drive, {"lib/retired/mine.py": MINE})
    install(drive)
    assert installed(drive) == NEW | {"lib/retired/mine.py": MINE}


@pytest.mark.parametrize("path", ["code.py", "boot.py", "lib/explorer/dial.py", "retired.py"])
@pytest.mark.parametrize("edit", [MINE, b"", b"code"])
def test_a_file_edited_since_goes_to_the_backup(drive, path, edit):
    install(drive, release=OLD)
    put(drive, {path: edit})
    said = install(drive)
    assert installed(drive) == NEW
    assert backup(drive) == {path: edit}
    assert f"Moving your {path} to lifedial-backup-1/{path}" in said


@pytest.mark.parametrize(
    "path",
    [
        # We would overwrite these; FAT ignores case.
        "code.py",
        "CODE.PY",
        "lib/Adafruit_Ticks.py",
        "patterns/glider.rle",
        # A file where we need a folder, and a folder where we need a file.
        "lib",
        "lib/explorer",
        "code.py/notes.txt",
        f"{RECORD}/notes.txt",
        ".lifedial.part/notes.txt",
        # CircuitPython would load these in place of ours.
        "code.txt",
        "Code.TXT",
        "adafruit_ticks.py",
        "adafruit_ticks.mpy",
        "adafruit_ticks/__init__.py",
        "explorer.mpy",
        "Explorer/holiday.bmp",
        "rules/house.txt",
        "lib/adafruit_ticks/__init__.mpy",
        "lib/explorer/dial/old.py",
        # These would be stale.
        "lib/adafruit_ticks.mpy",
        "lib/explorer/__init__.mpy",
    ],
)
def test_what_is_in_the_way_goes_to_the_backup(drive, path):
    put(drive, {path: MINE})
    install(drive)
    assert installed(drive) == NEW
    assert backup(drive) == {path: MINE}


@pytest.mark.parametrize(
    "path",
    [
        "settings.toml",
        "main.py",
        "boot.txt",
        "safemode.txt",
        "code.mpy",
        "code/sketch.py",
        "rules",
        "rules.mpy",
        "lib/rules.py",
        "lib/explorer.py",
        "lib/neopixel.mpy",
        "licenses/mine.txt",
        "patterns/mine.rle",
        ".Trashes",
    ],
)
def test_what_is_not_in_the_way_is_left_alone(drive, path):
    put(drive, {path: MINE})
    before = stamps(drive)[drive / path]
    install(drive)
    assert installed(drive) == NEW | {path: MINE}
    assert stamps(drive)[drive / path] == before


@pytest.mark.parametrize("path", ["main.py", "MAIN.TXT"])
def test_a_program_that_ours_displaces_is_named(drive, path):
    put(drive, {path: MINE, "lib/main.py": MINE})
    (line,) = [line for line in install(drive).splitlines() if "does not run" in line]
    assert line.startswith(f"Your {path} ")


def test_a_folder_in_another_case_is_the_same_folder(drive):
    put(drive, {"LIB/neopixel.mpy": MINE})
    install(drive)
    assert (drive / "LIB/explorer/dial.py").read_bytes() == b"dial 2"
    assert "lib" not in [path.name for path in drive.iterdir()]
    assert "Nothing was written" in install(drive)


def test_a_backup_never_overwrites_an_earlier_one(drive):
    put(drive, {"LIFEDIAL-BACKUP-2": b"a file of that name"})
    for draft in (b"first", b"second", b"third"):
        put(drive, {"code.py": draft})
        install(drive)
    assert [backup(drive, number)["code.py"] for number in (1, 3, 4)] == [
        b"first",
        b"second",
        b"third",
    ]


def test_patterns_stay_as_the_owner_edited_or_deleted_them(drive):
    install(drive, release=OLD)
    put(drive, {"patterns/glider.rle": MINE})
    (drive / "patterns/pulsar.rle").unlink()
    said = install(drive)
    assert contents(drive / "patterns") == {
        "acorn.rle": b"acorn 2",
        "glider.rle": MINE,
        "gun.rle": b"gun 2",
    }
    assert "edited or deleted them: patterns/glider.rle, patterns/pulsar.rle" in said
    assert "Nothing was written" in install(drive)


def test_deleting_the_record_brings_the_shipped_patterns_back(drive):
    install(drive)
    (drive / "patterns/pulsar.rle").unlink()
    (drive / RECORD).unlink()
    install(drive)
    assert installed(drive) == NEW


def test_a_deleted_module_is_put_back(drive):
    install(drive)
    (drive / "lib/explorer/dial.py").unlink()
    install(drive)
    assert installed(drive) == NEW


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("lib", "."),
        ("code.py", "dial.py"),
        ("rules.py", "nowhere"),
        (RECORD, "dial.py"),
        (".lifedial.part", "dial.py"),
        ("lifedial-backup-1", "."),
    ],
)
def test_a_link_is_never_followed(drive, tmp_path, link, target):
    outside = tmp_path / "outside"
    put(outside, {"dial.py": MINE, "explorer/dial.py": MINE})
    put(drive, {"boot.py": MINE})
    (drive / link).symlink_to(outside / target)
    before = stamps(outside)
    install(drive)
    assert installed(drive) == NEW
    assert stamps(outside) == before


def forge_record(drive, **changes):
    record = json.loads((drive / RECORD).read_bytes())
    record["files"] |= changes.pop("files", {})
    put(drive, {RECORD: json.dumps(record | changes).encode()})


def test_a_record_cannot_reach_outside_the_drive_or_the_owners_settings(drive, tmp_path):
    install(drive, release=OLD)
    own = ["../outside.py", "settings.toml", "notes.txt", "lifedial-backup-1/code.py"]
    put(drive, dict.fromkeys(own, MINE))
    (drive / "lib/link").symlink_to(tmp_path)
    claims = [*own, str(tmp_path / "outside.py"), "lib/../../outside.py", "lib/link/outside.py"]
    forge_record(drive, files={path: [sha256(MINE).hexdigest()] for path in claims})
    install(drive)
    assert [(drive / path).read_bytes() for path in own] == [MINE] * len(own)


def test_a_record_cannot_aim_a_backup_at_an_earlier_one(drive):
    put(drive, {"code.py": b"first"})
    install(drive)
    put(drive, {"code.py": b"second"})
    forge_record(drive, backup=1)
    install(drive)
    assert (backup(drive, 1), backup(drive, 2)) == ({"code.py": b"first"}, {"code.py": b"second"})


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"\xff\x00\xfe",
        b'{"format": 1, "files": {"rules',
        b"[" * 100_000,
        b"[]",
        b'{"format": 1, "files": {"rules.py": 7}, "pending": [], "backup": 0}',
        b'{"format": 1, "files": {}, "pending": [], "backup": "../elsewhere"}',
    ],
    ids=lambda junk: ascii(junk[:40]),
)
def test_with_a_garbled_record_everything_in_doubt_is_backed_up(drive, junk):
    put(drive, {RECORD: junk, "rules.py": OLD["rules.py"]})
    install(drive)
    assert installed(drive) == NEW
    assert backup(drive) == {RECORD: junk, "rules.py": OLD["rules.py"]}


def test_a_record_of_a_later_format_is_refused(drive):
    install(drive, release=OLD)
    forge_record(drive, format=2)
    before = stamps(drive)
    assert "a newer Lifedial" in refusal(drive)
    assert stamps(drive) == before


def test_a_record_of_format_1_stays_readable(drive):
    digest = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"
    record = f'{{"backup": 0, "files": {{"old.py": ["{digest}"]}}, "format": 1, "pending": []}}'
    put(drive, {RECORD: record.encode(), "old.py": b"a"})
    install(drive)
    assert installed(drive) == NEW
    assert not list(drive.glob("lifedial-backup*"))


def test_the_zip_holds_what_an_install_writes(drive, tmp_path):
    install(drive)
    install("--zip", tmp_path / "lifedial.zip")
    with ZipFile(tmp_path / "lifedial.zip") as archive:
        assert archive.namelist()[-1] == "code.py"
        archive.extractall(make_drive(tmp_path / "by hand"))
    assert contents(tmp_path / "by hand") == contents(drive)


def test_a_drive_filled_from_the_zip_upgrades_like_any_other(drive, tmp_path):
    install("--zip", tmp_path / "old.zip", release=OLD)
    with ZipFile(tmp_path / "old.zip") as archive:
        archive.extractall(drive)
    assert "Nothing was written" in install(drive, release=OLD)
    assert "Moving" not in install(drive)
    assert installed(drive) == NEW


def test_a_drive_and_a_zip_together_are_refused(drive, tmp_path):
    assert "not both" in refusal(drive, "--zip", tmp_path / "lifedial.zip")
