import pytest

from ui.preview.editing.geometry import NO_LINES, aligned, carried, fitted, moved, resized, safe_area

BOX = (100, 100, 200, 100)
LINES = ([400, 960], [54])


def test_title_safe_is_the_inner_nine_tenths():
    assert safe_area(1920, 1080, 0.9) == (96, 54, 1728, 972)


@pytest.mark.parametrize(
    ("drag", "straight", "box", "guides"),
    [
        ((30, 20), False, (130, 120, 200, 100), ([], [])),
        ((95, -50), False, (200, 54, 200, 100), ([400], [54])),  # the right edge and the top
        ((765, 9), False, (860, 109, 200, 100), ([960], [])),  # the centre
        ((95, -44), True, (200, 100, 200, 100), ([400], [])),
        ((-99_999, 0), False, (-8192, 100, 200, 100), ([], [])),
    ],
)
def test_moving_snaps_to_a_line_within_reach(drag, straight, box, guides):
    assert moved(BOX, drag, LINES, 8, straight) == (box, guides)


@pytest.mark.parametrize(
    ("grip", "drag", "keep_shape", "box"),
    [
        ((1, 0), (95, 33), False, (100, 100, 300, 100)),
        ((-1, -1), (10, -42), False, (110, 54, 190, 146)),
        ((-1, -1), (999, 999), False, (292, 192, 8, 8)),
        ((1, 1), (95, 0), True, (100, 100, 300, 150)),
        ((0, 1), (0, 100), True, (0, 100, 400, 200)),
        ((1, 1), (-999, -999), True, (100, 100, 16, 8)),
    ],
)
def test_resizing_keeps_the_opposite_edges(grip, drag, keep_shape, box):
    assert resized(BOX, grip, drag, LINES, 8, keep_shape).box == box
    assert resized(BOX, grip, (0, 0), NO_LINES, 8, keep_shape).box == BOX


def test_boxes_that_touch_still_touch_when_their_frame_is_resized():
    first, second = (carried((left, 0, 33, 50), (0, 0, 100, 50), (10, 10, 150, 100)) for left in (0, 33))
    assert (first, second) == ((10, 10, 50, 100), (60, 10, 49, 100))


def test_aligning_and_fitting():
    frame = (0, 0, 1000, 500)
    assert [aligned(BOX, frame, 0, share)[0] for share in (0, 0.5, 1)] == [0, 400, 800]
    assert aligned(BOX, frame, 1, 1) == (100, 400, 200, 100)
    assert fitted(9, 9, frame) == (250, 0, 500, 500)
