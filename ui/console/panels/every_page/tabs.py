"""The strip under the header: the four places, the pages of the open one, and the Chests when they need attention."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QHBoxLayout, QWidget

from ui.console.pages.chests import ChestsPage
from ui.console.pages.page import Page
from ui.console.places import PAGES, PLACES
from ui.widgets import style
from ui.widgets.basic import KeyButton
from ui.widgets.zoom import fix_size

_PAGE_WIDTH = 84


class Tabs(QWidget):
    def __init__(self, turn_to: Callable[[type[Page]], None]) -> None:
        super().__init__()
        self.places = {place: KeyButton(place.title, place.pages[0].key, 17, 44) for place in PLACES}
        alone = {place.pages[0] for place in PLACES if len(place.pages) == 1}
        self.pages = {page: KeyButton(page.title, page.key, 15, 44) for page in PAGES if page not in alone}
        strip = QHBoxLayout(self)
        strip.setContentsMargins(0, 0, 0, 0)
        strip.setSpacing(4)
        strip.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        for place, tab in self.places.items():
            tab.clicked.connect(lambda _, page=place.pages[0]: turn_to(page))
            fix_size(tab, width=102)
            strip.addWidget(tab)
        strip.addSpacing(12)
        for page, tab in self.pages.items():
            tab.clicked.connect(lambda _, page=page: turn_to(page))
            fix_size(tab, width=_PAGE_WIDTH)
            if page is not ChestsPage:  # The window gives that one a place that is always the same.
                strip.addWidget(tab)

    def present(self, open_page: type[Page], to_do: Mapping[type[Page], int]) -> None:
        """Marks the open page, and those with things waiting. `to_do` counts those things for each page."""
        in_sight = {ChestsPage} if to_do.get(ChestsPage) or open_page is ChestsPage else set[type[Page]]()
        for place, tab in self.places.items():
            count = sum(to_do.get(page, 0) for page in place.pages)
            is_open = open_page in place.pages
            colour = style.NEXT if is_open else style.ATTENTION if count else style.PANEL
            tab.present(True, colour, f"{place.title} ({count})" if count else place.title)
            in_sight |= set(place.pages) if is_open else set()
        for page, tab in self.pages.items():
            tab.setVisible(page in in_sight)
            colour = style.ATTENTION if to_do.get(page) else style.WINDOW_BACKGROUND
            tab.present(True, style.LINE if page is open_page else colour)
