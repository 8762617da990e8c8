"""The tabs above the picture, one for each of the theme's layouts, and the dialog that adds one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSpinBox, QTabBar, QWidget

from studio.common.errors import Refused
from studio.settings.board_settings import MAX_CANVAS_SIDE, MIN_CANVAS_SIDE, SHIPPED_LAYOUTS
from ui.preview.controls.look import bar, icon_button, main_button, quiet_label
from ui.preview.editing.layout_editor import LayoutEditor
from ui.preview.editing.new_layout import new_layout
from ui.widgets.controls import Button, Note


class LayoutTabs(QWidget):
    def __init__(self, editor: LayoutEditor) -> None:
        super().__init__()
        self._editor = editor
        self._names: list[str] = []
        self._just_added = ""
        self.tabs = QTabBar(expanding=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._about = quiet_label()
        self.add_button = icon_button("add", "Add a layout", lambda: NewLayoutDialog(self, editor).open())
        self.setLayout(bar(self.tabs, self.add_button, None, self._about, margins=(12, 0)))
        self.tabs.currentChanged.connect(lambda index: editor.choose_layout(self._names[index]))
        editor.changed.connect(self._refresh)
        self._refresh()

    def add_layout(self, typed_name: str, width: int, height: int) -> None:
        open_theme = self._editor.open_theme
        self._just_added, keys = new_layout(open_theme.theme, typed_name, self._editor.layout, width, height)
        open_theme.change(f"add the layout {self._just_added}", keys)

    def _refresh(self) -> None:
        names = list(self._editor.open_theme.theme.layouts)
        if self._just_added in names:
            name, self._just_added = self._just_added, ""
            self._editor.choose_layout(name)
        layout = self._editor.layout
        self.tabs.blockSignals(True)
        if names != self._names:
            self._names = names
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in names:
                self.tabs.addTab(name.capitalize())
        self.tabs.setCurrentIndex(names.index(layout.name))
        self.tabs.blockSignals(False)
        self._about.setText(f"{SHIPPED_LAYOUTS.get(layout.name, 'Your own')}  ·  {layout.width} × {layout.height}")


class NewLayoutDialog(QDialog):
    def __init__(self, tabs: LayoutTabs, editor: LayoutEditor) -> None:
        super().__init__(tabs)
        self.setWindowTitle("Add a layout")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._tabs = tabs
        self.name = QLineEdit(placeholderText="side-wall")
        self.sides = [
            QSpinBox(minimum=MIN_CANVAS_SIDE, maximum=MAX_CANVAS_SIDE, value=side, suffix=" px")
            for side in (editor.layout.width, editor.layout.height)
        ]
        for side in self.sides:
            side.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.note = Note()
        self.note.show_message(f"It starts as {editor.layout.name}, scaled to fit the new canvas.")
        add = main_button("Add the layout", self._add)
        add.setDefault(True)
        form = QFormLayout(self)
        form.setContentsMargins(18, 18, 18, 18)
        form.addRow(quiet_label("Name"), self.name)
        form.addRow(quiet_label("Canvas"), bar(self.sides[0], quiet_label("×"), self.sides[1], None))
        form.addRow(self.note)
        form.addRow(bar(None, Button("Cancel", self.reject), add))
        self.setMinimumWidth(380)

    def _add(self) -> None:
        try:
            self._tabs.add_layout(self.name.text(), *(side.value() for side in self.sides))
        except Refused as refusal:
            self.note.show_message(str(refusal), fault=True)
        else:
            self.accept()
