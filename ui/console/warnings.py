"""The warnings that the window adds to the show's own, for the banner and the line check."""

from studio.common.health import Health
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.typing_guard import TypingGuard


def typing_warnings(typing: TypingGuard, is_on_play_page: bool) -> list[Health]:
    if not typing.is_wary:
        return []
    advice = f"That looked like words, so nothing was done. {keys.NOTE} makes a note, and Esc frees the keys."
    if typing.cut_a_word_short:
        advice = f"That looked like words, but the keys just before it acted. Check the log. {keys.UNDOS[1]} undoes."
    elif not is_on_play_page:
        advice = "Nothing was done: letters and digits are moves only on the Play page. Esc goes there."
    return [Health("Keyboard", "warning", "typing", advice, stops_play=True)]


def snapshot_warnings(snapshot: Snapshot) -> list[Health]:
    alarm = [Health("Card", "bad", "differs", snapshot.card_alarm)] if snapshot.card_alarm else []
    recap = [Health("Recap", "warning", "two currencies", snapshot.recap.warning)] if snapshot.recap.left_out else []
    return [*alarm, *recap, *_chest_warning(snapshot), *_second_prize_warning(snapshot), *_cut_down_warning(snapshot)]


def _chest_warning(snapshot: Snapshot) -> list[Health]:
    warning = snapshot.prompts.warning
    history = snapshot.state.history
    if history is None or warning in ("", _words_on_second_prize(snapshot)):
        return []
    if history.seen_but_closed:
        return [Health("Chests", "warning", "value known", f"{warning} {keys.REDRAW} does that.")]
    return [Health("Chests", "warning", "refill them", warning)]


def _second_prize_warning(snapshot: Snapshot) -> list[Health]:
    words = _words_on_second_prize(snapshot)
    return [Health("Contestant", "warning", "has played", words)] if words else []


def _words_on_second_prize(snapshot: Snapshot) -> str:
    if snapshot.standing_by is None or not snapshot.prompts.warning:  # This spares a search, ten times a second.
        return ""
    return snapshot.warning_of_second_prize(snapshot.standing_by)


def _cut_down_warning(snapshot: Snapshot) -> list[Health]:
    if not snapshot.is_cut_down:
        return []
    advice = "The names are too long to send whole, so the boards show less. Shorten them, or clear the host's line."
    return [Health("Names", "warning", "cut down", advice)]
