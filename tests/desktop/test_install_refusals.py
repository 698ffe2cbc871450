"""Finding the drive, and refusing a wrong one before anything is written."""

import os
import shutil
from types import SimpleNamespace

import psutil
import pytest

from fake_drive import (
    M4_BOOT_OUT,
    NEW,
    OLD,
    S3_BOOT_OUT,
    install,
    installed,
    make_drive,
    put,
    refusal,
    stamps,
)


@pytest.fixture(autouse=True)
def mount(monkeypatch):
    """The computer's volumes are only those that a test mounts."""
    volumes = []
    monkeypatch.setattr(psutil, "disk_partitions", lambda: volumes)

    def add(root, opts="rw,nosuid", device=None):
        volumes.append(SimpleNamespace(device=device or str(root), mountpoint=str(root), opts=opts))
        return root

    return add


def refused_untouched(folder, *arguments):
    before = stamps(folder)
    message = refusal(*arguments)
    assert stamps(folder) == before
    return message


@pytest.mark.parametrize("name", ["CIRCUITPY", "CIRCUITPY 1", "E", "WALL"])
def test_the_drive_is_found_whatever_its_name(tmp_path, mount, name):
    put(mount(tmp_path / "CAMERA"), {"photo.jpg": b""})
    mount(tmp_path / "empty card reader")
    drive = mount(make_drive(tmp_path / name))
    install()
    assert installed(drive) == NEW


def test_a_drive_mounted_twice_is_one_drive(tmp_path, mount):
    drive = mount(make_drive(tmp_path / "CIRCUITPY"), device="sdb1")
    (tmp_path / "again").symlink_to(drive)
    mount(tmp_path / "again", device="sdb1")
    install()
    assert installed(drive) == NEW


def test_no_drive():
    assert "found no CIRCUITPY drive. Plug the board in with a cable that carries" in refusal()


def test_two_drives(tmp_path, mount):
    first, second = (mount(make_drive(tmp_path / name)) for name in ("CIRCUITPY", "CIRCUITPY1"))
    assert f"{first} and {second}. Unplug all but one" in refused_untouched(tmp_path)


def test_a_board_in_its_bootloader(tmp_path, mount):
    put(mount(tmp_path), {"INFO_UF2.TXT": b"UF2 Bootloader"})
    for arguments in ([], [tmp_path]):
        assert "bootloader. Copy CircuitPython's .uf2" in refused_untouched(tmp_path, *arguments)


def test_an_ordinary_folder(tmp_path):
    put(tmp_path, {"code.py": b"mine"})
    assert "is not a CIRCUITPY drive: it has no boot_out.txt" in refused_untouched(
        tmp_path, tmp_path
    )


@pytest.mark.parametrize("name", ["code.py", "nowhere", "x" * 5000])
def test_a_path_that_is_no_folder(tmp_path, name):
    put(tmp_path, {"code.py": b"mine"})
    assert "is not a folder" in refused_untouched(tmp_path, tmp_path / name)


def test_a_drive_that_lost_its_boot_out(tmp_path, mount):
    mount(tmp_path / "CIRCUITPY").mkdir()
    assert "press RESET on the board" in refused_untouched(tmp_path)


def version(text):
    return S3_BOOT_OUT.replace(b"10.2.1", text.encode())


@pytest.mark.parametrize(
    ("boot_out", "words"),
    [
        (M4_BOOT_OUT, "Matrix Portal M4, CircuitPython 9.2.9"),
        (version("9.2.0"), "9.2.0"),
        (version("9.10.0"), "9.10.0"),
        (version("10.0.0-beta.1"), "10.0.0-beta.1"),
        (version("9.2.0-14-g1a2b3c4-dirty"), "9.2.0-14-g1a2b3c4-dirty"),
        (S3_BOOT_OUT.replace(b"\r\n", b"\n"), "Matrix Portal S3"),
        (b"\xef\xbb\xbf" + S3_BOOT_OUT, "Matrix Portal S3"),
        (S3_BOOT_OUT + b"boot.py output:\r\nCircuitPython 8.0.0 caf\xe9\r\n", "10.2.1"),
    ],
)
def test_a_board_that_will_do(tmp_path, boot_out, words):
    assert words in install(make_drive(tmp_path, {"boot_out.txt": boot_out}))


