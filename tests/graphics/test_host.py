import pytest

from tests.support import played
from ui.graphics.checks.text_fit import readable_texts
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment


@pytest.fixture
def reads(loaded_theme):
    def read(view, time=AT_REST, **more):
        draws = Renderer(loaded_theme, Framing("host"), 18).draw_list(Moment(read_state(view), time, **more))
        texts = [text for text, _, _ in readable_texts(loaded_theme, draws)]
        assert min(loaded_theme.lettering.fit(text).size for text in texts) >= 60
        return "".join(text.text if text.is_amount else f"[{text.text}]" for text in texts)

    return read


def test_boardwalk_shows_the_bank_the_direction_each_roll_and_the_offer(reads):
    said = reads(played("boardwalk", "6 5") | {"contestant": "Alex Example"})
    assert said == "[Alex Example]$17,000[Offer $17,000 now][Forward][Forward][Lose][Win][Lose][Safe][Safe][Safe]"
    assert "[Roll the die][Back][Back][Lose][Lose][Win][Lose][Safe][Safe]" in reads(
        played("boardwalk", "6 5 continue 5 continue")
    )


def test_chest_counts_what_is_safe(reads):
    assert reads(played("chest", "4 continue 9")).endswith("[4 Safe][4 Lose]")


def test_it_holds_a_result_back_until_the_reveal(reads):
    lost = played("boardwalk", "6 5 continue 3")
    assert reads(lost, 1.7).endswith("$17,000[Stand by]")
    assert reads(lost, 1.9).endswith("$0[Game over]")


def test_it_shows_the_operators_line_even_with_the_graphics_cleared_or_no_game(reads):
    view = played("chest") | {"host_text": "<b>Wrap up</b>"}
    assert reads(view, visibility=0).endswith("[10 Safe][<b>Wrap up</b>]")
    assert reads(view | {"phase": "idle"}) == "[<b>Wrap up</b>]"
