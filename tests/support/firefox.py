"""Firefox, driven over its own Marionette protocol, with the few calls of a Playwright page that
a `User` needs. Playwright itself can drive only its own build of Firefox."""

import json
import socket
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from patience import until

_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,  # so it reaches nothing but the simulator
    "ui.prefersReducedMotion": 1,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}
_KEYS = {"Enter": "\ue007", "Control": "\ue009", "Shift": "\ue008", "Space": " "}


@contextmanager
def firefox(program, folder):
    downloads = folder / "downloads"
    downloads.mkdir()
    preferences = _PREFERENCES | {"browser.download.dir": str(downloads)}
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    arguments = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, **quiet) as process:
        try:
            port_file = folder / "MarionetteActivePort"
            port = int(until(lambda: port_file.exists() and port_file.read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
                yield FirefoxPage(connection.makefile("rwb"), downloads)
        finally:
            process.terminate()


class FirefoxPage:
    def __init__(self, stream, downloads):
        self._stream = stream
        self._downloads = downloads
        self._receive()
        self._call("NewSession")
        self._call("SetWindowRect", width=1280, height=900)
        self.mouse = SimpleNamespace(
            move=lambda x, y: self._point(type="pointerMove", x=round(x), y=round(y)),
            down=lambda: self._point(type="pointerDown", button=0),
            up=lambda: self._point(type="pointerUp", button=0),
        )
        self.keyboard = SimpleNamespace(
            press=self._press, type=lambda text: [self._press(char) for char in text]
        )

    def goto(self, url):
        self._call("Navigate", url=url)

    def go_back(self):
        self._call("Back")

    def reload(self):
        self._call("Refresh")

    def evaluate(self, function, argument=None):
        script = f"return ({function})(...arguments)"
        return self._call("ExecuteScript", script=script, args=[argument])["value"]

    @contextmanager
    def expect_download(self):
        def finished():
            new = set(self._downloads.iterdir()) - before
            return len(new) == 1 and [
                path for path in new if path.suffix != ".part" and path.stat().st_size
            ]

        before, download = set(self._downloads.iterdir()), SimpleNamespace()
        yield download
        (path,) = until(finished)
        download.value = SimpleNamespace(path=lambda: path, suggested_filename=path.name)

    def _point(self, **action):
        self._call("PerformActions", actions=[{"type": "pointer", "id": "m", "actions": [action]}])

    def _press(self, chord):
        keys = [_KEYS.get(key, key) for key in chord.split("+")]
        actions = [{"type": "keyDown", "value": key} for key in keys]
        actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._call("PerformActions", actions=[{"type": "key", "id": "k", "actions": actions}])

    def _call(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))