@pytest.mark.parametrize(
    ("boot_out", "words"),
    [
        (version("9.1.4"), "has CircuitPython 9.1.4, and Lifedial needs 9.2 or later. Put"),
        (version("9.2.0-beta.0"), "has CircuitPython 9.2.0-beta.0"),
        (version("8.2.10"), "has CircuitPython 8.2.10"),
        (version("6.3.0").splitlines()[0], "has CircuitPython 6.3.0"),
        (
            S3_BOOT_OUT.replace(b"adafruit_matrixportal_s3", b"raspberry_pi_pico"),
            "another board, raspberry_pi_pico. Plug in a Matrix Portal",
        ),
        (b"", "press RESET"),
        (S3_BOOT_OUT.splitlines()[0], "press RESET"),
        (S3_BOOT_OUT.decode().encode("utf-16"), "press RESET"),
    ],
)
def test_a_board_that_will_not(tmp_path, boot_out, words):
    make_drive(tmp_path, {"boot_out.txt": boot_out})
    assert words in refused_untouched(tmp_path, tmp_path)


@pytest.mark.parametrize("opts", ["ro,nosuid", "readonly,removable"])
def test_a_volume_mounted_read_only(tmp_path, mount, opts):
    mount(make_drive(tmp_path), opts)
    assert "is read-only. Eject it" in refused_untouched(tmp_path, tmp_path)


def test_a_drive_without_permission_to_write(tmp_path, monkeypatch):
    make_drive(tmp_path)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert "is read-only" in refused_untouched(tmp_path, tmp_path)


def test_the_option_to_remount_read_only_on_errors_is_not_read_only(tmp_path, mount):
    install(mount(make_drive(tmp_path), "rw,errors=remount-ro"))
    assert installed(tmp_path) == NEW


class FatVolume:
    """Counts a folder's files and subfolders in whole clusters, as FAT does."""

    def __init__(self, root, cluster, monkeypatch):
        self.root, self.cluster, self.capacity, self.peak = root, cluster, 10**9, 0
        monkeypatch.setattr(os, "statvfs", lambda path: SimpleNamespace(f_frsize=cluster))
        monkeypatch.setattr(shutil, "disk_usage", self.usage)
        monkeypatch.setattr(os, "fsync", self.note_peak)

    def used(self):
        sizes = (path.stat().st_size if path.is_file() else 1 for path in self.root.rglob("*"))
        return sum(-(-size // self.cluster) * self.cluster for size in sizes)

    def usage(self, path):
        return SimpleNamespace(free=self.capacity - self.used())

    def note_peak(self, handle):
        self.peak = max(self.peak, self.used())


@pytest.mark.parametrize("cluster", [512, 1024, 4096])
@pytest.mark.parametrize("upgrade", [False, True])
def test_a_drive_one_byte_too_full_is_refused(tmp_path, monkeypatch, cluster, upgrade):
    trial, tight = (make_drive(tmp_path / name) for name in ("trial", "tight"))
    for drive in (trial, tight):
        if upgrade:
            install(drive, release=OLD)
        put(drive, {"code.py": b"mine"})
    measured = FatVolume(trial, cluster, monkeypatch)
    install(trial)
    FatVolume(tight, cluster, monkeypatch).capacity = measured.peak - 1
    assert "KB is free. Move some files off it" in refused_untouched(tight, tight)


def test_an_upgrade_reuses_the_room_of_the_files_it_replaces(tmp_path, monkeypatch):
    install(make_drive(tmp_path), release=NEW | {"lib/table.bin": b"1" * 300_000})
    volume = FatVolume(tmp_path, 512, monkeypatch)
    volume.capacity = volume.used() + 10_000
    install(tmp_path, release=NEW | {"lib/table.bin": b"2" * 300_000})
    assert volume.peak <= volume.capacity
    assert (tmp_path / "lib/table.bin").read_bytes() == b"2" * 300_000


def test_the_command_refuses_in_one_line_of_plain_text(tmp_path, lifedial):
    hostile = S3_BOOT_OUT.replace(b"adafruit_matrixportal_s3", b"\x1b[2Jpico")
    result = lifedial("install", make_drive(tmp_path, {"boot_out.txt": hostile}))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "another board, \\x1b[2Jpico" in result.stderr
