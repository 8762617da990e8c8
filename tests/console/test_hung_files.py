"""A user's file that never answers, as on a share that has died, holds up nothing else and is reported."""

import contextlib
import os
import threading

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.app.services import jobs
from studio.common.errors import Refused
from studio.games.rule_files import load_rules, rules_text
from studio.rundown.store import load_rundown
from studio.settings.show_settings import load_settings
from studio.show.booking import Booking
from studio.show.commands import Press, Start
from studio.show.for_operator.alternates import Contestant
from tests.support import PATIENCE, entries_in, until
from ui.graphics import theme_follower

pytestmark = pytest.mark.posix("a named pipe, which stands for a file on a dead share")


@pytest.fixture
def hang():
    """Makes a file whose reader waits until the test is over."""
    pipes = []

    def make(path):
        path.unlink(missing_ok=True)
        os.mkfifo(path)
        pipes.append(path)
        return path

    yield make
    for path in pipes:
        with contextlib.suppress(OSError):  # The test has moved it.
            writer = os.open(path, os.O_RDWR)
            path.unlink()  # A thread that read it again would hang for ever, perhaps with a lock that later tests need.
            os.close(writer)


@pytest.fixture
def roles(tmp_path, closing):
    (tmp_path / "show").mkdir()
    (tmp_path / "chest.toml").write_text(rules_text(load_rules("chest")))
    settings = 'mirror = "../mirror"\n[osc]\nlisten = "127.0.0.1:0"\nsend = []\n[rules]\nchest = "../chest.toml"'
    (tmp_path / "show/show.toml").write_text(settings)
    return closing(RoleSwitcher(load_settings, tmp_path / "show", live=True))


@pytest.fixture
def services(roles):
    return Services(roles.role)


@pytest.fixture
def hung_import(services, hang, tmp_path):
    return services.rundown_editor().importer.preview(hang(tmp_path / "monday.csv"))


def test_a_name_is_corrected_in_the_record_and_the_rundown(roles, services, hung_import):
    editor = services.rundown_editor()
    editor.add(Booking(game="boardwalk", contestant="Alx Example", id="a"), None).result(PATIENCE)
    (booking,) = roles.role.snapshot.rundown
    roles.role.submit(Start("boardwalk", booking=booking)).result(PATIENCE)
    editor.contestants.correct_name(Contestant(booking, 1), "Alex Example").result(PATIENCE)
    assert roles.role.snapshot.view["contestant"] == load_rundown(roles.role.folder)[0].contestant == "Alex Example"
    assert not hung_import.done()


def test_the_officers_passphrase_is_checked(services, hung_import):
    services.compliance().appoint("Lee Example", "an example phrase").result(PATIENCE)
    assert services.compliance().check_passphrase("an example phrase").result(PATIENCE) == "Lee Example"


def test_another_file_can_be_imported(services, hung_import, tmp_path):
    (tmp_path / "copy.csv").write_text("Episode,Game,Contestant\n101,boardwalk,Alex Example")
    importer = services.rundown_editor().importer
    importer.confirm(importer.preview(tmp_path / "copy.csv").result(PATIENCE)).result(PATIENCE)
    assert [booking.contestant for booking in load_rundown(tmp_path / "show")] == ["Alex Example"]


def test_the_show_can_be_closed(roles, hung_import):
    closing = threading.Thread(target=roles.end_and_close, daemon=True)
    closing.start()
    closing.join(PATIENCE)
    assert not closing.is_alive()


def test_the_line_check_names_the_file_until_it_answers(roles, hung_import, monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "STUCK_SECONDS", 0)

    def stuck_rows():
        return [(row.name, row.light) for row in roles.role.health() if "monday.csv" in row.advice]

    assert until(stuck_rows) == [("Reading monday.csv", "warning")]
    (tmp_path / "monday.csv").write_text("")
    until(lambda: not stuck_rows())


