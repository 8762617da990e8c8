"""The console's main page: the preview beside the programme, the contestant and TAKE."""

import functools
from collections.abc import Mapping

from PySide6.QtWidgets import QVBoxLayout

from studio.app.services.rundown_editor import RundownEditor
from studio.app.services.set_lights import SetLights
from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.console.panels.every_page.running_order import RunningOrder
from ui.console.panels.monitor import Monitor, Programme, ScreenRow
from ui.console.panels.name_field import NameField
from ui.console.panels.play.cards import CardsPanel
from ui.console.panels.play.contestant import ContestantPanel
from ui.console.panels.play.host_line import HostLine
from ui.console.panels.play.preview import PreviewPanel
from ui.console.panels.play.take import TakeActions, TakePanel
from ui.console.panels.play.throws import ThrowPanel
from ui.console.panels.studio.set_lights import LampStrip
from ui.console.typing_guard import Action
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.controls import row
from ui.widgets.style import GAP


class PlayPage(Page):
    title = "Play"
    key = "Esc"
    shows_the_game = True

    def __init__(
        self,
        submit: Submit,
        actions: TakeActions,
        order: RunningOrder,
        editor: RundownEditor,
        lights: SetLights,
        theme: LoadedTheme,
    ) -> None:
        super().__init__(submit)
        self._order = order
        self._throw_actions = actions.throws
        self.monitor = Monitor(theme, style.PANEL)
        self.programme = Programme(self.monitor)
        self.preview = PreviewPanel(Monitor(theme, style.PANEL), editor.rules_of)
        self.lamps = LampStrip(lights)
        self.cards = CardsPanel(submit)
        self.host_line = HostLine(submit)
        name_field = NameField(editor.contestants, self.attempt, lambda: self.note.show_message(""))
        self.throws = ThrowPanel(actions.throws)
        self.contestant = ContestantPanel(name_field, editor.contestants, self.throws, self.note)
        self.take_panel = TakePanel(actions)
        order.choice_changed.connect(self._present_what_is_next)
        self.cards.looked_at_changed.connect(self._present_what_is_next)
        self.preview.reveal.timeout.connect(self._present_what_is_next)
        self._lay_out()

    def _lay_out(self) -> None:
        under_them = row(self.cards, self.host_line)
        under_them.setSpacing(GAP)
        column = QVBoxLayout()
        column.setSpacing(8)
        column.addWidget(ScreenRow(self.preview, self.programme), 100)
        column.addWidget(self.lamps)
        column.addLayout(under_them)
        column.addWidget(self.contestant, 2)
        column.addWidget(self.take_panel, 3)
        self.columns.addLayout(column)

    def own_keys(self) -> Mapping[str, Action]:
        previews = {key: functools.partial(self.cards.look_at_or_away, kind) for kind, key in keys.PREVIEWS.items()}
        return {**previews, **self._throw_actions.reason_keys()}

    def opened_with(self, key: str) -> None:
        self._order.choose(None)
        self.cards.look_at(None)

    def step_through_rows(self, by: int) -> None:
        self._order.step(by)

    def present(self, snapshot: Snapshot) -> None:
        """Shows a snapshot in the page's panels.

        Unlike the others, this page is kept up to date while it is hidden, because some of its keys still work.
        """
        super().present(snapshot)
        self.monitor.follow(snapshot.view)
        self.programme.present(snapshot)
        self.contestant.present(snapshot)
        self.host_line.present(snapshot)
        self._present_what_is_next()

    def _present_what_is_next(self) -> None:
        snapshot, chosen = self.snapshot, self._order.chosen
        recapped_game = chosen.recapped_game if chosen else 0
        self.cards.present(snapshot, recapped_game)
        commands = snapshot.prompts.available_commands
        wants_recap = recapped_game and "card/recap" in commands and "take" not in commands
        card = self.cards.looked_at or ("recap" if wants_recap else None)
        self.preview.present(snapshot, chosen.booking if chosen else None, card, recapped_game)
