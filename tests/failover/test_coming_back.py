"""A show that is opened again after its settings, its folder or its boards have changed."""

import shutil

import pytest

from studio.app.readiness.checks import checks_of
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.games.rule_files import load_rules
from studio.osc.board.ack import Ack
from studio.osc.transport.network import Peer
from studio.settings.board_settings import BoardSettings
from studio.settings.show_settings import OscSettings, load_settings
from studio.show.commands import Start
from studio.show.rulings import Award
from tests.support import until

SETTINGS = 'reveal_ms = 900\n[osc]\nlisten = "127.0.0.1:0"\nsend = []\n'


def test_after_a_crash_a_broken_file_gives_way_to_the_settings_that_were_on_air(tmp_path, closing):
    (tmp_path / "show.toml").write_text(SETTINGS)
    console = RoleSwitcher(load_settings, tmp_path, live=True)
    ours = load_rules("chest").model_copy(update={"version": "ours"})
    Services(console.role).rules_editor().save(ours, "Pat Example", "An example").result()
    console.role.submit(Start("boardwalk", "Alex Example")).result()
    console.apply_settings().exception()  # The switcher has now done all that was asked of it before.
    on_air = console.role.settings
    console.close()
    (tmp_path / "show.toml").write_text("reveal_ms = fast")

    console = RoleSwitcher(load_settings, tmp_path)
    assert (console.role.settings, console.role.snapshot.live_game_in_play) == (on_air, True)
    assert on_air.rule_files(tmp_path).load("chest").version == "ours"
    console.end_and_close()
    assert "settings that were last on air" in (tmp_path / "console.log").read_text("utf-8")
    with pytest.raises(Refused, match="not valid TOML"):
        RoleSwitcher(load_settings, tmp_path)


def test_a_copy_of_a_live_show_is_not_ready_until_it_is_known_to_be_the_one_in_use(tmp_path):
    (tmp_path / "original").mkdir()
    (tmp_path / "original/show.toml").write_text(SETTINGS)
    settings = load_settings(tmp_path / "original")
    with RunningShow(tmp_path / "original", settings, live=True) as show:
        show.submit(Start("boardwalk")).result()
        show.submit(Award(500)).result()
    shutil.copytree(tmp_path / "original", tmp_path / "copy")
    for name, is_flagged in (("original", False), ("copy", True)):
        with RunningShow(tmp_path / name, settings, live=False) as show:
            assert any(check.key == "copy" for check in checks_of(Services(show).observe({}))) == is_flagged


def test_a_board_that_was_removed_raises_no_alarm_but_one_that_died_does(tmp_path, closing, peer):
    with_none = load_settings(tmp_path).model_copy(
        update={"osc": OscSettings(listen="127.0.0.1:0", send=str(peer.address))}
    )
    with_board = with_none.model_copy(update={"board": (BoardSettings(listen=str(peer.address)),)})
    show = closing(RunningShow(tmp_path, with_board, live=False))
    view = show.snapshot.view
    until(lambda: show.publisher.health()[0].detail != "looking up")
    show.publisher.boards.note_ack(
        Ack(name="Wall", show=view["show"], epoch=view["epoch"], seq=view["seq"]),
        Peer(peer.address.host, peer.address.port),
    )
    until(lambda: show.publisher.health()[0].light == "bad")
    show.apply(with_none)
    assert not [row.advice for row in show.health() if row.advice]
    show.apply(with_board)
    assert show.publisher.health()[0].light == "bad"
