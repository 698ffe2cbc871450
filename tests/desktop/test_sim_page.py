"""The simulator in Chromium, used as a person uses it."""

import io
import re
from itertools import islice

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from explorer.files import patterns
from explorer.notation.rule_text import parse_rule
from lifedial import atlas
from lifedial.virtual.player import Player
from sim_user import PATIENCE_MS, User, simulator

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
GLIDER = b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


@pytest.fixture(scope="module")
def browser(needs):
    chromium = needs("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def server(browser, lifedial_command):
    with simulator(lifedial_command) as process:
        yield process


@pytest.fixture
def visit(browser, server):
    """Opens a tab, by default paused. No test may leave an error or a foreign request behind."""
    contexts, faults = [], []

    def open_tab(query="?dial=014010350&seed=42", address=server.address, **options):
        options = {"reduced_motion": "reduce", "viewport": {"width": 1280, "height": 800}} | options
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.goto(address + query)
        page.wait_for_url(re.compile("seed=[0-9]+$"))
        user = User(page)
        user.sees("#seed", re.compile("[0-9]"))
        return user

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


def generations(dial, seed, count):
    with Player(dial, seed=seed) as player:
        return list(islice(player.frames(), count))


def test_the_leds_show_the_firmware_step_by_step_and_back(visit):
    frames = generations("014010350", 42, 3)
    user = visit()
    user.sees_a_caption()
    user.sees_leds(frames[0].rows)
    user.sees("#pause", "Play")  # reduced motion
    for button, generation in [("Step", 1), ("UP", 2), ("Step back", 1), ("Step back", 0)]:
        user.button(button).click()
        user.sees("#generation", str(generation))
        assert user.leds() == frames[generation].rows
        user.sees("#population", str(len(user.live_cells())))
    expect(user.button("Step back")).to_be_disabled()
    user.button("DOWN").click()
    user.sees("#generation", re.compile("^[0-9]{2,}$"))


def test_it_plays_at_once_and_its_address_replays_the_run(visit):
    first = visit("?dial=999999350", reduced_motion="no-preference")
    first.sees("#generation", re.compile("^[1-9]"))
    first.button("Pause").click()
    first.sees("#pause", "Play")
    generation = int(first.page.inner_text("#generation"))
    query = "?" + first.page.url.partition("?")[2]
    dial, seed = re.fullmatch(r"\?dial=([0-7]{6}350)&seed=([0-9]+)", query).groups()
    frames = generations(dial, int(seed), generation + 2)
    # A generation that the flash guard was holding back still shows after the pause.
    assert first.leds() in [frame.rows for frame in frames[generation:]]
    visit(query).sees_leds(frames[0].rows)


def test_wheels_turn_by_click_scroll_and_key(visit):
    user = visit()
    user.wheel("Birth on 6, 7, 8").click(position={"x": 20, "y": 8})
    user.sees_dial("014110350")
    user.wheel("Length").click(position={"x": 20, "y": 58})
    user.sees_dial("014110340")
    user.wheel("Density").hover()
    user.page.mouse.wheel(0, -100)
    user.sees_dial("014110440")
    user.wheel("Delay").press("ArrowDown")
    user.sees_dial("014110449")
    user.sees("#rule-name", "HighLife")
    user.page.wait_for_url(re.compile("dial=014110449"))
    user.sees_leds(generations("014110449", int(user.page.inner_text("#seed")), 1)[0].rows)


def test_boxes_names_and_typed_rules_turn_the_wheels(visit):
    user = visit()
    user.button("Survives on 8").click()
    user.sees_dial("414010350")
    user.sees("#rule-words", re.compile("survives if it has 2, 3 or 8 live neighbours"))
    expect(user.button("Survives on 8")).to_have_attribute("aria-pressed", "true")
    user.page.get_by_label("Named rules").select_option(label="B13/S123")
    user.sees_dial("016012350")
    box = user.page.get_by_role("textbox", name="A rule")
    box.fill("corall")
    box.press("Enter")
    user.sees("#rule-problem", re.compile("Did you mean 'Coral'"))
    box.fill(" 45678/3 ")
    box.press("Enter")
    user.sees_dial("760010350")
    expect(user.page.locator("#rule-problem")).to_be_hidden()


def test_a_pasted_console_line_replays_its_run(visit):
    user = visit()
    user.button("Step").click()
    user.sees("#generation", re.compile("[01]"))
    user.paste("dial 999999450, rule 014110 B36/S23, seed 8812041, period 2, 60.0 gen/s\r\n")
    user.sees_dial("014110450")
    user.sees_leds(generations("014110450", 8812041, 1)[0].rows)
    user.page.get_by_role("button", name="seed 42").click()
    user.sees_dial("014010350")
    user.sees("#seed", "42")
    console = user.page.get_by_label("Type on the console")
    console.fill("Coral")
    console.press("Enter")
    user.sees("#rule-name", "Coral")
    user.sees_dial("014010350")  # as on the board, the console takes over from the wheels


def test_a_pasted_line_is_a_rule_unless_it_is_a_pattern(visit):
    user = visit()
    for text, digits in [("B36/S23", "014110"), (" coral\n", "760010"), ("0o14010", "014010")]:
        user.paste(text)
        user.sees_dial(digits + "350")
    user.paste("B2/S34H")
    user.sees("#rule-problem", re.compile("hexagonal"))
    for text, population in [("bo$2bo$3o!", "5"), ("OO.O", "3")]:
        user.paste(text)
        user.sees("#population", population)


def test_a_link_at_density_0_replays_its_pattern(visit):
    user = visit("?dial=014010050&seed=2")
    rows = generations("014010050", 2, 1)[0].rows
    assert rows != generations("014010050", 3, 1)[0].rows
    user.sees_leds(rows)
    user.page.reload()
    user.sees_leds(rows)
    assert user.page.url.endswith("?dial=014010050&seed=2")


def test_a_drawing_outlasts_a_new_rule_and_clear(visit):
    user = visit()
    expect(user.button("Restore")).to_be_disabled()
    user.button("Clear").click()
    user.sees_leds(["." * 64] * 32)
    user.page.keyboard.press("Space")
    user.sees("#population", "1")
    user.button("Done").click()
    user.sees("#draw", "Draw")
    user.page.get_by_label("Named rules").select_option(label="Coral")
    user.page.wait_for_url(re.compile("dial=760010350$"))
    user.sees("#population", "1")
    user.button("Clear").click()
    user.sees("#population", "0")
    user.button("Restore").click()
    user.sees("#population", "1")
    assert user.live_cells() == {(32, 16)}


def test_a_dropped_pattern_plays_and_its_name_stays_text(visit):
    user = visit("?dial=014110350")
    user.drop("glider.rle", b"#N <img src=x> & <b>co</b>\n" + GLIDER)
    user.sees("#population", "5")
    user.sees("#notice-text", re.compile("^<img src=x> & <b>co</b>: the pattern is for B3/S23"))
    assert user.page.locator("#notice-text *").count() == 0
    assert "seed" not in user.page.url
    user.button("Dial 014010").click()
    user.page.wait_for_url(re.compile("dial=014010350$"))
    user.sees("#population", "5")

    user.drop("<i>notes</i>.txt", b"Dear diary, today it rained.")
    user.sees("#notice-text", re.compile("^<i>notes</i>.txt: "))
    large = {"name": "large.rle", "mimeType": "text/plain", "buffer": b"b" * 1_000_001}
    user.page.set_input_files("#file", large)
    user.sees("#notice-text", re.compile("^large.rle: the file is larger than 1 MB"))
    user.sees("#population", "5")


def test_a_settled_world_has_a_fate_and_a_census(visit):
    user = visit()
    user.paste("!Name: Pair\nOO....OOO\nOO")
    user.sees("#population", "7")
    user.button("Play").click()
    user.sees("#fate", "period 2")
    expect(user.page.locator("#census li")).to_have_text(["1 × blinker, period 2", "1 × block"])


def test_drawn_cells_are_saved_in_all_three_formats(visit):
    user = visit("?dial=014010320")
    user.button("Clear").click()
    user.sees("#population", "0")
    box = user.page.locator("#pen").bounding_box()
    pitch = box["width"] / 64
    user.page.mouse.move(box["x"] + 10.5 * pitch, box["y"] + 5.5 * pitch)
    user.page.mouse.down()
    user.page.mouse.move(box["x"] + 12.5 * pitch, box["y"] + 5.5 * pitch)
    user.page.mouse.up()
    user.sees("#population", "3")
    assert user.live_cells() == {(10, 5), (11, 5), (12, 5)}

    rle = patterns.read(io.BytesIO(user.save("Save RLE").path().read_bytes()))
    assert rle.world == bytes(41) + bytes([0b00111000]) + bytes(214)
    assert rle.rule == 0o014010
    with Image.open(user.save("Save PNG").path()) as png:
        assert png.size == (1024, 512)
        assert png.getpixel((168, 88))[2] > 200 > png.getpixel((152, 88))[2]
    download = user.save("Save GIF")
    assert download.suggested_filename == "lifedial-014010320-gen0.gif"
    with Image.open(download.path()) as gif:
        assert gif.n_frames == 21
        gif.seek(1)
        assert gif.convert("RGB").getpixel((91, 35))[2] > 200  # the blinker has turned upright


def test_the_map_names_a_rule_and_dials_it(visit):
    user = visit()
    user.sees("#map-label", "014010 B3/S23 (Conway): lively")
    user.page.locator("#map").hover(position={"x": 300, "y": 200})
    user.sees("#map-label", re.compile("^[0-7]{6} B0"))
    digits, _, kind = user.page.inner_text("#map-label").split()
    assert kind == atlas.CLASS_NAMES[atlas.load().classes[2, parse_rule(digits)]]
    user.page.mouse.down()
    user.page.mouse.up()
    user.sees_dial(digits + "350")
    for button in ("Surprise me", "More like this"):
        before = user.page.inner_text("#rule-name")
        user.button(button).click()
        expect(user.page.locator("#rule-name")).not_to_have_text(before)
        user.sees("#map-label", re.compile(": lively$"))
    user.wheel("Density").press("7")
    expect(user.page.locator("#map img")).to_have_attribute("src", "map/7.png")
    expect(user.page.locator("#map img")).to_have_js_property("naturalWidth", 512)


def test_the_keyboard_alone_dials_draws_and_reaches_everything(visit):
    user = visit()
    keyboard = user.page.keyboard

    def tab_to(target):
        for _ in range(60):
            keyboard.press("Tab")
            if target.evaluate("(element) => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    keyboard.press("Tab")
    keyboard.type("014010120")
    user.sees_dial("014010120")
    user.page.wait_for_url(re.compile("dial=014010120"))
    tab_to(user.button("Clear"))
    for key in ("Enter", "Space", "ArrowRight", "Space", "ArrowDown", "Space"):
        keyboard.press(key)
    user.sees("#population", "3")
    assert user.live_cells() == {(32, 16), (33, 16), (33, 17)}
    tab_to(user.button("UP"))
    keyboard.press("Space")
    user.sees("#population", "4")
    tab_to(user.page.locator("#map"))
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    user.sees_dial("014410120")
    nameless = r"^ *- (button|spinbutton|textbox|combobox|application|img)\b(?! \")"
    assert not re.findall(nameless, user.page.locator("body").aria_snapshot(), re.MULTILINE)


def test_it_fits_a_phone(visit):
    user = visit(viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    user.wheel("Density").tap(position={"x": 20, "y": 8})
    user.sees_dial("014010450")
    edges = "(all) => all.map((each) => each.getBoundingClientRect().right)"
    assert max(user.page.locator("main *").evaluate_all(edges)) <= 320
    user.button("Surprise me").tap()
    expect(user.page.locator("#leds")).to_be_in_viewport(ratio=1)


def test_the_panel_and_toolbar_fit_a_laptop(visit):
    page = visit().page
    for width, height in [(1366, 657), (1280, 640), (1280, 560), (1536, 730), (1024, 700)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ("h1", "#leds", ".toolbar"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_bad_link_is_named(visit):
    user = visit("?dial=B2/S34H&seed=1")
    user.sees("#notice-text", re.compile("'b2/s34h' is a hexagonal rule"))
    user.sees_dial("014010350")


def test_a_stopped_server_is_shown(visit, lifedial_command):
    with simulator(lifedial_command) as other:
        user = visit(address=other.address)
        psutil.Process(other.pid).suspend()
        try:
            user.sees("#stopped-why", re.compile("not answering"))
        finally:
            psutil.Process(other.pid).resume()
        expect(user.page.locator("#stopped")).to_be_hidden()
    assert other.returncode == 0
    expect(user.page.get_by_role("alert").first).to_contain_text("The simulator has stopped")
    expect(user.button("Try again")).to_be_visible()
