"""The other console: handing the show over to it, and writing the kit from which it is set up."""

from studio.app.services.kit_writer import KitWriter
from studio.app.services.show_setup import ShowSetup
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.studio.kit import KitPanel
from ui.console.panels.studio.part import PartPanel
from ui.widgets.controls import Note, row
from ui.widgets.two_press_button import TwoPressButton

_HOW_TO_HAND_OVER = (
    "The other console takes the show, and this one becomes its spare. Then move the devices' cables across."
)


class SparePanel(PartPanel):
    def __init__(self, page: Page, setup: ShowSetup, write_kit: KitWriter) -> None:
        super().__init__()
        self._setup = setup
        name = setup.folder.resolve().name
        self.other_console = Note(17)
        self.hand_over = TwoPressButton(
            "&Hand the show over",
            lambda: page.attempt(setup.hand_over()),
            lambda: f"Hand {name} over. {_HOW_TO_HAND_OVER}",
        )
        self.kit = KitPanel(write_kit, name)
        self.lay_out(row(self.other_console, self.hand_over, wide=self.other_console), self.kit)

    def tick(self, snapshot: Snapshot) -> None:
        self.hand_over.setEnabled(self._setup.can_hand_over)
        self.other_console.show_message(self._describe_other_console(snapshot))

    def _describe_other_console(self, snapshot: Snapshot) -> str:
        status = self._setup.spare_status
        if not status:
            return "No spare is following this show."
        if snapshot.state.unfinished and self._setup.has_a_level_spare:
            return f"It is {status}. The show can be handed over between games."
        return f"It is {status}. {_HOW_TO_HAND_OVER}" if self._setup.can_hand_over else f"It is {status}."
