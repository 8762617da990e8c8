"""The Check tab: what is wrong with this frame, and the whole theme check, which runs as a child process."""

import json
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from studio.common.money import DOLLARS
from studio.common.text import counted
from ui.graphics.checks.faults import Fault
from ui.graphics.theme_reloader import file_versions
from ui.preview.controls.look import bar, heading, main_button
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.editing.on_screen import OnScreen
from ui.preview.notices import shortened
from ui.preview.panels.source import SourcePanel
from ui.widgets import style
from ui.widgets.controls import Button, Note
from ui.widgets.threads.child_command import ChildCommand

_FAULTS_SHOWN = 3
_ABOUT = (
    "It plays every moment. It looks for words that are covered, faint, small, outside title safe or still in English, "
    "for dice that cannot be read, for stings that hide the camera, and for flashing."
)


class CheckPanel(QWidget):
    frame_checked = Signal(int)  # with the number of faults in the picture on screen

    def __init__(self, editor: LayoutEditor, source: SourcePanel, show_moment: Callable[[str, float], None]) -> None:
        super().__init__()
        self._editor = editor
        self._source = source
        self._show_moment = show_moment
        self._checked_picture: OnScreen | None = None
        self._faults: list[Fault] = []
        self._scope = ""
        self._has_changed = False  # since the check began
        self._checked_files: object = None
        self._checked_currency = source.currency
        self.frame = Note()
        self.verdict = Note()
        self.verdict.show_message(_ABOUT)
        self.job = ChildCommand()
        self.job.note.hide()
        self.this_layout = main_button("Check this layout", lambda: self._start(editor.layout.name))
        self.every_layout = Button("Every layout", lambda: self._start(""))
        self._cancel = Button("Stop", self.job.cancel)
        self.findings = QListWidget()
        self.findings.setWordWrap(True)
        self.findings.setStyleSheet(f"QListWidget::item {{ padding: 7px 4px; border-bottom: 1px solid {style.LINE}; }}")
        self.findings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.findings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.findings.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

        column = QVBoxLayout(self)
        column.setContentsMargins(14, 16, 14, 10)
        column.addWidget(heading("This frame"))
        column.addWidget(self.frame)
        column.addSpacing(10)
        column.addWidget(heading("The whole gallery"))
        column.addLayout(bar(self.this_layout, self.every_layout, self._cancel))
        for widget in (self.job, self.verdict, self.findings):
            column.addWidget(widget)

        self.job.busy.connect(self._on_busy)
        self.job.reported.connect(self._on_report)
        self.job.failed.connect(self._on_failure)
        self.findings.itemClicked.connect(lambda item: self.go_to(self.findings.row(item)))
        editor.changed.connect(self._check_frame)
        editor.open_theme.loaded.connect(self._on_theme_loaded)
        source.currency_changed.connect(self._update_verdict)
        self._on_busy(False)

    def go_to(self, row: int) -> None:
        """Shows the frame in which a fault was found, with its element selected."""
        fault = self._faults[row] if row < len(self._faults) else None
        if fault and fault.moment and fault.layout in self._editor.open_theme.theme.layouts:
            self._editor.choose_layout(fault.layout)
            self._show_moment(fault.moment, fault.time)
            self._editor.select([Target(fault.scene, fault.element)] if fault.element else [])

    def _check_frame(self) -> None:
        picture = self._editor.on_screen
        if picture is None or picture is self._checked_picture:
            return
        self._checked_picture = picture
        problems = list(dict.fromkeys(fault.problem for fault in picture.text_faults()))
        more = [f"And {len(problems) - _FAULTS_SHOWN} more."] if len(problems) > _FAULTS_SHOWN else []
        if problems:
            self.frame.show_warning("\n".join((*problems[:_FAULTS_SHOWN], *more)))
        elif picture.stage.layout.kind == "host":
            self.frame.show_message("Its standing text is on the screen, and large enough.")
        else:
            self.frame.show_message("Its standing text is title-safe, and large enough.")
        self.frame_checked.emit(len(problems))

    def _start(self, layout: str) -> None:
        self._editor.save_draft()
        self._scope = f"the {layout} layout" if layout else "every layout"
        if self._source.currency != DOLLARS:
            self._scope += f", with amounts like {self._source.currency.example}"
        self._has_changed = False
        self._checked_files = file_versions(self._editor.open_theme.folder)
        self._checked_currency = self._source.currency
        self._faults = []
        self.findings.clear()
        self.verdict.show_message("")
        arguments = ["check", f"--theme={self._editor.open_theme.folder}", *(["--layout", layout] if layout else [])]
        self.job.start([*arguments, self._source.currency_argument], f"Checking {self._scope}")

    def _on_busy(self, is_busy: bool) -> None:
        for button in (self.this_layout, self.every_layout):
            button.setEnabled(not is_busy)
        self._cancel.setEnabled(is_busy)
        self.job.progress.setVisible(is_busy)

    def _on_report(self, text: str) -> None:
        report = json.loads(text)
        self._faults = [Fault(**fault) for fault in report["faults"]]
        for fault in self._faults:
            self.findings.addItem(f"{fault.check.capitalize()} · {fault.where}\n{fault.problem}")
        for warning in report["warnings"]:
            item = QListWidgetItem(shortened(warning, self._editor.open_theme), self.findings)
            item.setForeground(QColor(style.ATTENTION))
        self._show_verdict()

    def _on_failure(self, text: str) -> None:
        self._scope = ""  # Nothing was checked, so there is no verdict to show again.
        self.verdict.show_message(text, fault=True)

    def _on_theme_loaded(self) -> None:
        """Notes whether the theme has changed since the check began.

        It compares the files, because an edit made just before the check is loaded after it began, yet was checked.
        """
        self._has_changed = file_versions(self._editor.open_theme.folder) != self._checked_files
        self._update_verdict()

    def _update_verdict(self) -> None:
        if self._scope and self.verdict.text():
            self._show_verdict()

    def _show_verdict(self) -> None:
        if self._has_changed:
            self.verdict.show_warning("The theme has changed since this check began. Check it again.")
        elif self._source.currency != self._checked_currency:
            self.verdict.show_warning(f"This check had amounts like {self._checked_currency.example}. Check it again.")
        elif self._faults:
            faults = counted(len(self._faults), "fault")
            self.verdict.show_message(f"{faults} in {self._scope}. Click one to see it.", fault=True)
        else:
            self.verdict.show_message(f"No faults in {self._scope}.")
            self.verdict.set_colours(style.GOOD_TEXT)
