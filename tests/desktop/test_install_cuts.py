"""An install cut off at any call that changes the drive is finished by the next one."""

import errno
import os
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from fake_drive import NEW, OLD, PYTHON, contents, install, installed, make_drive, put, refusal

OWNERS = {
    "code.py": b"my code",
    "code.txt": b"my other code",
    "explorer/map.bmp": b"my map",
    "lib/explorer/dial.py": b"my dial",
}
SETTINGS = {"settings.toml": b'LIFE_DIAL = "014010340"'}


class Unplugged(BaseException):
    pass


@contextmanager
def watching_changes(before_each):
    """Calls `before_each(name, *arguments)` ahead of every call that changes a drive."""

    def watched(name):
        call = getattr(os, name)

        def watch(*arguments):
            before_each(name, *arguments)
            return call(*arguments)

        return watch

    calls = ("fsync", "mkdir", "replace", "rmdir", "unlink")
    with mock.patch.multiple(os, **{name: watched(name) for name in calls}):
        yield


def cut_drives(tmp_path, prepare, share_written=1.0, release=NEW, source=True):
    """Yields a drive for each point at which an install can be cut off."""
    for cut in count():
        drive = prepare(make_drive(tmp_path / str(cut), SETTINGS))
        calls = count()

        def unplug(*call, cut=cut, calls=calls):
            if next(calls) == cut:
                raise Unplugged

        try:
            with watching_changes(unplug):
                install(drive, release=release, source=source)
        except Unplugged:
            tear(drive / ".lifedial.part", share_written)
            yield drive
        else:
            assert cut > 2 * len(release)
            return


def tear(path, share):
    if path.exists():
        os.truncate(path, int(path.stat().st_size * share))


def owners_drive(drive):
    put(drive, OWNERS)
    return drive


def older_install(drive):
    install(drive, release=OLD)
    return drive


def edited_older_install(drive):
    (older_install(drive) / "patterns/pulsar.rle").unlink()
    return owners_drive(drive)


@pytest.fixture(autouse=True)
def quick_flushes(monkeypatch):
    """Nothing here outlives the test, so a flush need not wait for the disk."""
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@pytest.mark.parametrize(
    ("prepare", "share_written"), [(owners_drive, 0), (edited_older_install, 0.5)]
)
def test_a_cut_anywhere_ends_as_an_uncut_install_does(tmp_path, prepare, share_written):
    uncut = prepare(make_drive(tmp_path / "uncut", SETTINGS))
    install(uncut)
    assert contents(uncut / "lifedial-backup-1") == OWNERS
    for drive in cut_drives(tmp_path, prepare, share_written):
        install(drive)
        assert contents(drive) == contents(uncut)
        assert not (drive / "lib/retired").exists()


@pytest.mark.parametrize("share_written", [0, 0.5])
def test_a_file_that_lost_its_content_in_the_cut_is_written_again(tmp_path, share_written):
    """FAT has no journal: a file can get its name and still lose its data. The record can too."""
    written = []
    replace = os.replace

    def note(source, target):
        replace(source, target)
        if Path(source).name == ".lifedial.part":
            written.append(Path(target))

    with mock.patch.object(os, "replace", note):
        for drive in cut_drives(tmp_path, owners_drive):
            if written and written[-1].is_relative_to(drive):
                tear(written[-1], share_written)
            install(drive)
            assert installed(drive) == NEW | SETTINGS
            backups = drive.glob("lifedial-backup-*")
            assert {file for backup in backups for file in contents(backup).items()} >= {
                *OWNERS.items()
            }


@pytest.mark.parametrize("source", [False, True], ids=["to compiled", "to source"])
@pytest.mark.parametrize("goes_back", [False, True], ids=["finished", "undone"])
def test_a_cut_change_of_form_leaves_one_form(tmp_path, source, goes_back):
    def prepare(drive):
        install(drive, release=PYTHON, source=not source)
        return drive

    wanted = {"release": PYTHON, "source": source != goes_back}
    fresh = make_drive(tmp_path / "fresh", SETTINGS)
    install(fresh, **wanted)
    for drive in cut_drives(tmp_path, prepare, 0.5, PYTHON, source):
        install(drive, **wanted)
        assert contents(drive) == contents(fresh)


def test_a_cut_upgrade_can_be_followed_by_another_release(tmp_path):
    for drive in cut_drives(tmp_path, older_install):
        install(drive, release=OLD)
        assert installed(drive) == OLD | SETTINGS
        assert not list(drive.glob("lifedial-backup*"))


@pytest.mark.parametrize("main", [OLD["code.py"], NEW["code.py"]], ids=["changed", "unchanged"])
def test_code_py_never_meets_half_upgraded_modules(tmp_path, main):
    old = OLD | {"code.py": main}

    def prepare(drive):
        install(drive, release=old)
        return drive

    for drive in cut_drives(tmp_path, prepare):
        files = installed(drive)
        files.pop(".lifedial.part", None)
        assert "code.py" not in files or files in (old | SETTINGS, NEW | SETTINGS)


def test_every_file_is_flushed_before_it_is_named_and_code_py_is_last(tmp_path):
    drive = make_drive(tmp_path)
    flushed, named = set(), []

    def note(call, subject, *others):
        if call == "fsync":
            flushed.add((os.fstat(subject).st_ino, os.fstat(subject).st_size))
        elif call == "replace":
            assert (os.stat(subject).st_ino, os.stat(subject).st_size) in flushed
            named.append(Path(others[0]).relative_to(drive).as_posix())

    with watching_changes(note):
        install(drive)
    assert set(named) >= set(NEW)
    assert named[-1] == "code.py"


def test_a_file_that_reads_back_wrong_stops_the_install(tmp_path):
    drive = make_drive(tmp_path)
    draft = drive / ".lifedial.part"

    def corrupt(*call):
        if draft.exists() and draft.read_bytes() == NEW["rules.py"]:
            draft.write_bytes(b"rules ?")

    with watching_changes(corrupt):
        assert "rules.py read back wrong" in refusal(drive)
    assert not {"rules.py", "code.py"} & set(contents(drive))
    install(drive)
    assert installed(drive) == NEW


def test_a_pulled_cable_gets_one_line_with_the_cure(tmp_path):
    def fail(*call):
        raise OSError(errno.EIO, "Input/output error")

    drive = make_drive(tmp_path)
    with watching_changes(fail):
        assert refusal(drive).endswith(
            "stopped: Input/output error. Check the cable, and run it again to finish"
        )
