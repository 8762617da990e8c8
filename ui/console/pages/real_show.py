"""The page that leads from a throw-away rehearsal to a real show. It stands in the Show page's place."""

from collections.abc import Callable

from studio.show.commands import Submit
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Note
from ui.widgets.two_press_button import TwoPressButton

_ABOUT = "This rehearsal has simulated hardware, is thrown away when it ends, and can never go live."


class RealShowPage(Page):
    title = "Real show"
    key = "Ctrl+O"

    def __init__(self, submit: Submit, leave_for_real_show: Callable[[], None]) -> None:
        super().__init__(submit)
        about = Note(20)
        self.go_on = TwoPressButton(
            "&Go on to a real show",
            leave_for_real_show,
            lambda: "End this rehearsal. You can then make a new show, or open one.",
            style.NEXT,
        )
        panel = Panel("Ready to tape?")
        panel.add(about, self.go_on)
        panel.column.addStretch()
        self.add_column(1, panel)
        about.show_message(_ABOUT)
