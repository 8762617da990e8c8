"""Works the preview as a designer does. Events go to the window, so Qt decides which widget is under the mouse."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.support import until

LEFT = Qt.MouseButton.LeftButton
NO_BUTTON = Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
CONTROL = Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


def write_theme(folder, text):
    folder.mkdir()
    (folder / "theme.toml").write_text(text, "utf-8")
    return folder


def seen(window):
    def is_up_to_date():
        QApplication.processEvents()
        window.viewport.repaint()
        return window.viewport.is_up_to_date

    until(is_up_to_date)
    return window.viewport.grab(window.viewport.picture_area.toRect()).toImage()


def press(window, key, keys=NO_KEYS):
    QTest.keyClick(window.windowHandle(), key, keys)


def text_of(window):
    return (window.theme.folder / "theme.toml").read_text("utf-8")


def selected(window):
    return [target.name for target in window.editor.selected]


def click(widget, point=None, keys=NO_KEYS):
    QApplication.processEvents()
    for form in widget.window().findChildren(QScrollArea):
        if form.isAncestorOf(widget):
            form.ensureWidgetVisible(widget)
    assert widget.isVisible()
    top = widget.window()
    QTest.mouseClick(top.windowHandle(), LEFT, keys, widget.mapTo(top, point or widget.rect().center()))


def click_tab(tab_bar, label):
    labels = [tab_bar.tabText(index) for index in range(tab_bar.count())]
    index = next(index for index, text in enumerate(labels) if text.startswith(label))
    click(tab_bar, tab_bar.tabRect(index).center())


def place_of_row(view, text):
    model = view.model()
    index = next(index for row in range(model.rowCount()) if (index := model.index(row, 0)).data() == text)
    view.scrollTo(index)
    return view.visualRect(index).center()


def choose(menu, text):
    click(menu)
    view = menu.view()
    popup = view.window()
    QTest.mouseMove(popup.windowHandle(), view.viewport().mapTo(popup, place_of_row(view, text)))
    click(view.viewport(), place_of_row(view, text))


def drop(widget, point, *paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    top = widget.window()
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        # Newer versions of Qt would rather have a QPointF, which our oldest does not take.
        event = kind(widget.mapTo(top, point), actions, files, LEFT, NO_KEYS)
        QApplication.sendEvent(top.windowHandle(), event)


class Canvas:
    """The mouse over the picture. Places are in the layout's pixels."""

    def __init__(self, window):
        self.window = window

    def point(self, x, y) -> QPoint:
        return self.window.viewport.canvas_to_widget.map(QPointF(x, y)).toPoint()

    def _in_window(self, place):
        return self.window.viewport.mapTo(self.window, self.point(*place))

    def click(self, place, keys=NO_KEYS):
        click(self.window.viewport, self.point(*place), keys)

    def hold(self, start, end, keys=NO_KEYS):
        QTest.mousePress(self.window.windowHandle(), LEFT, keys, self._in_window(start))
        place = QPointF(self._in_window(end))  # QTest cannot move the mouse with a key held.
        move = QMouseEvent(QMouseEvent.Type.MouseMove, place, self.window.mapToGlobal(place), NO_BUTTON, LEFT, keys)
        QApplication.sendEvent(self.window.windowHandle(), move)

    def let_go(self, place, keys=NO_KEYS):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, keys, self._in_window(place))

    def drag(self, start, end, keys=NO_KEYS):
        self.hold(start, end, keys)
        self.let_go(end, keys)
