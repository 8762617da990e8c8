import pytest

from studio.settings.theme_files import SHIPPED
from tests.pictures import picture
from tests.support import played
from ui.graphics.checks.text_fit import readable_texts
from ui.graphics.engine.sprites import LoadedTheme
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


ROLLS_FROM_11 = "[Lose]$100,000[Win][Lose]$11,500[Safe]$10,500[Safe]$9,500[Safe]"


def test_boardwalk_shows_the_bank_the_distance_the_direction_what_each_roll_pays_and_the_offer(reads):
    said = reads(played("boardwalk", "6 5") | {"contestant": "Alex Example"})
    assert said == f"[Alex Example]$17,000[Offer $17,000 now][2 To go][Forward]{ROLLS_FROM_11}"
    assert "[Roll the die][3 To go][Back][Lose][Lose]$100,000[Win][Lose]$11,000[Safe]$10,000[Safe]" in reads(
        played("boardwalk", "6 5 continue 5 continue")
    )


def test_chest_counts_what_is_safe_and_lists_the_amounts_left(reads):
    said = reads(played("chest", "4 continue 9"))
    assert "[4 Safe][4 Lose]" in said
    assert all(f"${thousands * 3},000" in said for thousands in (1, 2, 3, 5, 6, 7, 8, 10))


def test_it_holds_a_roll_back_until_the_reveal(reads):
    lost = played("boardwalk", "6 5 continue 3")
    assert reads(lost, 1.79).endswith(f"$17,000[Stand by][2 To go][Forward]{ROLLS_FROM_11}")
    assert reads(lost).endswith("$0[Game over][Lose]")


def test_the_counts_stay_as_they_were_until_the_lid_opens(reads):
    lost = played("chest", "4 continue 9 continue 1")
    assert "[Stand by][4 Safe][4 Lose]" in reads(lost, 1.79)
    assert "Safe" not in reads(lost, 1.81)


def test_it_shows_the_operators_line_even_with_the_graphics_cleared_or_no_game(reads):
    view = played("chest") | {"host_text": "<b>Wrap up</b>"}
    assert reads(view, visibility=0) == reads(view)
    assert reads(view).endswith("[<b>Wrap up</b>]")
    assert reads(view | {"phase": "idle"}) == "[<b>Wrap up</b>]"


def test_its_background_is_dark_in_a_light_look(qapp):
    bummel = LoadedTheme(SHIPPED / "bummel")
    assert picture(bummel, played("chest"), framing=Framing("host"), height=54).pixelColor(1, 27).lightness() < 30


def test_between_a_reveal_and_its_offer_it_says_what_the_chest_held(reads):
    lost = played("chest", "4 continue 9 continue 1")
    assert "Chest A" not in reads(lost, 1.79)
    assert "$3,000[Chest A]" in reads(lost)
