"""Installs the project as a user would, into an environment that holds nothing else."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

from lifedial.firmware import ROOT, compiled_drive_files

NOT_SOURCE = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "build", "dist")
PLAY = ("run", "014010340", "--generations", "20", "--seed", "1")


def call(*command, cwd):
    # Git's variables, which a hook would set, must not aim it at the real repository.
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") and name != "PYTHONPATH"
    }
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stderr
    return result.stdout


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_wheel_and_a_git_url_both_install_a_whole_product(needs, lifedial, tmp_path):
    source, home = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(ROOT, source, ignore=NOT_SOURCE)
    package_files = files_under(source / "src")
    assert {"lifedial/sim/page/index.html", "lifedial/atlas/atlas.npz"} < package_files
    for folder in ("lib/explorer", "src/lifedial"):
        (source / folder / "__pycache__").mkdir()
        (source / folder / "__pycache__/stale.pyc").touch()
    identity = ("-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        call(needs("git"), *identity, *step, cwd=source)

    # This builds the wheel from a source distribution, and so tries that too.
    call(sys.executable, "-m", "build", "--outdir", tmp_path, source, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(home)
    pip = (sys.executable, "-m", "pip", "--python", home)
    command = home / "bin/lifedial"
    (site_packages,) = home.glob("lib/*/site-packages")
    world = lifedial(*PLAY).stdout
    assert len(world.splitlines()) == 32

    for origin in (wheel, f"git+{source.as_uri()}"):
        call(*pip, "install", "--no-compile", origin, cwd=tmp_path)
        (record,) = site_packages.glob("lifedial-*.dist-info/RECORD")
        installed = {line.split(",")[0] for line in record.read_text().splitlines()}
        assert package_files < installed
        assert {path.split("/")[0] for path in installed} == {"lifedial", record.parent.name, ".."}
        assert not [path for path in installed if "__pycache__" in path]

        for board in ("s3", "m4"):
            assert call(command, *PLAY, "--board", board, cwd=tmp_path) == world
        assert "sim" in call(command, "--help", cwd=tmp_path)  # which imports every command
        atlas = json.loads(call(command, "atlas", "show", "life", "--json", cwd=tmp_path))
        assert atlas["densities"]["3"]["class"] == "lively"
        call(command, "install", "--zip", "drive.zip", cwd=tmp_path)
        with zipfile.ZipFile(tmp_path / "drive.zip") as archive:
            packed = {name: archive.read(name) for name in archive.namelist()}
        assert compiled_drive_files().items() <= packed.items()

        call(*pip, "uninstall", "--yes", "lifedial", cwd=tmp_path)
        (tmp_path / "drive.zip").unlink()
