"""The simulator as its user has it: the real command, and its page in Chromium."""

import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 45_000

# What an eye sees at the middle of each LED: the four colours as text, and # for a caption's white.
_READ_LEDS = """() => {
  const canvas = document.getElementById("leds");
  const pitch = canvas.width / 64;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const led = (x, y) => {
    const at = 4 * (Math.floor((y + 0.5) * pitch) * canvas.width + Math.floor((x + 0.5) * pitch));
    const [red, green, blue, alpha] = data.slice(at, at + 4);
    if (alpha < 128) return ".";
    if (red === green && green === blue) return "#";
    return green > blue ? "O" : red > green ? "x" : "+";
  };
  const row = (y) => Array.from({ length: 64 }, (_, x) => led(x, y)).join("");
  return Array.from({ length: 32 }, (_, y) => row(y));
}"""

_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@contextmanager
def simulator(command):
    """The running command, with the `address` that it printed."""
    arguments = [command, "sim", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, **pipes) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("http://127.0.0.1:"), process.stderr.read()
            yield process
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.communicate(timeout=20)[1]


class User:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def wheel(self, name):
        return self.page.get_by_role("spinbutton", name=name, exact=True)

    def leds(self):
        return self.page.evaluate(_READ_LEDS)

    def live_cells(self):
        rows = enumerate(self.leds())
        return {(x, y) for y, row in rows for x, led in enumerate(row) if led in "+O"}

    def sees(self, element, text):
        expect(self.page.locator(element)).to_have_text(text, timeout=PATIENCE_MS)

    def sees_leds(self, rows):
        self.page.wait_for_function(
            f"(rows) => String(({_READ_LEDS})()) === String(rows)", arg=rows
        )

    def sees_a_caption(self):
        self.page.wait_for_function(f"() => /^[.,]*#[.,#]*$/.test(({_READ_LEDS})())")

    def sees_dial(self, digits):
        self.page.wait_for_function(
            """(digits) => digits ===
            [...document.querySelectorAll(".wheel")].map((wheel) => wheel.ariaValueNow).join("")""",
            arg=digits,
        )

    def drop(self, name, content):
        self.page.evaluate(_DROP, [name, list(content)])

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")

    def save(self, button):
        with self.page.expect_download() as download:
            self.button(button).click()
        return download.value
