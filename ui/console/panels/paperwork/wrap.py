"""Walks through the end of the day. Its one button always does, or leads to, the first step that is not done."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from studio.show.for_operator.wrap import WrapStep
from ui.console.panels.tables import LIGHTS, TablePanel, TableRow
from ui.widgets import style
from ui.widgets.controls import Button, Note


class _Words(NamedTuple):
    name: str
    button: str


_STEPS: dict[WrapStep, _Words] = {
    "game": _Words("The last game is over", "Go to the game"),
    "reasons": _Words("Every ruling has a reason", "Give the reasons"),
    "seals": _Words("Every seal is opened", "Go to the chests"),
    "copies": _Words("The copies agree", "Settle the copies"),
    "papers": _Words("The paperwork is written", "Write the paperwork"),
    "audit": _Words("The record is verified", "Verify the record"),
    "backup": _Words("The show is backed up", "Back it up…"),
}


class WrapPanel(TablePanel):
    def __init__(self, actions: Mapping[WrapStep, Callable[[], object]]) -> None:
        super().__init__("The wrap", spacing=4)
        self.step: WrapStep | None = None  # the first that is not done
        self.what = Note(15)
        self.next = Button("", lambda: actions[self.step]() if self.step else None, key="Alt+N")
        self.add(self.what, self.next)

    def present(self, to_do: Mapping[WrapStep, str], is_busy: bool) -> None:
        """Shows how far the wrap has got. `to_do` has the steps that are not done, each with what is wrong or ""."""
        self.step = next((step for step in _STEPS if step in to_do), None)
        rows = []
        for step, words in _STEPS.items():
            mark, colour = LIGHTS["warning" if step == self.step else "unknown" if step in to_do else "good"]
            rows.append(TableRow(mark, words.name, "", colour))
        self.fill(rows)
        self.what.show_message(to_do[self.step] if self.step else "That is a wrap.")
        self.what.set_colours(style.AMBER if self.step else style.SAFE_TEXT)
        self.next.setText(f"{_STEPS[self.step].button} (Alt+N)" if self.step else "Nothing is left to do")
        self.next.setEnabled(self.step is not None and not is_busy)