def test_an_import_that_was_previewed_needs_the_offices_disk_no_more(services, hang, tmp_path):
    (tmp_path / "office").mkdir()
    (tmp_path / "office/special.toml").write_text(rules_text(load_rules("boardwalk")))
    (tmp_path / "office/day.csv").write_text("Episode,Game,Contestant,Rules\n101,boardwalk,Alex Example,special.toml")
    importer = services.rundown_editor().importer
    preview = importer.preview(tmp_path / "office/day.csv").result(PATIENCE)
    hang(tmp_path / "office/special.toml")
    importer.confirm(preview).result(PATIENCE)
    assert load_rules("boardwalk", tmp_path / "show/rules/special.toml") == load_rules("boardwalk")


def test_a_hung_rule_file_refuses_its_own_game_and_holds_up_no_command_and_no_mirror(roles, hang, tmp_path):
    show = roles.role
    hang(tmp_path / "chest.toml")
    with pytest.raises(Refused, match=r"chest\.toml does not answer"):
        show.submit(Start("chest")).result(PATIENCE)
    show.submit(Start("boardwalk")).result(PATIENCE)
    show.submit(Press.CLEAR).result(PATIENCE)
    entries = len(entries_in(tmp_path / "show/live.sqlite"))
    until(lambda: (tmp_path / "mirror").read_text("utf-8").count('"entry":') >= entries)


def test_a_hung_rule_file_is_not_proved(roles, services, hang, tmp_path):
    hang(tmp_path / "chest.toml")
    checks = services.show_setup(roles).readiness.checks({}).result(PATIENCE)
    assert [check.name for check in checks if "does not answer" in check.text] == ["Rules for chest"]


def test_a_show_whose_settings_hang_is_not_opened_and_this_one_goes_on(roles, hang, monkeypatch, tmp_path):
    monkeypatch.setattr("studio.app.role_switcher._FOLDER_SECONDS", 0.1)
    (tmp_path / "tuesday").mkdir()
    hang(tmp_path / "tuesday/show.toml")
    with pytest.raises(Refused, match="tuesday does not answer"):
        roles.open_show(tmp_path / "tuesday", live=False).result(PATIENCE)
    roles.role.submit(Press.CLEAR).result(PATIENCE)


def test_a_theme_that_hangs_does_not_keep_the_window_from_opening(console, hang, tmp_path, monkeypatch):
    pipe = hang(tmp_path / "share")
    monkeypatch.setattr(theme_follower, "file_versions", lambda folder: pipe.read_bytes())
    monkeypatch.setattr(theme_follower, "ANSWER_SECONDS", 0.1)
    (tmp_path / "show.toml").write_text('theme = "seaside"')
    operator = console(tmp_path)()
    operator.press("F5")
    assert operator.view["game"] == "boardwalk"
    assert any("does not answer" in line.text for line in operator.running_show.log.after(0))


def test_a_file_that_hung_is_read_once_a_good_one_has_its_place(roles, hang, tmp_path):
    hang(tmp_path / "chest.toml")
    assert roles.role.submit(Start("chest")).exception(PATIENCE)
    (tmp_path / "chest.toml").rename(tmp_path / "hung")
    (tmp_path / "chest.toml").write_text(rules_text(load_rules("chest")))
    until(lambda: roles.role.submit(Start("chest")).exception(PATIENCE) is None)


def test_settings_that_hang_are_refused_and_do_not_keep_the_show_from_closing(roles, hang, monkeypatch, tmp_path):
    monkeypatch.setattr("studio.app.role_switcher._FOLDER_SECONDS", 0.1)
    hang(tmp_path / "show/show.toml")
    with pytest.raises(Refused, match="does not answer"):
        roles.apply_settings().result(PATIENCE)


def test_a_list_that_is_stuck_shows_nothing_as_proved(console, tmp_path, monkeypatch):
    operator = console(tmp_path)()
    operator.press("Ctrl+O")
    readiness = operator.window.page.ready.readiness
    operator.wait(lambda: readiness.checks)
    monkeypatch.setattr("ui.console.panels.studio.ready._STUCK_SECONDS", 0)
    operator.running_show.jobs.in_turn(jobs.Topic.READINESS, (let_go := threading.Event()).wait, PATIENCE)
    operator.wait(lambda: [check.state for check in readiness.checks.values()] == ["not proved"])
    let_go.set()
