"""The console's main page: the next game, the line check, the monitor, the contestant and TAKE."""

from collections.abc import Mapping

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.app.services.rundown_editor import RundownEditor
from studio.app.services.set_lights import SetLights
from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.monitor import Monitor
from ui.console.panels.name_field import NameField
from ui.console.panels.play.cards import CardsPanel
from ui.console.panels.play.chest_card_check import ChestCardCheckPanel
from ui.console.panels.play.contestant import ContestantPanel
from ui.console.panels.play.outputs import OutputsPanel
from ui.console.panels.play.start import StartPanel
from ui.console.panels.play.take import TakeActions, TakePanel
from ui.console.panels.play.throws import ThrowPanel
from ui.console.panels.setup.set_lights import LampStrip
from ui.console.panels.tables import LineCheckPanel
from ui.console.typing_guard import Action
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.style import GAP


class PlayPage(Page):
    title = "Play"
    key = "Esc"

    def __init__(
        self, submit: Submit, actions: TakeActions, editor: RundownEditor, lights: SetLights, theme: LoadedTheme
    ) -> None:
        super().__init__(submit)
        self.start_panel = StartPanel(submit)
        self.cards = CardsPanel(submit)
        self.chest_card_check = ChestCardCheckPanel(submit)
        self.line_check = LineCheckPanel()
        self.outputs = OutputsPanel(submit)
        self.monitor = Monitor(theme)
        self.lamps = LampStrip(lights)
        name_field = NameField(editor.contestants, self.attempt, lambda: self.note.show_message(""))
        self.contestant = ContestantPanel(submit, name_field, editor.contestants)
        self.take_panel = TakePanel(submit, actions)
        self.throws = ThrowPanel(actions.throws)
        self._throw_actions = actions.throws
        top = self._top()
        self.add_column(19, self.start_panel, self.cards, self.chest_card_check, self.line_check, tall=self.line_check)
        self.add_column(59, self.throws, top, self.take_panel, tall=top)

    def _top(self) -> QWidget:
        on_air = QVBoxLayout()
        on_air.addWidget(self.monitor, 1)
        on_air.addWidget(self.lamps)
        on_air.addWidget(self.outputs)
        top = QWidget()
        row = QHBoxLayout(top)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        row.addLayout(on_air, 64)
        row.addWidget(self.contestant, 36)
        return top

    def own_keys(self) -> Mapping[str, Action]:
        return self._throw_actions.reason_keys()

    def present(self, snapshot: Snapshot) -> None:
        """Shows a snapshot in the page's panels.

        Unlike the others, this page is kept up to date while it is hidden, because some of its keys still work.
        """
        super().present(snapshot)
        self.start_panel.present(snapshot)
        self.cards.present(snapshot)
        self.chest_card_check.present(snapshot)
        self.contestant.present(snapshot)
        self.outputs.present(snapshot)
        self.monitor.follow(snapshot.view)
