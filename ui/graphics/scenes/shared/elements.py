"""The elements that every game has, and the pictures and texts that a theme adds.

A demonstration's board shows amounts that nobody wins. So it shows nothing of the contestant, and no crop of it can put
a name or a face beside one of them.
"""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, counting_amount, ramp, shake
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.shared import host, stake
from ui.graphics.scenes.shared.lighting import lights_out
from ui.graphics.scenes.shared.lockup import LOCKUP_STYLE, draw_compact_lockup, draw_solid_letters
from ui.graphics.scenes.shared.parts import draw_prompt, in_the_dark, usual_prompt
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.scenes.shared.words import draw_words
from ui.graphics.theme.captions import TITLE_CAPTIONS
from ui.graphics.theme.model import Theme

_MARK_GAP = 12
_MARK_MARGINS = 56
_PERSONAL_BLANKS = ("{contestant}", "{hometown}")
_ORNAMENTS = ("fan", "wings", "sunset")

_DARKNESS_OF_A_LOSS = 0.5  # for words and logos, which must still be read


def draw_own(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws an element that has a picture or a text. A logo that the theme does not have is left out."""
    element = slot.element
    if element.text:
        if not (moment.state.demo and any(blank in element.text for blank in _PERSONAL_BLANKS)):
            draw_label(canvas, moment, slot, _filled_in(canvas, element.text, moment), "caption")
    elif canvas.has_art(picture := picture_for(canvas.theme, element.picture)):
        darkness = max(0.6 * slot.darkness, 0.75 * lights_out(moment))
        art = Art(picture, slot.width, slot.height, element.tint or "trim.metal")
        canvas.art(*art)
        canvas.at(opacity=darkness).silhouette("panel.dimmed", art)


def picture_for(theme: Theme, name: str) -> str:
    """Gives the picture to draw for `name`, or "" for none.

    A theme's own panel takes the place of the cards' plate. The plate's ornaments give way to its own panel or crest.
    """
    if theme.replaces(name):
        return name
    if name in _ORNAMENTS and (theme.replaces("panel") or theme.replaces("crest")):
        return ""
    return "panel" if name == "cartouche" and theme.replaces("panel") else name


def _filled_in(canvas: Canvas, text: str, moment: Moment[BoardState]) -> str:
    """Fills in a theme's text. Its words may call {bank} a prize, so in a demonstration that is what is really kept."""
    state = moment.state
    bank = state.bank if moment.since_reveal >= 0 else state.bank_before
    return text.format(
        contestant=state.contestant or "",
        hometown=state.hometown or "",
        title=title_of(canvas, state),
        bank=canvas.theme.money((state.winnings if state.demo else bank) or 0),
        top_prize=canvas.theme.money(state.top_prize or 0),
    )


def title_of(canvas: Canvas, state: BoardState) -> str:
    """Gives the game's title in the theme's words."""
    title = state.title or ""
    return canvas.theme.caption(key, title=title) if (key := TITLE_CAPTIONS.get(state.game or "")) else title


def draw_label(canvas: Canvas, moment: Moment[BoardState], slot: Slot, words: str | None, style: str) -> None:
    """Draws words that fill an element's box. `style` is used unless the layout names another."""
    element = slot.element
    canvas = _dimmed_for_a_move_or_loss(canvas, moment, slot)
    style = element.style or style
    letters = _draw_solid_line if style == LOCKUP_STYLE else Canvas.text
    draw_words(canvas, words or "", style, slot.width, slot.height, element.align, letters)


def _dimmed_for_a_move_or_loss(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> Canvas:
    return in_the_dark(canvas, max(slot.darkness, _DARKNESS_OF_A_LOSS * lights_out(moment)))


def _draw_solid_line(canvas: Canvas, words: str, style: str, size: int, width: int) -> None:
    canvas.composite(draw_solid_letters, words, style, size, width)


def has_logo(canvas: Canvas, state: BoardState) -> bool:
    return canvas.has_art("logo") or canvas.has_art(f"logo-{state.game}")


def draw_title(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the game's logo, or else the show's, or else the typed title."""
    for logo in (f"logo-{moment.state.game}", "logo"):
        if canvas.has_art(logo):
            _dimmed_for_a_move_or_loss(canvas, moment, slot).art(logo, slot.width, slot.height)
            return
    draw_label(canvas, moment, slot, title_of(canvas, moment.state), "title")


def _draw_title_in_game(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if moment.state.demo and not slot.neighbour("name"):
        draw_label(canvas, moment, slot, canvas.theme.caption("demo_title"), "prompt")
    elif slot.element.style or has_logo(canvas, moment.state):
        draw_title(canvas, moment, slot)
    else:
        lit = _dimmed_for_a_move_or_loss(canvas, moment, slot)
        lit.cached(draw_compact_lockup, title_of(canvas, moment.state), slot.width, slot.height, slot.element.align)


def draw_name(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the contestant's name, or the heading of a demonstration.

    With no contestant, the game's title stands here, unless the layout shows one.
    """
    state = moment.state
    if state.demo:
        draw_label(canvas, moment, slot, canvas.theme.caption("demo_title"), "name")
        return
    title = "" if slot.neighbour("title") else title_of(canvas, state)
    draw_label(canvas, moment, slot, state.contestant or title, "name")


def draw_portrait(canvas: Canvas, photo: str | None, slot: Slot) -> None:
    if photo and canvas.has_photo(photo):
        size = min(slot.width, slot.height)
        canvas.photo(photo, round(size * 0.44) * 2)
        canvas.art("photo-frame", size)


def draw_photo(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if not moment.state.demo:
        draw_portrait(in_the_dark(canvas, slot.darkness), moment.state.photo, slot)


def _draw_bank(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the bank, at its old amount until the reveal.

    After a safe move it then counts to the new amount, except on the host's monitor. Otherwise it cuts to it.
    """
    state = moment.state
    progress = ramp(moment.since_reveal, 0, canvas.theme.design.timings.count)
    amount = state.bank
    style = "spent" if state.demo else slot.element.style or "money"
    if moment.since_reveal < 0:
        amount = state.bank_before or 0
    elif state.moved_safely and slot.stage.layout.kind != "host":
        amount = counting_amount(state.bank_before or 0, state.bank, progress)
        canvas = canvas.at(0, -round(slot.height * 0.05 * arc(progress)))
    elif state.beat == "lose":
        style = "money_lost"
        canvas = canvas.at(round(18 * shake(progress, 4)))
    size = round(slot.height * 0.62) if state.demo else slot.height  # Play money must not look like a prize.
    in_the_dark(canvas, slot.darkness).counter(amount, style, size, slot.width)


def _draw_usual_prompt(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_prompt(canvas, moment, slot, usual_prompt(canvas.theme, moment.state))


def draw_marks(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the tags that say "Demonstration" and "Rehearsal", if they apply.

    They stand side by side, or one under the other where they share their line with the title.
    """
    theme = canvas.theme
    state = moment.state
    marks = []
    if state.demo:
        marks.append((theme.caption("demo", winnings=theme.money(state.winnings or 0)), "safe.plate"))
    if moment.rehearsal_mark:
        marks.append((theme.caption("rehearsal"), "tag.notice"))
    if not marks:
        return
    lines = [(mark,) for mark in marks] if _shares_a_line_with_the_title(slot) else [tuple(marks)]
    for index, line in enumerate(lines):
        place = canvas.at(0, index * (slot.height + _MARK_GAP))
        place.cached(_draw_tags, line, slot.width, slot.height, slot.element.align)


def _shares_a_line_with_the_title(slot: Slot) -> bool:
    title = slot.neighbour("title")
    return title is not None and 2 * abs(title.y) < title.height and 2 * abs(title.x) < title.width + slot.width


def _draw_tags(canvas: Canvas, marks: tuple[tuple[str, str], ...], room: int, height: int, align: str) -> None:
    size = round(height * 0.78)
    natural_widths = [canvas.width_of(words, "name", size, room) for words, _ in marks]
    padding = len(marks) * (_MARK_MARGINS + _MARK_GAP) - _MARK_GAP
    share = min(1.0, max(1, room - padding) / max(1, sum(natural_widths)))
    widths = [round(width * share / 2) * 2 + _MARK_MARGINS for width in natural_widths]
    total_width = sum(widths) + _MARK_GAP * (len(marks) - 1)
    left = {"left": -room // 2, "right": room // 2 - total_width}.get(align, -total_width // 2)
    for (words, tint), width in zip(marks, widths, strict=True):
        mark = canvas.at(left + width // 2)
        mark.art("tag", width, height, tint)
        mark.text(words, "name", size, width - _MARK_MARGINS + 4)
        left += width + _MARK_GAP


EVERY_GAMES_ELEMENTS: dict[str, DrawElement] = {
    "title": _draw_title_in_game,
    "name": draw_name,
    "photo": draw_photo,
    "bank": _draw_bank,
    "prompt": _draw_usual_prompt,
    "marks": draw_marks,
    "question": stake.draw_question,
    "keep": stake.draw_keep,
    "odds": stake.draw_odds,
    "status": host.draw_status,
    "notice": host.draw_notice,
}
