"""Holds the preview's picture, and while a comparison is on, puts another theme's beside it with what differs below."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from studio.common.errors import Refused
from studio.common.processes.threads import run_in_daemon_thread
from ui.graphics.theme_reloader import ThemeReloader
from ui.preview.controls.look import bar, quiet_label
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.panels.source import SourcePanel
from ui.preview.picture.transport import Transport
from ui.preview.picture.viewport import Viewport
from ui.preview.sign_off.compare_button import CompareButton
from ui.preview.sign_off.difference_list import DifferenceList
from ui.preview.sign_off.differences import Compared, compare_themes
from ui.preview.sign_off.other_picture import OtherPicture
from ui.preview.sign_off.other_side import OtherSide, as_it_is_now
from ui.widgets.basic import Label
from ui.widgets.controls import Button
from ui.widgets.threads.background import when_done

_LOOK_AT_THE_AIR_MS = 2000
_SMALLEST_PICTURE = QSize(200, 80)
_WIDEST_SIDE_BY_SIDE = 2.5  # Canvases of a wider shape stand one above the other.
_MARGINS_OF_A_PICTURE = 40
_MOST_SHARE_FOR_PICTURES = 0.75  # of the height
_HEADING_HEIGHT = 54


class _Side(QWidget):
    """A picture, under its theme's name and hash."""

    def __init__(self, picture: QWidget, *buttons: QWidget) -> None:
        super().__init__()
        self.name = Label(size=17, weight=600, elastic=True)
        self.about = quiet_label(elastic=True)
        self.heading = QWidget()
        self.heading.setFixedHeight(_HEADING_HEIGHT)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.name)
        words.addWidget(self.about)
        row = bar(words, *buttons)
        row.setStretchFactor(words, 1)
        row.setContentsMargins(20, 10, 20, 0)
        self.heading.setLayout(row)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.heading)
        column.addWidget(picture, 1)

    def present(self, name: str, look: str, about: str) -> None:
        self.name.setText(f"{name}  ·  {look}" if look else name)
        self.about.setText(about)


