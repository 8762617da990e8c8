"""The preview's window, which lays out the panels and connects them.

Five objects hold all that the panels show. `OpenTheme` is the theme's folder, through which every edit is made.
`LayoutEditor` is the layout on screen and what is selected in it. `Playback` chooses the moment, and the `Viewport`
draws it. `MotionEditor` has that moment's entrances and exits. An export is made by `studio render`, so this window
also turns what is on screen into its arguments.
"""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSplitter, QTabWidget, QVBoxLayout, QWidget

from ui.graphics.engine.sprites import LoadedTheme
from ui.outputs.keying import VideoSignal
from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.look import STYLE_SHEET
from ui.preview.editing.layout_editor import LayoutEditor
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.keys import Keys
from ui.preview.notices import Notice, StatusLine, shortened
from ui.preview.panels.check import CheckPanel
from ui.preview.panels.export import ExportKind, ExportPanel
from ui.preview.panels.files import FilesPanel
from ui.preview.panels.inspector import Inspector
from ui.preview.panels.layers import LayersPanel
from ui.preview.panels.motion import MotionPage
from ui.preview.panels.pages import Pages
from ui.preview.panels.source import SourcePanel
from ui.preview.panels.styles import StylePanel
from ui.preview.panels.timing import SoundPage, TimingPage
from ui.preview.panels.wording import WordingPage
from ui.preview.picture.caption_finder import REHEARSAL_CAPTION, CaptionFinder
from ui.preview.picture.element_finder import ElementFinder
from ui.preview.picture.handles import Handles
from ui.preview.picture.layout_tabs import LayoutTabs
from ui.preview.picture.playback import Playback
from ui.preview.picture.pose_outline import PoseOutline
from ui.preview.picture.scene_finder import SCENE_CHOICES, SceneChoice, choice_showing
from ui.preview.picture.transport import Transport
from ui.preview.picture.view_bar import ViewBar
from ui.preview.picture.viewport import Viewport
from ui.preview.sign_off.comparison import Comparison
from ui.preview.theme_bar import ThemeBar
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.panel import TimelinePanel
from ui.widgets.controls import Note

_LEFT_WIDTH = 236
_RIGHT_WIDTH = 330
_WARNINGS_SHOWN = 3


def _side(width: int, content: QWidget) -> QFrame:
    side = QFrame()
    side.setObjectName("side")
    side.setFixedWidth(width)
    column = QVBoxLayout(side)
    column.setContentsMargins(0, 0, 0, 0)
    column.addWidget(content)
    return side


