"""The strip under the header: a tab for each page, and a flag for each thing that is out of the ordinary."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import KeyButton
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.zoom import fix_size


class Tabs(QWidget):
    def __init__(self, pages: Sequence[type[Page]], turn_to: Callable[[type[Page]], None]) -> None:
        super().__init__()
        fix_size(self, height=44)
        self.tabs = {page: KeyButton(page.title, page.key, 16, 44) for page in pages}
        self.flags = FittedLabel(20, 700)
        self.flags.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.flags.setContentsMargins(8, 0, 8, 0)
        strip = QHBoxLayout(self)
        strip.setContentsMargins(10, 0, 10, 0)
        strip.setSpacing(4)
        for page, tab in self.tabs.items():
            tab.clicked.connect(lambda _, page=page: turn_to(page))
            strip.addWidget(tab, 2)
        strip.addWidget(self.flags, 5)

    def present(self, open_page: type[Page], to_do: Mapping[type[Page], int]) -> None:
        """Marks the open page's tab, and those with things waiting. `to_do` counts those things for each page."""
        for page, tab in self.tabs.items():
            count = to_do.get(page)
            colour = style.ATTENTION if count else style.PANEL
            label = f"{page.title} ({count})" if count else page.title
            tab.present(True, style.NEXT if page is open_page else colour, label)

    def present_flags(self, snapshot: Snapshot, keyboard_is_locked: bool) -> None:
        view = snapshot.view
        flags = {
            "ON HOLD": view["hold"],
            f"{view['card'].upper()} ON AIR": view["card"],
            "GAME CLEARED" if view["card"] else "GRAPHICS CLEARED": not view["visible"],
            "DEMONSTRATION": view["demo"],
            "PICK-UP": view["cause"] == "pickup",
            "LINE-UP ON AIR": view["lineup"],
            "REMOTES LOCKED": snapshot.state.carried_over.locked,
            "KEYBOARD LOCKED": keyboard_is_locked,
        }
        self.flags.setText(" · ".join(flag for flag, raised in flags.items() if raised))
        self.flags.set_colours(style.WINDOW_BACKGROUND, style.ATTENTION if any(flags.values()) else "transparent")
