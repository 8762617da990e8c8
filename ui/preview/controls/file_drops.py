"""What the picture and the list of slots share in taking files."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from ui.preview.editing.slots import Slot


def dragged_paths(event: QDropEvent) -> list[Path]:
    """Lists the local files in a drag. A picture that is dragged from a web page is a link, and is left out."""
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def accept_as_copy(event: QDropEvent) -> None:
    """Accepts dragged files as a copy. If they were accepted as a move, the file manager would delete the originals."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(bool(dragged_paths(event)))


def ask_for_file(parent: QWidget, slot: Slot, start_in: str = "") -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in slot.accepts.suffixes)
    path, _ = QFileDialog.getOpenFileName(parent, f"Choose {slot.accepts.formats}", start_in, patterns)
    return Path(path) if path else None