class PreviewWindow(QWidget):
    def __init__(self, theme: Path, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self.setWindowTitle("Preview · mmc-studio")
        self.setStyleSheet(STYLE_SHEET)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.theme = OpenTheme(self)
        self.editor = LayoutEditor(self.theme)
        self.viewport = Viewport(LoadedTheme())
        self.handles = Handles(self.viewport, self.editor)
        self.transport = Transport(clock)
        self.source = SourcePanel()
        self.playback = Playback(self.source, self.transport, self.viewport, clock)
        self.motions = MotionEditor(self.editor, self.playback, self.transport, self.viewport)
        self.timeline = TimelinePanel(self.motions, self.playback, self.transport)
        self.comparison = Comparison(self.theme, self.viewport, self.source, self.transport)  # It holds the viewport.
        self.theme_bar = ThemeBar(self.theme, self.comparison.button)
        self.layouts = LayoutTabs(self.editor)
        self.view = ViewBar(self.viewport, self.handles, self.editor)
        self._finder = ElementFinder(self.viewport, self.editor)
        scene_labels = {choice: choice.label for choice in SCENE_CHOICES}
        self.scenes = ChoiceField(self._scene_on_screen, self.playback.show_scene, lambda: scene_labels)
        self.layers = LayersPanel(self.editor, self.scenes)
        self.checks = CheckPanel(self.editor, self.source, self.playback.show_moment)
        self.inspector = Inspector(self.editor)
        self.motion_page = MotionPage(self.motions)
        self.pose_outline = PoseOutline(self.handles, self.handles.places, self.motions)
        self.styles = StylePanel(self.theme)
        self.wording = WordingPage(self.theme, self._show_caption, self._show_street)
        self.timing = TimingPage(self.theme, self.playback.play_moment)
        self.style_pages = Pages(
            {"Look": self.styles, "Wording": self.wording, "Timing": self.timing, "Sound": SoundPage(self.theme)}
        )
        self.files = FilesPanel(self.theme, self.playback.play_slot)
        self.exports = ExportPanel(self._render_arguments)
        self.tabs = QTabWidget()
        self.fault = Note()
        self.status = StatusLine(self.theme)
        self.notice = Notice(self.theme, self.theme_bar.ask_to_copy, self.comparison)
        draggers = (self.handles, self.pose_outline, self.motions)
        self._keys = Keys(
            self.editor,
            self.motions,
            self.transport,
            self.timeline,
            self.source,
            self.layers,
            self.view.marquee,
            draggers,
        )
        self._lay_out()

        self.theme.loaded.connect(self._on_theme_loaded)
        self.files.layout_chosen.connect(self.editor.choose_layout)
        self.theme.broken.connect(self._on_theme_broken)
        self.editor.changed.connect(self._on_layout_changed)
        self.editor.words_wanted.connect(self._type_words)
        self.playback.moved.connect(self._on_picture_changed)
        self.playback.told.connect(self.status.message.setText)
        self.source.changed.connect(lambda: self.exports.setEnabled(self.source.watcher is None))
        self.comparison.toggled.connect(self.timeline.make_room)
        self.motions.changed.connect(lambda: self.status.hint.setText(self._keys.hint()))
        self.motion_page.visibility_changed.connect(self.pose_outline.setVisible)
        self.timeline.tracks.bar_chosen.connect(self._turn_to_motion)
        self.handles.pressed.connect(self.motions.give_up_the_keys)
        self.handles.pressed.connect(self.transport.pause)
        self.handles.pressed.connect(self._finder.look_closely)
        self.checks.frame_checked.connect(self._on_frame_checked)
        self.view.refused.connect(self.notice.show_refusal)
        self.view.told.connect(self.notice.hide)
        self.view.told.connect(self.status.message.setText)
        self.fault.show_message("")
        self.theme.open(theme)
        self.playback.start()
        self.setFocus()

    def _lay_out(self) -> None:
        left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        left.addWidget(self.source)
        left.addWidget(self.layers)
        left.setSizes([800, 1200])
        self.fault.setContentsMargins(20, 8, 20, 0)
        picture = QWidget()
        column = QVBoxLayout(picture)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.layouts, self.fault, self.comparison, self.view):
            column.addWidget(widget, int(widget is self.comparison))
        middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=3)
        middle.addWidget(picture)
        middle.addWidget(self.timeline)
        middle.setSizes([6800, 3200])
        self.tabs.setObjectName("crowded")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        pages = {
            "Element": self.inspector,
            "Motion": self.motion_page,
            "Style": self.style_pages,
            "Files": self.files,
            "Check": self.checks,
            "Export": self.exports,
        }
        for label, page in pages.items():
            self.tabs.addTab(page, label)
        row = QHBoxLayout()
        row.addWidget(_side(_LEFT_WIDTH, left))
        row.addWidget(middle, 1)
        row.addWidget(_side(_RIGHT_WIDTH, self.tabs))
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(1)
        whole.addWidget(self.theme_bar)
        whole.addLayout(row, 1)
        whole.addWidget(self.status)
        largest_that_fits = self.screen().availableSize() - QSize(8, 48)  # This leaves room for the window's frame.
        self.resize(largest_that_fits.boundedTo(QSize(1760, 960)))

    def _on_theme_loaded(self, loaded_theme: LoadedTheme) -> None:
        warnings = loaded_theme.warnings
        shown = warnings[:_WARNINGS_SHOWN]
        if len(warnings) > len(shown):
            shown.append(f"A check lists {len(warnings) - len(shown)} more.")
        self.fault.show_warning(shortened("\n".join(shown), self.theme))
        self.playback.use_theme(loaded_theme)

    def _on_theme_broken(self, fault: str) -> None:
        self.fault.show_message(f"Showing the last good theme. {fault}", fault=True)

    def _on_layout_changed(self) -> None:
        self.playback.use_layout(self.editor.layout)
        self._on_picture_changed()
        self.motions.refresh()

    def _turn_to_motion(self) -> None:
        if self.tabs.currentWidget() is self.inspector:
            self.tabs.setCurrentWidget(self.motion_page)

    def _on_picture_changed(self) -> None:
        self._finder.look()
        self.scenes.refresh()

    def _scene_on_screen(self) -> SceneChoice:
        moment = self.viewport.moment
        return choice_showing(self.editor.scene, moment.state.phase if moment else "")

    def _show_caption(self, key: str) -> None:
        """Goes to a picture that has this caption, unless the one on screen does."""
        finder = CaptionFinder(self.theme.theme, key)
        if finder.is_in(self.viewport.moment, self.editor.layout.name):
            self.transport.pause()
        elif place := finder.find(self.editor.layout.name):
            self.editor.choose_layout(place.layout)
            self.playback.show_moment(place.moment, place.time)
            if key == REHEARSAL_CAPTION:
                self.playback.show_rehearsal_tag()
        else:
            self.status.message.setText("No moment shows this caption. Its element may be hidden in every layout.")

    def _show_street(self) -> None:
        street = SceneChoice("boardwalk")
        if self._scene_on_screen() != street:
            self.playback.show_scene(street)

    def _type_words(self) -> None:
        words = self.inspector.fields["Words"]
        self.tabs.setCurrentWidget(self.inspector)
        if words.isVisible():
            words.setFocus()
            words.selectAll()

    def _on_frame_checked(self, faults: int) -> None:
        index = self.tabs.indexOf(self.checks)
        self.tabs.setTabText(index, f"Check ({faults})" if faults else "Check")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._keys.take(event)

    def _render_arguments(self, kind: ExportKind) -> list[str]:
        self.editor.save_draft()
        viewport = self.viewport
        arguments = [f"--theme={self.theme.folder}", "--layout", viewport.framing.layout]
        arguments += ["--fps", self.exports.chosen_rate or self.transport.fps.currentText()]
        if viewport.background:
            arguments.append("--transparent")
        if viewport.signal is not VideoSignal.COMPOSITE:
            arguments += ["--signal", viewport.signal.value]
        elif viewport.background and viewport.background.over:
            arguments.append(f"--over={viewport.background.over}")
        if kind is ExportKind.SHEET:
            return [*arguments, "--gallery", *self.source.sample_arguments]
        if kind is ExportKind.STILL:
            arguments += ["--at", str(self.transport.time)]
        elif kind is ExportKind.SEQUENCE:
            arguments.append("--sequence")
        return arguments + self.source.arguments

    def closeEvent(self, event: QCloseEvent) -> None:
        self.setFocus()  # A field saves what was typed in it when it loses the focus.
        self.transport.pause()
        self.source.stop_following()
        self.comparison.stop()
        self.exports.job.finish()
        self.checks.job.finish()
        self.theme.close()
