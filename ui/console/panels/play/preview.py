"""The preview monitor: what the next TAKE, stand-by or card will put on air."""

import functools
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QVBoxLayout

from studio.common.errors import Refused
from studio.games.interface import Rules
from studio.show.booking import Booking
from studio.show.cards import CardKind
from studio.show.for_operator.preview import (
    Preview,
    booking_to_preview,
    preview_of_card,
    preview_of_start,
    preview_of_take,
)
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.panels.monitor import CaptionedScreen, Monitor
from ui.widgets import style
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.threads.background import when_done

_DELAY_MS = 25  # Drawing holds Python's lock, so the step that changed the preview reaches the boards first.
_VEIL = "rgba(14, 16, 20, 200)"


class PreviewPanel(CaptionedScreen):
    """Its caption names the key that would air the picture, since Space does not air a card."""

    def __init__(self, monitor: Monitor, read_rules: Callable[[Booking], Future[Rules]]) -> None:
        super().__init__(monitor)
        self.monitor = monitor
        self.shown = Preview()
        self._read_rules = read_rules
        self._rules: tuple[object, Future[Rules]] | None = None  # the latest reading, and what it was for
        self.words = FittedLabel(22, 600)
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words.setContentsMargins(24, 8, 24, 8)
        over_the_picture = QVBoxLayout(monitor)
        over_the_picture.setContentsMargins(0, 0, 0, 0)
        over_the_picture.addWidget(self.words)
        self._drawing = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._drawing.timeout.connect(self._draw)
        self._starting: Booking | None = None
        self._beat_id: int | None = None
        self.reveal = QTimer(self, singleShot=True)  # It runs until the board has shown what a chest holds.

    def present(self, snapshot: Snapshot, chosen: Booking | None, card: CardKind | None, recapped_game: int) -> None:
        """Previews `card` if there is one, and otherwise what comes next. `chosen` is a line of the running order."""
        self._time_the_reveal(snapshot)
        self._starting = booking = None if card or self.reveal.isActive() else booking_to_preview(snapshot, chosen)
        if self.reveal.isActive():
            self._show(keys.TAKE, Preview(notice="Wait for the reveal"))
        elif card:
            self._show(keys.CARDS[f"card/{card}"], preview_of_card(card, snapshot, recapped_game))
        elif booking and snapshot.console_state.value.plays:
            wanted = (booking.game, booking.rules, snapshot.rule_files, snapshot.state.beat_id, snapshot.standing_by)
            if self._rules is None or self._rules[0] != wanted:
                self._rules = wanted, self._read_rules(booking)
            key = keys.TAKE if snapshot.standing_by else f"{keys.NEXT}, {keys.TAKE}"
            when_done(self._rules[1], self, functools.partial(self._show_start, key, booking))
            if not self._rules[1].done():
                self._show(key, Preview())
        else:
            self._show(keys.TAKE, preview_of_take(snapshot))

    def _time_the_reveal(self, snapshot: Snapshot) -> None:
        state, before, self._beat_id = snapshot.state, self._beat_id, snapshot.state.beat_id
        if before in (None, state.beat_id):
            return
        self.reveal.stop()
        game = state.game
        if game and game.rules.has_loading and state.cause == "play" and (wait := snapshot.reveal_seconds(game.beats)):
            self.reveal.start(round(wait * 1000))

    def _show_start(self, key: str, booking: Booking, rules: Future[Rules]) -> None:
        if booking != self._starting or self._rules is None or rules is not self._rules[1]:
            return
        try:
            self._show(key, preview_of_start(booking, rules.result()))
        except Refused as fault:
            self._show(key, Preview(notice=f"This game cannot start. {fault}"))

    def _show(self, key: str, preview: Preview) -> None:
        if preview.view != self.shown.view:
            self._drawing.start()
        self.shown = preview
        self.caption.setText(f"PREVIEW · {key}: {preview.what}" if preview.view else "PREVIEW")
        self.caption.set_colours(style.TEXT, style.NEXT if preview.view else style.CONTROL)
        if not self._drawing.isActive():
            self._show_words()

    def _draw(self) -> None:
        if self.shown.view:
            self.monitor.cut_to(self.shown.view)
        self._show_words()

    def _show_words(self) -> None:
        preview = self.shown
        self.words.setText(preview.notice or ("" if preview.view else "Nothing to take"))
        self.words.set_colours(style.TEXT if preview.notice else style.DIMMED, _VEIL if preview.view else style.PANEL)
        self.words.setVisible(bool(self.words.text()))
