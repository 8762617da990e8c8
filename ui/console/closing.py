"""Asks before the console's window is closed, if that would end a live show or leave anything unsettled."""

from PySide6.QtWidgets import QMessageBox, QWidget

from studio.app.running_show import RunningShow


def may_close(show: RunningShow, window: QWidget) -> bool:
    """Asks the operator. A system that is shutting down closes windows too, and that must not end a live show."""
    if show.snapshot.live_game_in_play:
        question = "A live game is being played. It is saved, and will resume on hold. Close the console?"
    elif show.snapshot.is_on_air:
        question = "End the live show, and close the console? The boards go blank, and the record is kept."
    elif show.unsettled:
        question = "Close the console, and leave it like that?"
    else:
        return True
    close, cancel = QMessageBox.StandardButton.Close, QMessageBox.StandardButton.Cancel
    question = f"{show.unsettled}\n\n{question}".strip()
    return QMessageBox.question(window, "Close?", question, close | cancel, cancel) == close
