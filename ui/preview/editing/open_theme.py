"""The theme that the preview has open. Every panel makes its edits through this, and hears of every change from it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from studio.common.errors import Refused
from studio.common.files.toml_editor import KeyChanges
from studio.common.processes.threads import queue_finished_at_exit
from studio.common.text import counted
from studio.settings.theme_files import DEFAULT
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.model import Theme
from ui.graphics.theme_reloader import ThemeReloader
from ui.preview.editing.dropped_files import Arrival, WaitingRoom, emptying, filling
from ui.preview.editing.leftovers import without_leftovers
from ui.preview.editing.slots import Slot, slot_named_by
from ui.preview.editing.theme_editor import Edit, Move, ThemeEditor, why_never_changed
from ui.widgets.threads.background import when_done

_LAST_COPY_SECONDS = 120  # to finish a large file and clear the waiting room, but not to hang on a dead share
_copying_thread = queue_finished_at_exit("dropped-files", _LAST_COPY_SECONDS)

KeysForArrivals = Callable[[list[Arrival]], KeyChanges]


class OpenTheme(QObject):
    changed = Signal()  # `theme` may be another, or an edit was refused and the controls should show the truth again.
    loaded = Signal(LoadedTheme)  # Its art and fonts are ready. This follows `changed` by up to a second.
    broken = Signal(str)  # The folder cannot be read, for this reason.
    told = Signal(str)  # How an edit went.
    refused = Signal(str)
    copy_needed = Signal()  # An edit is waiting for a copy of this shipped theme.
    busy = Signal(str, int, int)  # What is being copied or converted, the steps done and their total; then "", 0, 0.
    loading = Signal(bool)  # Its art and fonts are taking a while to be read; and then, that is over.
    settling = Signal()  # Whoever is gathering small changes into one edit should make it now.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.editor = ThemeEditor(DEFAULT)
        self._waiting_room = WaitingRoom(DEFAULT)
        self._reloader: ThemeReloader | None = None
        self._waiting_for_copy: Callable[[], None] | None = None
        self._drops_under_way = 0

    @property
    def folder(self) -> Path:
        return self.editor.folder

    @property
    def theme(self) -> Theme:
        return self.editor.theme

    @property
    def is_shipped(self) -> bool:
        """Whether it is never changed, so that an edit needs a copy. That goes for a show's look too."""
        return bool(why_never_changed(self.folder))

    def open(self, folder: Path) -> None:
        """Loads the theme and watches its folder. A broken theme is watched too, and appears once it is mended."""
        self.close()
        folder = folder.resolve()
        self.editor = ThemeEditor(folder)
        self._waiting_room = WaitingRoom(folder)
        self._reloader = ThemeReloader(folder, self, load_now=True)
        self._reloader.loaded.connect(self._on_loaded)
        self._reloader.failed.connect(self.broken)
        self._reloader.slow.connect(self.loading)
        self._reloader.progress.connect(self._on_converting)
        self.changed.emit()

    def close(self) -> None:
        self.settling.emit()
        self._waiting_for_copy = None
        _copying_thread.submit(self._waiting_room.clear)
        if self._reloader:
            if self._reloader.converter:
                self._reloader.converter.cancel()
                self.busy.emit("", 0, 0)
            self.loading.emit(False)
            self._reloader.blockSignals(True)
            self._reloader.deleteLater()
            self._reloader = None

    def open_copy(self, folder: Path) -> None:
        """Opens a new copy of the theme, and makes in it the edit that was waiting for one."""
        waiting = self._waiting_for_copy
        self.open(folder)
        self.told.emit(f"Made {folder}")
        if waiting:
            waiting()

    def change(self, label: str, keys: KeyChanges, moves: Sequence[Move] = ()) -> None:
        self._apply(lambda: Edit(label, without_leftovers(self.editor.own, self.editor.default, keys), tuple(moves)))

    def empty(self, slot: Slot) -> None:
        self._apply(lambda: emptying(self.theme, slot))

    def undo(self) -> None:
        self.settling.emit()
        if label := self.editor.undo_label:
            self._attempt(self.editor.undo, f"Undone: {label}")

    def redo(self) -> None:
        self.settling.emit()
        if label := self.editor.redo_label:
            self._attempt(self.editor.redo, f"Redone: {label}")

    def drop_by_name(self, paths: Sequence[Path], layout: str = "") -> None:
        """Puts each file in the slot that it is named after: for every layout, or for that one alone."""
        files: dict[Slot, list[Path]] = {}
        for path in paths:
            slot = slot_named_by(path, self.theme, layout)
            if slot is None:
                self.refused.emit(f"No slot is named like {path.name}, so nothing was added. Drop it on its slot.")
                return
            if slot in files:
                self.refused.emit(f"{files[slot][0].name} and {path.name} are both for {slot.name}. Drop one of them.")
                return
            files[slot] = [path]
        self.drop(files)

    def drop(
        self, files: Mapping[Slot, Sequence[Path]], label: str = "", more_keys: KeysForArrivals = lambda arrivals: {}
    ) -> None:
        """Puts files in their slots as one edit, which is made once they have all been copied and tried."""
        if self._waits_for_copy(lambda: self.drop(files, label, more_keys)):
            return
        what = next(iter(files)).key if len(files) == 1 else counted(len(files), "file")
        editor, waiting_room = self.editor, self._waiting_room

        def finish(arrived: Future[list[Arrival]]) -> None:
            self._drops_under_way -= 1
            if not self._drops_under_way:
                self.busy.emit("", 0, 0)
            if editor is not self.editor:
                self.refused.emit(f"Another theme was opened first, so {editor.folder.name} did not get {what}.")
                return
            self._apply(
                lambda: filling(self.theme, arrived.result(), label or f"put in {what}", more_keys(arrived.result()))
            )

        self._drops_under_way += 1
        self.busy.emit(f"Copying {what}", 0, 0)
        copying = _copying_thread.submit(lambda: [waiting_room.receive(*dropped) for dropped in files.items()])
        when_done(copying, self, finish)

    def _apply(self, make_edit: Callable[[], Edit]) -> None:
        self.settling.emit()
        if self._waits_for_copy(lambda: self._apply(make_edit)):
            return

        def apply() -> None:
            edit = make_edit()
            if self.editor.apply(edit):
                self.told.emit(f"Saved: {edit.label}")

        self._attempt(apply)

    def _waits_for_copy(self, action: Callable[[], None]) -> bool:
        if self.is_shipped:
            self._waiting_for_copy = action
            self.changed.emit()
            self.copy_needed.emit()
        return self.is_shipped

    def _attempt(self, action: Callable[[], None], done: str = "") -> None:
        try:
            action()
        except Refused as refusal:
            self.editor.read_again()
            self.refused.emit(str(refusal))
        else:
            if self._reloader:
                self._reloader.look_now()
            if done:
                self.told.emit(done)
        self.changed.emit()

    def _on_converting(self, file_name: str, done: int, total: int) -> None:
        self.busy.emit(f"Converting {file_name}, once, so that it plays smoothly" if file_name else "", done, total)
        converter = self._reloader and self._reloader.converter
        if converter and converter.fault and not file_name:
            self.refused.emit(converter.fault)

    def _on_loaded(self, loaded_theme: LoadedTheme) -> None:
        self.editor.read_again()  # The loaded theme may be older than the latest edit.
        self.changed.emit()
        self.loaded.emit(loaded_theme)
