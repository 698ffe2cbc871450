"""Nobody gets in by being on the network."""

import pytest

from explorer.remote.pairing import Pairing
from explorer.remote.refusal import Refusal
from explorer.remote.storage import RemoteStorage
from phone import REMOTE

pytest_plugins = ["phone"]

NEXT = {"do": "next"}


@pytest.fixture
def stranger(home):
    return home().wait_for_remote()


def test_without_a_key_nothing_is_told_or_done(stranger):
    run = stranger.current_run
    for stranger.key in (None, "0" * 32):
        for path in ("/api/status", "/api/favourites", "/api/names"):
            assert stranger.ask(path).status == 401
        assert stranger.ask("/api/command", NEXT).status == 401
        assert stranger.ask("/api/command", b"next", Content_Type="text/plain").status == 401
    assert stranger.ask("/api/pair", {"code": ""}).status == 403
    assert stranger.show.run is run and not stranger.board.nvm.writes


def test_the_buttons_show_a_code_that_pairs_one_phone_for_good(stranger):
    stranger.play()
    stranger.open_pairing_page()
    code = stranger.code_on_panel()
    answer = stranger.ask("/api/pair", {"code": code})
    assert "PHONE/PAIRED" in stranger.captions(1)
    assert stranger.ask("/api/pair", {"code": code}).status == 403
    cookie, _, terms = answer.headers["set-cookie"].partition(";")
    assert "HttpOnly" in terms and "SameSite=Strict" in terms
    assert bytes.fromhex(answer.json["key"]) not in stranger.board.nvm
    stranger.tap("DOWN")
    assert stranger.show.status.is_paused  # so the menu has gone
    stranger.board.power_cycle()
    stranger.wait_for_remote()
    assert stranger.ask("/api/status", Cookie=f"theme; {cookie}; a=b").json["phones"] == 1


def test_phones_are_forgotten_from_the_page_the_buttons_and_the_console(stranger):
    def statuses(*keys):
        return [stranger.ask("/api/status", Authorization=f"Bearer {key}").status for key in keys]

    first, second = stranger.pair().key, stranger.pair().key
    stranger.do("forget", "me")
    assert statuses(first, second) == [200, 401]
    stranger.open_pairing_page()
    stranger.tap("DOWN")
    assert "FORGET ALL/PHONES?/UP: YES" in stranger.captions(0.5)
    stranger.tap("DOWN")
    assert statuses(first) == [200]
    stranger.open_pairing_page()
    stranger.tap("DOWN")
    stranger.tap("UP")
    assert statuses(first) == [401]
    first = stranger.pair().key
    stranger.pair().do("forget", "all")
    assert statuses(first, stranger.key) == [401, 401]
    last = stranger.pair().key
    stranger.type("remote forget")
    stranger.board.power_cycle()
    stranger.wait_for_remote()
    assert statuses(last) == [401]


def test_another_site_can_do_nothing_with_a_paired_phones_browser(stranger):
    phone, own = stranger.pair(), "lifedial.local"
    run = phone.show.run
    for host in ("site.example", "lifedial.local.site.example", "lifedial.example", None):
        assert phone.ask("/api/status", Host=host).status == phone.ask("/", Host=host).status == 403
    for origin in ("http://site.example", "null", f"http://{own}:8000"):
        for path in ("/api/command", "/api/code", "/api/pair"):
            assert phone.ask(path, NEXT, Host=own, Origin=origin).status == 403
    assert phone.ask("/api/command", NEXT, Content_Type="text/plain").status == 415
    assert phone.show.run is run
    assert phone.ask("/api/command", NEXT, Host=own, Origin=f"http://{own}").status == 200


def test_guessing_uses_up_a_code_but_cannot_lock_the_owner_out(home):
    stranger = home(dial="030030599").wait_for_remote()
    for _ in range(3):
        assert stranger.ask("/api/code", {}).status == 200
        code = stranger.code_on_panel()
        guesses = [stranger.ask("/api/pair", {"code": f"{n:08}"}).status for n in range(5)]
        assert [*guesses, stranger.ask("/api/pair", {"code": code}).status] == [403] * 5 + [429]
        stranger.board.stall(30)
    assert "14 min" in stranger.ask("/api/code", {}).json["error"]
    stranger.open_pairing_page()
    assert stranger.ask("/api/pair", {"code": stranger.code_on_panel()}).status == 200


def test_a_stranger_cannot_keep_the_show_off_the_panel_or_spoil_the_owners_code(home):
    stranger, shown = home(dial="030030599").wait_for_remote(), 0
    for _ in range(60):
        stranger.ask("/api/code", {})
        stranger.board.stall(59)
        stranger.board.run(0.5)
        shown += stranger.ask("/api/code", {}).status == 200
    assert shown == 2 + 3  # beside the first; each for half a minute of this hour
    stranger.board.stall(3600)
    stranger.type("remote")
    code = stranger.code_on_panel()
    stranger.ask("/api/code", {})
    assert stranger.ask("/api/pair", {"code": code}).status == 200


def test_a_code_does_not_last(stranger):
    stranger.type("remote")
    code = stranger.code_on_panel()
    stranger.board.stall(121)
    assert stranger.ask("/api/pair", {"code": code}).status == 403


def test_a_stranger_cannot_light_a_dark_room(stranger):
    stranger.type("off")
    assert stranger.ask("/api/code", {}).status == 409
    stranger.board.run(1)
    assert not stranger.board.panel.pixels().any()


def test_the_smallest_panel_has_room_for_the_code(home):
    small = home(REMOTE, panel="32x16").wait_for_remote()
    small.ask("/api/code", {})
    small.board.run(1)
    code, address = small.show.panel.lines
    assert address == "0.1" and small.ask("/api/pair", {"code": code}).status == 200


def test_many_addresses_share_a_few_tries_but_do_not_use_up_the_owners_code():
    pairing = Pairing(RemoteStorage(bytearray(100)))

    def guess(addresses):
        for address in range(addresses):
            with pytest.raises(Refusal):
                pairing.admit("wrong", str(address), 0)

    pairing.ask("stranger", 0)
    guess(20)
    with pytest.raises(Refusal, match="no code"):
        pairing.admit(pairing.code, "another", 0)
    pairing.new_code(0)
    guess(254)
    assert pairing.knows(pairing.admit(pairing.code, "owner", 0))


def test_a_ninth_phone_takes_the_place_of_the_first():
    pairing, keys = Pairing(RemoteStorage(bytearray(100))), []
    for _ in range(9):
        pairing.new_code(0)
        keys.append(pairing.admit(pairing.code, "owner", 0))
    assert [pairing.knows(key) for key in keys] == [False] + [True] * 8
