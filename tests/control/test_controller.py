import pytest

from studio.common.log import local_now
from studio.common.text import to_json
from studio.show.booking import MAX_CONTESTANT
from studio.show.commands import AdjustOutputs, Press, Propose, Start, Take
from studio.show.sources import Source
from studio.show.state import MAX_HOST_BYTES
from tests.support import IN_ORDER, OSC, TRAY, Table, packet, pick


@pytest.fixture
def walk(table):
    table.do(Start("boardwalk"))
    return table


def test_only_take_commits_and_each_beat_is_its_own_take(walk):
    walk.do(Propose(6))
    assert pick(walk.view, "phase pending position beat_id") == ("input", 6, 0, 1)
    walk.do(Take())
    assert pick(walk.view, "phase pending bank removed beat_id") == ("reveal", None, 6000, [], 2)
    walk.do(Take())
    assert pick(walk.view, "phase removed beat seq") == ("input", [14], "remove", 4)


def test_every_beat_has_its_cue_and_a_demonstration_fires_none_of_the_real_ones(walk):
    walk.play("6 5 stop")
    walk.do(Press.DEMO)
    walk.play("2")
    real = ["start", "land", "remove", "land", "remove", "offer", "stop"]
    assert walk.cues == [*real, "demo-start", "demo-land", "demo-win"]


def test_console_and_osc_replace_a_pending_value_but_hardware_never_does(walk):
    walk.do(Propose(3), source=OSC)
    walk.do(Propose(4), Press.REJECT)
    assert walk.view["pending"] == 3
    walk.do(Press.REJECT)
    walk.do(Propose(1, "roll"), Propose(2, "roll"), source=TRAY)
    assert walk.view["pending"] == 1
    walk.do(Propose(3), source=OSC)
    assert walk.view["pending"] == 3


def test_an_answer_at_the_wrong_time_is_logged_and_never_queued(walk):
    walk.do(Propose(6), Take())
    assert walk.send(Propose("stop"), TRAY).status == "error"
    assert (walk.log.after(0)[-1].level, walk.log.after(0)[-1].source) == ("dropped", "tray")
    walk.do(Take())
    assert walk.view["pending"] is None


def test_a_chest_button_cannot_roll_the_die(walk):
    assert "not a pick" in walk.send(Propose(3, "pick"), TRAY).error


def test_a_second_take_within_400_ms_is_refused(walk):
    walk.do(Propose(6), Take())
    assert "double press" in walk.send(Take(), OSC, after=0.39).error
    assert walk.send(Take(), OSC, after=0.02).status == "ok"


def test_a_proposal_between_lifts_the_400_ms_gap_but_a_refused_one_does_not(walk):
    walk.play("6")
    assert walk.send(Propose(5), after=0.01).status == walk.send(Take(), after=0.01).status == "ok"
    assert walk.send(Propose(1), after=0.01).status == walk.send(Take(), after=0.01).status == "error"


def test_take_at_needs_the_current_seq_and_no_gap(walk):
    walk.do(Propose(6), Take())
    seq = walk.view["seq"]
    assert walk.send(Take(seq - 1), OSC).status == walk.send(Take(seq + 1), OSC, after=-1).status == "error"
    assert walk.send(Take(seq), OSC, after=0).status == "ok"


def test_the_console_cannot_take_a_value_that_it_has_not_shown(walk):
    walk.do(Propose(6))
    seen = walk.view["seq"]
    walk.do(Propose(1), source=OSC)
    assert "Something changed" in walk.send(Take(seen)).error


def test_what_the_operator_has_just_typed_counts_as_seen_but_only_once(walk):
    seen = walk.view["seq"]
    walk.do(Propose(1, "roll"), source=OSC)
    walk.do(Propose(6), Take(seen))
    assert walk.view["position"] == 6
    assert walk.send(Take(seen)).status == "error"


def test_typing_over_the_floors_value_must_be_seen_before_it_is_taken(walk):
    walk.do(Propose(1, "roll"), source=TRAY)
    seen = walk.view["seq"]
    walk.do(Propose(6))
    assert "Something changed" in walk.send(Take(seen)).error


