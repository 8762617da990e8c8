"""A text field with a menu of likely values beside it."""

import functools
from collections.abc import Callable, Mapping
from concurrent.futures import Future

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from ui.widgets.controls import Button, row
from ui.widgets.field import Field
from ui.widgets.threads.background import when_done
from ui.widgets.zoom import fix_size

Offered = Mapping[str, str]
"""The values, each with a description or none."""

Offers = Callable[[], Offered | Future[Offered]]
"""A function that gives the values each time that the menu opens. If it takes time, the menu is filled later."""


class OfferField(QWidget):
    def __init__(self, offers: Offers, adds: bool = False, browse: Callable[[], str] | None = None) -> None:
        """Builds the field. If it `adds`, a choice goes on the end of a list. `browse` asks for a file, or gives ""."""
        super().__init__()
        self.field = Field(in_form=True)
        self.offers = offers
        self._adds = adds
        self._browse = browse
        self.more_actions: dict[str, Callable[[], None]] = {}  # by their words, for the foot of the menu
        self.button = Button("▼", self._open_menu)
        self.button.setStyleSheet("font-size: 11px")
        self.button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        fix_size(self.button, width=34)
        self.setLayout(row(self.field, self.button, wide=self.field))
        self.setFocusProxy(self.field)

    def choose(self, value: str) -> None:
        before = self.field.text().strip()
        self.field.setText(f"{before}, {value}" if self._adds and before else value)

    def _open_menu(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        offered = self.offers()
        if isinstance(offered, Future):
            menu.addAction("Looking…").setEnabled(False)
            when_done(offered, menu, lambda answer: self._fill(menu, answer.result()))
        else:
            self._fill(menu, offered)
        menu.popup(self.field.mapToGlobal(self.field.rect().bottomLeft()))

    def _fill(self, menu: QMenu, offered: Offered) -> None:
        menu.clear()
        for value, description in offered.items():
            text = f"{value}    ({description})" if description else value
            menu.addAction(text.replace("&", "&&"), functools.partial(self.choose, value))
        if self._browse:
            menu.addAction("Browse…", self._choose_by_browsing)
        for words, action in self.more_actions.items():
            menu.addAction(words, action)
        if menu.isEmpty():
            menu.addAction("None was found. Type it.").setEnabled(False)

    def _choose_by_browsing(self) -> None:
        chosen = self._browse() if self._browse else ""
        if chosen:
            self.choose(chosen)
