"""The one list of what is ready, and the keys that tie it and the Set-up page to the line check."""

import socket

import pytest

from studio.app.readiness.checks import checks_of
from studio.app.readiness.probing import check_without_a_console
from studio.app.readiness.proofs import destination_proof
from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.common.resources import CONFIG
from studio.rundown.importing import import_rundown
from studio.settings.items import Item
from studio.settings.show_settings import load_settings
from studio.show.booking import Booking
from studio.show.people.commands import ReplaceContestant
from tests.support import until

SETTINGS = """
mirror = "mirror"
[osc]
listen = "127.0.0.1:0"
send = []
[destination."{name}"]
protocol = "text"
address = "127.0.0.1:{port}"
rehearsal = true
[[cue]]
on = "win"
to = "{name}"
send = "GO"
"""
NAMES_OF_OTHER_ROWS = ["Spare", "Mirror", "Journal", "Board"]


@pytest.fixture
def with_dead_destination(tmp_path, closing):
    def open_show(name):
        refusing = closing(socket.socket())
        refusing.bind(("127.0.0.1", 0))
        board = f'[[board]]\nlisten = "127.0.0.1:{closing(socket.create_server(("127.0.0.1", 0))).getsockname()[1]}"'
        (tmp_path / "show.toml").write_text(SETTINGS.format(name=name, port=refusing.getsockname()[1]) + board)
        roles = closing(RoleSwitcher(load_settings, tmp_path))
        until(lambda: any(row.name == name and row.light == "bad" for row in roles.role.health()))
        return roles

    return open_show


@pytest.mark.parametrize("name", NAMES_OF_OTHER_ROWS)
def test_a_dead_destination_is_not_proved_whatever_it_is_called_and_blames_nothing_else(with_dead_destination, name):
    show = with_dead_destination(name).role
    show.proofs.note_proved(destination_proof(show.settings, name))
    checks = checks_of(Services(show).observe({}))
    assert [(check.name, check.state) for check in checks if check.is_fault] == [(f"Cues to {name}", "not proved")]


@pytest.mark.parametrize("name", NAMES_OF_OTHER_ROWS)
def test_on_the_set_up_page_only_that_destination_is_in_trouble(with_dead_destination, name):
    roles = with_dead_destination(name)
    statuses = Services(roles.role).studio(roles).status.of_items()
    assert [item for item, status in statuses.items() if status.light == "bad"] == [Item("destination", name)]


@pytest.mark.parametrize("name", NAMES_OF_OTHER_ROWS)
def test_no_two_rows_of_the_line_check_have_one_key(with_dead_destination, name):
    keys = [row.key for row in with_dead_destination(name).role.health()]
    assert len(set(keys)) == len(keys)


def test_the_console_and_the_command_list_the_same_checks(with_dead_destination, tmp_path):
    roles = with_dead_destination("desk")
    on_console = checks_of(Services(roles.role).observe({}))
    roles.end_and_close()
    by_command = check_without_a_console(tmp_path, load_settings(tmp_path), False, {})
    assert [check.name for check in by_command] == [check.name for check in on_console]


def test_a_theme_that_is_not_there_is_a_fault(tmp_path):
    (tmp_path / "show.toml").write_text('theme = "gone"\n[osc]\nlisten = "127.0.0.1:0"\nsend = []')
    (fault,) = [one for one in check_without_a_console(tmp_path, load_settings(tmp_path), False, {}) if one.is_fault]
    assert f"no theme at {tmp_path / 'gone'}" in fault.text


def test_an_alternate_who_was_put_in_only_in_rehearsal_is_not_forgotten_on_going_live(tmp_path, closing):
    (tmp_path / "show.toml").write_text('[osc]\nlisten = "127.0.0.1:0"\nsend = []')
    import_rundown(CONFIG / "rundown.csv", tmp_path)
    show = closing(RoleSwitcher(load_settings, tmp_path)).role
    show.submit(ReplaceContestant(show.snapshot.rundown[0], Booking(game="chest", contestant="Kit Example"))).result()
    (check,) = (check for check in checks_of(Services(show).observe({})) if check.name == "Alternate")
    assert (check.state, check.text.partition(" only")[0]) == ("not proved", "Kit Example replaced Alex Example")
