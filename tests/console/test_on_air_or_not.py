"""What the windows say and offer when a show is off air, a board is held, or two consoles disagree."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from studio.app.role_switcher import RoleSwitcher
from studio.osc.board.follower import StateFollower, StateHeader
from studio.osc.transport.port import Port
from studio.rundown.store import save_rundown
from studio.settings.settings_file import save_settings
from studio.settings.show_settings import load_settings
from studio.show.booking import Booking
from studio.show.commands import Press, Start
from studio.show.console_commands import GiveReason
from studio.show.rulings import Award
from tests.failover.two_consoles import TwoConsoles, with_a_free_port
from tests.support import ANY_PORT, Clock, Peer, played, until


def test_a_show_that_was_ended_opens_on_its_live_games_and_says_that_it_is_off_air(console, tmp_path):
    save_rundown(tmp_path, [Booking(game="boardwalk", contestant=name) for name in ("Alex Example", "Sam Example")])
    yesterday = RoleSwitcher(with_a_free_port, tmp_path, live=True)
    for command in (Press.NEXT, Award(500)):
        yesterday.role.submit(command).result()
    yesterday.end_and_close()

    today = console(tmp_path)
    header = today().window.header
    assert (header.badge.text(), "Alex Example" in header.title.text()) == ("OFF AIR", True)
    assert today().running_show.snapshot.still_to_play[0].contestant == "Sam Example"
    today().press("N")
    assert "1 live game, and is not on air" in header.banner.text()
    today().press("Ctrl+O")
    with today.changing_role():
        today().confirm(today().window.page.ready.switch)
    assert (today().window.header.badge.text(), today().view["visible"]) == ("LIVE", False)


def test_closing_a_live_console_between_games_asks_before_it_ends_the_show(console, tmp_path):
    window = console(tmp_path, live=True)().window
    asked = []

    def cancel():
        asked.append((box := QApplication.activeModalWidget()).text())
        box.reject()

    QTimer.singleShot(0, cancel)
    window.windowHandle().close()
    assert ("End the live show" in asked[0], window.isVisible()) == (True, True)


def test_the_operator_claims_a_board_that_a_dead_live_show_holds(operator, closing, peer):
    port, clock, shown = closing(Port(ANY_PORT)), Clock(), []
    StateFollower(port, "Wall", StateHeader.model_validate, shown.append, clock=clock).start()
    peer.show(port.address, played("boardwalk", "6 5 stop") | {"mode": "live"})
    clock.now += 60
    settings = operator.running_show.settings
    operator.running_show.apply(
        settings.model_copy(update={"osc": settings.osc.model_copy(update={"send": (port.address,)})})
    )
    operator.press("Ctrl+K")
    operator.wait(operator.window.page.claim.isVisible)
    assert shown[-1].mode == "live"
    operator.confirm(operator.window.page.claim)
    operator.wait(lambda: shown[-1].mode == "rehearsal" and not operator.window.page.claim.isVisible())


def test_the_spares_window_shows_both_versions_and_takes_over_once_one_is_chosen(console, tmp_path, closing):
    pair = closing(TwoConsoles(tmp_path))

    def name_a_producer():
        save_settings(pair.folders["spare"], {"producer": "Pat Example"})
        pair.running["spare"].apply_settings().result()

    pair.end_the_day_on_the_spare(name_a_producer)
    save_settings(pair.folders["main"], {"producer": "<b>Kim</b> Example"})
    main = console(pair.folders["main"])
    window = main().window
    main().wait(window.choice.isVisible)
    assert (window.choice.ours.text(), window.choice.theirs.text()) == (
        "Here: <b>Kim</b> Example",
        "There: Pat Example",
    )
    assert not window.take_over.isEnabled()
    main().confirm(window.choice.use)
    main().wait(window.take_over.isEnabled)
    with main.changing_role():
        main().confirm(window.take_over)
    assert main().running_show.settings.producer == "Pat Example"


def test_a_reason_can_be_given_off_air_and_a_ruling_cannot(tmp_path, closing):
    yesterday = RoleSwitcher(with_a_free_port, tmp_path, live=True)
    for command in (Start("boardwalk", "Alex Example"), Award(500)):
        yesterday.role.submit(command).result()
    yesterday.end_and_close()
    show = closing(RoleSwitcher(with_a_free_port, tmp_path)).role
    show.submit(GiveReason(2, "Pat Example", "An example")).result()
    assert "not on air" in str(show.submit(Award(900)).exception())
    assert (show.snapshot.questions, show.snapshot.view["ended"]) == ([], True)


def test_a_console_that_is_not_on_air_leaves_the_gear_to_a_show_that_is(tmp_path, closing, peer):
    port, tablet, desk = closing(Port(ANY_PORT)), closing(Peer()), closing(Peer())
    StateFollower(port, "Wall", StateHeader.model_validate, lambda state: None).start()
    peer.show(port.address, live := played("boardwalk", "6") | {"mode": "live"})
    osc = {"listen": str(ANY_PORT), "send": [str(port.address), str(desk.address)], "feedback": str(tablet.address)}
    cues = {"destination": {"desk": {"address": str(desk.address), "rehearsal": True}}}
    save_settings(tmp_path, {"osc": osc, "cue": [{"on": "start", "to": "desk", "send": "/go"}], **cues})
    show = closing(RoleSwitcher(load_settings, tmp_path)).role
    until(lambda: show.publisher.is_giving_way)
    show.submit(Start("boardwalk")).result()
    assert ({message[0] for message in desk.waiting()}, tablet.waiting()) == ({"/studio/query"}, [])
    peer.show(port.address, live | {"ended": True})
    until(tablet.waiting)
