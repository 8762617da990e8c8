"""Holds the console's pages, of which one is open."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from ui.console.pages.page import Page
from ui.widgets.zoom import zoom_fixed_sizes


class PageStack(QStackedWidget):
    """A page is made when it is first opened, so that a restarted console is back sooner. It then keeps its drafts."""

    def __init__(self) -> None:
        super().__init__()
        self.makers: Mapping[type[Page], Callable[[], Page]] = {}
        self.made: dict[type[Page], Page] = {}
        # A page's wish for more room is ignored, so that the columns beside it keep their widths.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def page(self) -> Page:
        page = self.currentWidget()
        assert isinstance(page, Page)
        return page

    def make(self, kind: type[Page]) -> Page:
        if kind not in self.made:
            self.made[kind] = self.makers[kind]()
            self.addWidget(self.made[kind])
            zoom_fixed_sizes(self.made[kind])
        return self.made[kind]

    def turn_to(self, kind: type[Page]) -> None:
        page = self.make(kind)
        if page is not self.page:
            self.page.forget_refusal()
        self.window().setFocus()  # Otherwise the page's first field would take the keyboard.
        self.setCurrentWidget(page)

    def finish(self) -> None:
        for page in self.made.values():
            page.hide()
            page.finish()
