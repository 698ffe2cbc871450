"""The simulator's server, reached over its own sockets as the page reaches it."""

import asyncio
import base64
import functools
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import psutil
import pytest
from aiohttp import WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer

from lifedial.sim.bench import Bench
from lifedial.sim.server import MAX_TABS, make_app
from sim_user import simulator


def asynchronous(test):
    """In a thread of its own, since Playwright keeps a loop running in the main one."""

    @functools.wraps(test)
    def run(**arguments):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**arguments), 60)).result()

    return run


@asynccontextmanager
async def browser():
    async with TestClient(TestServer(make_app())) as client:
        yield client


async def watch(tab, topic, wanted=lambda value: True):
    """Show frames until a topic comes with a wanted value."""
    while True:
        message = await tab.receive_json()
        if "wait" in message:
            await tab.send_json(["shown"])
        if topic in message and wanted(message[topic]):
            return message[topic]


def test_it_listens_on_loopback_only(lifedial_command):
    with simulator(lifedial_command) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert [each.laddr.ip for each in sockets] == ["127.0.0.1"]
    assert server.returncode == 0


def test_a_port_in_use_gets_one_line(lifedial):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = lifedial("sim", "--port", port, "--no-browser")
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert f"port {port}: it is in use" in line


@asynchronous
async def test_only_its_own_host_and_origin_are_answered():
    async with browser() as client:
        own = f"localhost:{client.port}"
        response = await client.get("/", headers={"Host": own, "Origin": f"http://{own}"})
        assert response.status == 200
        for headers in (
            {"Host": "other.example"},
            {"Host": f"localhost.other.example:{client.port}"},
            {"Origin": "http://other.example"},
            {"Origin": f"http://127.0.0.1:{client.port + 1}"},
            {"Origin": "null"},
        ):
            for path in ("/", "/page/main.js", "/map/3.png"):
                assert (await client.get(path, headers=headers)).status == 403
            with pytest.raises(WSServerHandshakeError, match="403"):
                await client.ws_connect("/board", headers=headers)


@asynchronous
async def test_each_tab_has_its_own_board():
    async with browser() as client:
        first, second = [await client.ws_connect("/board?dial=014010350") for _ in range(2)]
        await first.send_json(["dial", "Seeds"])
        await watch(first, "run", lambda run: "000004350" in run["link"])
        await second.send_json(["turn", 6, 1])
        await watch(second, "run", lambda run: "014010450" in run["link"])


@asynchronous
async def test_a_tab_too_many_is_refused_until_one_closes(monkeypatch):
    freed, close = asyncio.Event(), Bench.close
    monkeypatch.setattr(Bench, "close", lambda bench: (close(bench), freed.set()))
    async with browser() as client:
        tabs = [await client.ws_connect("/board") for _ in range(MAX_TABS)]
        refusal = await (await client.ws_connect("/board")).receive()
        assert f"boards for {MAX_TABS} tabs" in refusal.extra
        assert not freed.is_set()
        await tabs[0].close()
        await freed.wait()
        assert await watch(await client.ws_connect("/board"), "wheels")


@asynchronous
async def test_a_tab_that_shows_nothing_is_sent_nothing_more():
    async with browser() as client:
        slow, quick = [await client.ws_connect("/board") for _ in range(2)]
        await watch(quick, "count", lambda count: count and count["generation"] > 30)
        await slow.send_json(["point", [0, 0]])
        frames = 0
        while "pointed" not in (message := await slow.receive_json()):
            frames += "wait" in message
        assert frames == 2


@asynchronous
async def test_uploads_stop_at_1_mb():
    async with browser() as client:
        tab = await client.ws_connect("/board?paused")
        largest = b"x = 3, y = 1\n3o!".ljust(1_000_000)
        await tab.send_json(["load", "a.rle", base64.b64encode(largest).decode()])
        await watch(tab, "count", lambda count: count and count["population"] == 3)
        await tab.send_json(["load", "b.rle", base64.b64encode(largest + b" ").decode()])
        assert (await watch(tab, "problem")).startswith("b.rle: the file is larger than 1 MB")


@asynchronous
async def test_a_bad_request_is_named_and_the_show_goes_on():
    async with browser() as client:
        tab = await client.ws_connect("/board")
        for request in (
            "{",
            "{}",
            '["turn", 9, 1]',
            '["button", "RESET", true]',
            '["toggle", [], 1]',
            '["draw", [[64, 0]]]',
            '["draw", []]',
            '["dial_place", [-1, 0]]',
            '["save", "exe"]',
            '["load", "a.rle", "a"]',
        ):
            await tab.send_str(request)
            assert await watch(tab, "problem")
        await watch(tab, "count", lambda count: count and count["generation"] > 3)


@asynchronous
async def test_a_drawn_world_is_restored_after_its_run_ends():
    async with browser() as client:
        tab = await client.ws_connect("/board?dial=014010300")
        await tab.send_json(["clear"])
        await tab.send_json(["draw", [[1, 1], [2, 1], [3, 1]]])
        await watch(tab, "can_restore", bool)
        await watch(tab, "count", lambda count: count and count["population"] > 100)
        await tab.send_json(["restore"])
        await watch(tab, "count", lambda count: count == {"generation": 0, "population": 3})


@asynchronous
async def test_an_offer_does_not_outlast_its_pattern():
    async with browser() as client:
        tab = await client.ws_connect("/board?paused")
        highlife = b"x = 3, y = 1, rule = B36/S23\n3o!"
        await tab.send_json(["load", "a.rle", base64.b64encode(highlife).decode()])
        assert (await watch(tab, "notice"))["offer"] == "Dial 014110"
        for request in (["clear"], ["draw", [[1, 1]]], ["accept"], ["turn", 8, 1]):
            await tab.send_json(request)
        assert await watch(tab, "notice") == {"text": "", "offer": ""}
        wheels = await watch(tab, "wheels", lambda wheels: wheels["digits"][8])
        assert wheels["digits"] == [0, 1, 4, 0, 1, 0, 3, 5, 1]
