"""The feedback says which commands take two presses at the console, so that a panel can ask as it does."""

from studio.osc.console.feedback import facts_of
from studio.show.booking import Booking
from studio.show.commands import Press, Start, UseRundown
from tests.support import Table


def needing_two(table):
    facts = facts_of(table.snapshot)
    return {name.removeprefix("confirm/") for name in facts if name.startswith("confirm/") and facts[name]}


def test_a_rehearsal_asks_nothing(table):
    assert needing_two(table) == set()


def test_a_live_show_asks_about_no_name_a_demonstration_and_a_second_prize(tmp_path, closing):
    live = closing(Table(tmp_path / "live", live=True))
    assert needing_two(live) == {"start"}
    live.do(Start("boardwalk", "Sam Example"))
    live.play("6 5 stop")
    live.do(UseRundown((Booking(id="a", game="chest", contestant="Sam Example"),)))
    assert needing_two(live) == {"start", "next", "standby"}
    live.do(Press.DEMO)
    assert needing_two(live) == {"start", "start/named", "next", "standby", "card/slate", "card/recap"}
