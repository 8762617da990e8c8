"""The line check compares each board's look with the live show's."""

import pytest

from studio.osc.board.ack import Ack
from studio.osc.console.board_tracker import BoardTracker
from studio.osc.transport.network import Peer
from studio.show.looks import AiredLook
from studio.show.public_view import view_with_no_game

BRAND = (AiredLook("brand", "0123456789ab", ("full",)),)


@pytest.mark.parametrize(
    ("on_air", "shown", "is_live", "detail"),
    [
        (BRAND, "0123456789ab", True, "in step"),
        (BRAND, "ba9876543210", True, "another look"),
        (BRAND, "default", True, "another look"),
        ((), "0123456789ab", True, "another look"),
        ((*BRAND, AiredLook("default", "default", ("strip",))), "default", True, "another look"),
        ((), "default", True, "in step"),
        (BRAND, "", True, "in step"),  # Graphics of one's own say nothing of a look.
        ((), "0123456789ab", False, "in step"),
    ],
)
def test_a_board_with_another_look_is_a_warning(on_air, shown, is_live, detail):
    view, board = view_with_no_game(), Peer("127.0.0.1", 9301)
    tracker = BoardTracker(lambda: view, lambda: 0.0, lambda: on_air)
    tracker.note_ack(
        Ack(name="Wall", show=view["show"], epoch=1, seq=0, held=is_live, look=shown, layout="full"), board
    )
    assert [row.detail for row in tracker.health([], [board])] == [detail]
