"""The line check says which boards paint on the GPU."""

import pytest

from studio.osc.board.ack import Ack
from studio.osc.console.board_tracker import BoardTracker
from studio.osc.transport.network import Peer
from studio.show.public_view import view_with_no_game


@pytest.mark.parametrize(("painter", "detail"), [("gpu", "in step, GPU"), ("cpu", "in step"), ("", "in step")])
def test_a_boards_row_names_the_gpu_only_while_that_paints(painter, detail):
    view, board = view_with_no_game(), Peer("127.0.0.1", 9301)
    tracker = BoardTracker(lambda: view, lambda: 0.0, lambda: ())
    tracker.note_ack(Ack(name="Wall", show=view["show"], epoch=1, seq=0, painter=painter), board)
    assert [row.detail for row in tracker.health([], [board])] == [detail]