class Comparison(QWidget):
    toggled = Signal(bool)  # A comparison has begun, or has stopped.

    def __init__(self, open_theme: OpenTheme, viewport: Viewport, source: SourcePanel, transport: Transport) -> None:
        super().__init__()
        self.other: OtherSide | None = None
        self.button = CompareButton(open_theme)  # The window puts it in its top bar.
        self.stop_button = Button("Stop comparing", self.stop)
        self.picture = OtherPicture(viewport, source, transport)
        self.left, self.right = _Side(viewport), _Side(self.picture, self.stop_button)
        self.differences = DifferenceList()
        self._open_theme = open_theme
        self._viewport = viewport
        self._usual_minimum = viewport.minimumSize()
        self._reloader: ThemeReloader | None = None
        self._comparing: Future[Compared] | None = None
        self._has_changed_meanwhile = False
        self._following = QTimer(self, singleShot=True, interval=0)
        self._looking_at_the_air = QTimer(self, singleShot=True, interval=_LOOK_AT_THE_AIR_MS)
        self._lay_out()

        self.button.chosen.connect(self.compare_with)
        self._following.timeout.connect(self._follow)
        self._looking_at_the_air.timeout.connect(self._look_at_the_air)
        open_theme.changed.connect(self._compare)
        open_theme.broken.connect(self._compare)
        viewport.installEventFilter(self)
        self.stop()

    def compare_with(self, other: OtherSide) -> None:
        self._stop_loading()
        if self.other is None:
            self.toggled.emit(True)
        self.other = other
        self.picture.show_words(f"Loading {other.name}…")
        self._reloader = ThemeReloader(other.folder, self, load_now=True)
        self._reloader.loaded.connect(partial(self.picture.show_theme, name=other.name))
        self._reloader.failed.connect(lambda: self.picture.show_words(f"{other.name} does not load.", fault=True))
        self._reloader.loaded.connect(self._compare)
        self._reloader.failed.connect(self._compare)
        self._looking_at_the_air.start()
        self.differences.forget()
        self._compare()
        self._arrange()

    def stop(self) -> None:
        self._stop_loading()
        if self.other:
            self.toggled.emit(False)
        self.other = None
        self.picture.show_words("")
        self._arrange()

    def _stop_loading(self) -> None:
        if reloader := self._reloader:
            if reloader.converter:
                reloader.converter.cancel()
            reloader.blockSignals(True)
            reloader.deleteLater()
        self._reloader = None

    # The pictures

    def _lay_out(self) -> None:
        self.picture.viewport.setMinimumSize(_SMALLEST_PICTURE)
        self._pictures = QWidget()
        self._sides = QBoxLayout(QBoxLayout.Direction.LeftToRight, self._pictures)
        self._sides.addWidget(self.left, 1)
        self._sides.addWidget(self.right, 1)
        whole = QVBoxLayout(self)
        whole.addWidget(self._pictures, 1000)  # They take all the height that they can use.
        whole.addWidget(self.differences, 1)
        for layout in (self._sides, whole):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)

    def _arrange(self) -> None:
        for widget in (self.left.heading, self.right, self.differences):
            widget.setVisible(self.other is not None)
        self._viewport.setMinimumSize(_SMALLEST_PICTURE if self.other else self._usual_minimum)
        canvas = self._viewport.board_layout
        aspect = canvas.width / canvas.height
        rows, columns = (2, 1) if aspect > _WIDEST_SIDE_BY_SIDE else (1, 2)
        direction = QBoxLayout.Direction.TopToBottom if rows > 1 else QBoxLayout.Direction.LeftToRight
        self._sides.setDirection(direction)
        picture_height = (self.width() / columns - _MARGINS_OF_A_PICTURE) / aspect + _MARGINS_OF_A_PICTURE
        height = min(rows * (picture_height + _HEADING_HEIGHT), self.height() * _MOST_SHARE_FOR_PICTURES)
        self._pictures.setMaximumHeight(round(height) if self.other else self.maximumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.other and event.type() == QEvent.Type.Paint:  # Whatever changes in the picture ends in a repaint.
            self._following.start()
        return False

    def _follow(self) -> None:
        self._arrange()
        self.picture.follow()

    # The hashes and the differences

    def _compare(self) -> None:
        """Compares the two afresh. Until that is done, no hash and no verdict stands that may have become untrue."""
        if self.other is None:
            return
        self._show_names(self.other, ("", ""))
        self.differences.verdict.show_message("Comparing…")
        self._has_changed_meanwhile = self._comparing is not None
        if self._comparing is None:
            self._comparing = run_in_daemon_thread(partial(compare_themes, self._open_theme.folder, self.other.folder))
            when_done(self._comparing, self, self._show_compared)

    def _show_compared(self, comparing: Future[Compared]) -> None:
        self._comparing = None
        if self._has_changed_meanwhile or self.other is None:
            self._compare()
            return
        try:
            compared = comparing.result()
        except Refused as fault:
            self.differences.show_fault(str(fault))
            return
        self._show_names(self.other, compared.hashes)
        names = f"{self._open_theme.folder.name}, which is open", f"{self.other.name}, {self.other.about}"
        self.differences.show_compared(compared, *names)

    def _show_names(self, other: OtherSide, hashes: tuple[str, str]) -> None:
        self.left.present(self._open_theme.folder.name, hashes[0], "the open theme")
        self.right.present(other.name, hashes[1], other.about)

    def _look_at_the_air(self) -> None:
        """Follows the show, so that what is called the look on air still is."""
        other = self.other
        if other is None or other.show is None:
            return

        def follow(now: Future[OtherSide]) -> None:
            if self.other is other and now.result() != other:
                self.compare_with(now.result())
            self._looking_at_the_air.start()

        when_done(run_in_daemon_thread(partial(as_it_is_now, other)), self, follow)
