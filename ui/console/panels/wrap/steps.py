"""Walks through the end of the day. Its one button always does, or leads to, the first step that is not done."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from studio.show.for_operator.wrap import WrapStep
from ui.console.panels.tables import LIGHTS, TablePanel, TableRow
from ui.widgets import style
from ui.widgets.controls import Button, Note


class _Words(NamedTuple):
    name: str
    button: str


_STEPS: dict[WrapStep, _Words] = {
    "game": _Words("Finish the last game", "Go to the game"),
    "settle": _Words("Settle everything", "Go to the Settle page"),
    "seals": _Words("Open every seal", "Go to the chests"),
    "papers": _Words("Write the paperwork", "Write the paperwork"),
    "audit": _Words("Verify the record", "Verify the record"),
    "backup": _Words("Back the show up", "Back it up…"),
}
STEPS_ON_OTHER_PAGES: tuple[WrapStep, ...] = ("game", "settle", "seals")
_WITHOUT_THE_MIRROR = "This was done without the mirror, and says so. Do it again with the mirror within reach."


class WrapPanel(TablePanel):
    def __init__(self, actions: Mapping[WrapStep, Callable[[], object]]) -> None:
        super().__init__("The wrap", spacing=4)
        self.is_rehearsing = False  # Steps on other pages then lead to the Studio page, to go live.
        self.step: WrapStep | None = None  # the first that is not done
        self.what = Note(15)
        self.next = Button("", lambda: actions[self.step]() if self.step else None, key="Alt+N")
        self.add(self.what, self.next)

    def present(self, to_do: Mapping[WrapStep, str], is_busy: bool, uncompared: Collection[WrapStep] = ()) -> None:
        """Shows how far the wrap has got. `to_do` has the steps that are not done, each with what is wrong or "".

        The `uncompared` steps were done without the mirror. They hold no other step up, and come round again last.
        """
        if not to_do:
            to_do = dict.fromkeys(uncompared, _WITHOUT_THE_MIRROR)
        self.step = next((step for step in _STEPS if step in to_do), None)
        rows = []
        for step, words in _STEPS.items():
            needs_a_look = step == self.step or step in uncompared
            mark, colour = LIGHTS["warning" if needs_a_look else "unknown" if step in to_do else "good"]
            rows.append(TableRow(mark, words.name, "", colour))
        self.fill(rows)
        self.what.show_message(to_do[self.step] if self.step else "That is a wrap.")
        self.what.set_colours(style.ATTENTION if self.step else style.GOOD_TEXT)
        button = _STEPS[self.step].button if self.step else ""
        if self.is_rehearsing and self.step in STEPS_ON_OTHER_PAGES:
            button = "Go to the Studio page"
        self.next.setText(f"{button} (Alt+N)" if button else "Nothing is left to do")
        self.next.setEnabled(self.step is not None and not is_busy)
