"""Leads from a throw-away rehearsal to a real show. It stands in the place of the list of what is ready."""

from collections.abc import Callable

from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Note
from ui.widgets.two_press_button import TwoPressButton

_ABOUT = "This rehearsal has simulated hardware, is thrown away when it ends, and can never go live."


class RealShowPanel(Panel):
    def __init__(self, leave_for_real_show: Callable[[], None]) -> None:
        super().__init__("Ready to tape?")
        about = Note(20)
        self.go_on = TwoPressButton(
            "&Go on to a real show",
            leave_for_real_show,
            lambda: "End this rehearsal. You can then make a new show, or open one.",
            style.NEXT,
        )
        self.add(about, self.go_on)
        self.column.addStretch()
        about.show_message(_ABOUT)
