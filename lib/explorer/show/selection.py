"""The handlers that choose what plays: by the wheels, a typed dial, a world, a grid or a list."""

from __future__ import annotations

import rules
from explorer.show import lists, power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.model.dial import Dial
    from explorer.show.context import Context


def rest_at(show: Context, dial: Dial) -> None:
    """Only a new rule or density starts a run. The self test, which is for wheels, stays up."""
    status, saver = show.status, show.saver
    resumes, saver.resumes = saver.resumes, None
    show.player.show_turn(None)
    if resumes and status.wheel_digits in ("", resumes[0]):
        _follow(show, status.dial)
        if resumes[1]:
            play_list(show, resumes[1], True)
        return
    if saver.is_chosen:
        saver.is_chosen = False
        saver.save_later()
    is_playing = status.run or show.player.wants_run
    if dial.plays_as(status.dial) and is_playing and not status.own_list:
        pace(show, dial)
    else:
        _follow(show, dial)


def play(show: Context, dial: Dial, seed: int | None) -> None:
    if _refuses(show, dial.family):
        return
    power.wake(show)
    if seed is not None:
        show.queue.seed, show.status.own_world = seed, None
    show.player.show_test(0)
    _follow(show, dial)
    show.saver.is_chosen = True
    show.saver.save_later()


def pace(show: Context, dial: Dial) -> None:
    status = show.status
    status.dial = status.dial.with_pace_of(dial)
    if status.run and not show.player.wants_run:
        status.run.dial = status.run.dial.with_pace_of(dial)
        status.run.digits = status.run.digits and status.dial.digits


def start(show: Context, world: bytes | None, stays: bool) -> None:
    """A world that stays starts every run, until a seed, a new density or start, or a list."""
    show.player.show_test(0)
    show.status.own_world = world if stays else None
    show.queue.repeat(None if stays else world)
    show.player.ask_for_run()


def resume(show: Context, dial: Dial) -> None:
    status = show.status
    if not _refuses(show, dial.family):
        is_its_own = status.own_list or status.dial.is_show
        show.queue.chosen = (dial if is_its_own else status.dial, dial.rule, None)


def grid(show: Context, family: int) -> None:
    status = show.status
    if _refuses(show, family):
        return
    if family == status.family == status.dial.family:
        show.captions.cut_short()
    else:
        status.family = family
        play(show, status.dial.with_family(family), None)
    show.saver.save_now()  # a grid is chosen once, and not by degrees


def play_list(show: Context, name: str, is_resumed: bool = False) -> None:
    status, own_list = show.status, show.settings.own_list
    is_asked_for, is_untouched = bool(name), status.dial is show.settings.dial
    if is_untouched and not (name or status.wheel_digits):
        name = "" if own_list == status.own_list else own_list  # which stands in for the dial
    if name and not (lists.has_playlist if name == "playlist" else lists.has_favourites)(show):
        if is_asked_for:
            return
        name = ""
    show.player.show_test(0)
    _follow(show, status.dial, name)
    if not is_resumed:
        power.wake(show)
        status.is_paused, show.saver.is_chosen = False, True
        show.captions.say("PLAYING " + (name or "the dial"), f"Playing the {name or 'dial'}.")
        show.saver.save_soon()


def _follow(show: Context, dial: Dial, own_list: str = "") -> None:
    status, before = show.status, show.status.dial
    if own_list or dial.density != before.density or dial.options != before.options:
        status.own_world = None
    if not rules.share_cells(dial.family, before.family):
        status.own_world = None
        show.queue.repeat(None)
    status.dial, status.own_list = dial, own_list
    show.panel.limiter.begin_afresh()
    show.queue.rewind()
    show.player.ask_for_run()


def _refuses(show: Context, family: int) -> bool:
    abilities = show.settings.abilities
    if abilities.plays(family, show.status.grid):
        return False
    show.captions.cut_short()
    show.captions.say(*abilities.refusal(family))
    return True