def test_hold_keeps_the_pending_value_and_refuses_play_until_resume(walk):
    walk.do(Propose(6), Press.HOLD, Press.HOLD)
    for command in (Propose(2), Take(), Start("chest")):
        assert "on hold" in walk.send(command).error
    walk.do(Press.RESUME, Take())
    assert walk.view["position"] == 6


def test_clear_and_show_set_visible_and_nothing_else_and_a_start_shows(walk):
    walk.do(Propose(6))
    before = walk.view
    walk.do(Press.CLEAR)
    assert walk.view == before | {"visible": False, "seq": before["seq"] + 1}
    walk.do(Start("chest"))
    assert walk.view["visible"]


def test_a_ping_changes_nothing(walk):
    before = list(walk.published)
    walk.do(Press.PING)
    assert walk.published == before


def test_a_start_during_a_game_voids_it_in_rehearsal_and_is_refused_live(walk, live):
    walk.do(Start("chest"))
    assert "voided" in walk.log.after(0)[-1].text
    live.do(Start("boardwalk"))
    assert "live game is being played" in live.send(Start("chest")).error


def test_a_live_start_during_a_demonstration_just_ends_it(live):
    live.do(Start("boardwalk"))
    live.play("6 5 stop")
    live.do(Press.DEMO, Start("chest"))
    assert "voided" not in live.log.after(0)[-1].text


def test_a_live_loading_cannot_be_chosen_or_seeded(tmp_path, closing):
    live = closing(Table(tmp_path / "live.sqlite", live=True, shuffle=list.sort))
    assert "cannot be chosen" in live.send(Start("chest", loading=IN_ORDER)).error
    loadings = set()
    for _ in range(5):
        live.do(Start("chest"))
        loadings.add(live.loading)
        live.play("1 stop")
    assert len(loadings) > 1


def test_simulated_hardware_cannot_touch_a_live_game(live):
    live.do(Start("boardwalk"))
    assert "live show" in live.send(Propose(6, "roll"), Source("hardware", "sim", simulated=True)).error


def test_a_name_is_tidied_and_one_too_long_is_refused(table):
    table.do(Start("chest", "  Zoe\u0308\t\u202eExample\n"))
    assert table.view["contestant"] == "Zoë Example"
    assert "Shorten it to 48" in table.send(Start("chest", "x" * 49)).error


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
def test_the_largest_state_fits_one_datagram_unescaped(table, game):
    table.do(Start(game, "😀" * MAX_CONTESTANT, IN_ORDER if game == "chest" else ()))
    table.do(AdjustOutputs("host_text", "😀" * (MAX_HOST_BYTES // 4)))
    table.play("1 continue 2 continue 3 continue 4" if game == "chest" else "3 6 continue 6 continue 6")
    sent = packet(
        "/studio/state",
        to_json(table.view | {"seq": 10**9, "beat_id": 10**9, "began": local_now().isoformat(timespec="milliseconds")}),
    )
    assert len(sent) <= 1400
    assert "😀".encode() in sent


def test_a_failing_output_does_not_stop_the_others(walk):
    heard = []
    walk.controller.listen(lambda snapshot, cues: cues and 1 / 0)
    walk.controller.listen(lambda snapshot, cues: heard.extend(cues))
    walk.play("6")
    assert heard == ["land", "remove"]


def test_the_outputs_settings_outlast_a_game_and_a_restart_but_a_start_ends_the_line_up(live):
    live.do(
        AdjustOutputs("host_text", " Wrap\nup "),
        AdjustOutputs("mute", True),
        AdjustOutputs("level", -6),
        AdjustOutputs("lineup", True),
    )
    live.do(Start("chest"))
    live.restart()
    assert pick(live.view, "host_text mute level lineup") == ("Wrap up", True, -6, False)
    for refused in (
        AdjustOutputs("lineup", True),
        AdjustOutputs("level", 3),
        AdjustOutputs("level", "loud"),
        AdjustOutputs("host_text", "x" * 61),
    ):
        assert live.send(refused).status == "error"
