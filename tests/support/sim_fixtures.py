"""A simulation, a server and a browser for the simulator's tests."""

import pytest
from playwright.sync_api import expect, sync_playwright

from explorer.model.dial import Dial
from lifedial.sim.links import Place
from lifedial.sim.simulation import Simulation
from patience import PATIENCE_SECONDS
from sim_steps import play_until
from sim_user import LIFE_FROM_42, User, simulator

_UNWANTED = (
    # Chromium's own toolbar and pop-ups are web pages, which cost a window nearly as much as ours.
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,RenderDocument,"
    # This list replaces Playwright's, from which the rest are taken.
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    f"--disable-features={_UNWANTED}",
]


@pytest.fixture
def simulation_at():
    simulations = []

    def power_up(digits, generation=0, seed=42):
        simulations.append(Simulation())
        simulations[-1].go(Place(Dial(digits), seed))
        play_until(simulations[-1], generation)
        return simulations[-1]

    yield power_up
    for simulation in simulations:
        simulation.close()
        assert simulation.board.errors == []


@pytest.fixture(scope="module")
def chromium(needs):
    program = needs("chromium")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


@pytest.fixture(scope="session")
def server(lifedial_command):
    with simulator(lifedial_command) as process:
        yield process


@pytest.fixture
def visit(chromium, server):
    """Opens a tab, by default paused. No test may leave an error or a foreign request behind."""
    contexts, faults = [], []

    def open_tab(query=LIFE_FROM_42, address=server.address, beside=None, script="", **options):
        options = {"reduced_motion": "reduce", "viewport": {"width": 1280, "height": 800}} | options
        if not beside:
            clipboard = ["clipboard-read", "clipboard-write"]
            contexts.append(chromium.new_context(permissions=clipboard, **options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.add_init_script(script)
        return User(page).opens(address + query)

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
