"""Makes a note: one key stamps the timecode at once, and the words follow in this field."""

from concurrent.futures import Future

from studio.show.asides import MAX_NOTE, Note, NoteWords
from studio.show.commands import Submit
from ui.widgets.field import Field
from ui.widgets.threads.background import when_done


class NoteField(Field):
    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self._submit = submit
        self._stamp: Future[None] | None = None
        self._unsaved = ""  # words that the record refused, which are offered again with the next note
        self.setMaxLength(MAX_NOTE)
        self.left.connect(self._save_words)
        self.hide()

    def stamp(self, timecode: str) -> None:
        self._save_words()
        self._stamp = self._submit(Note())
        self.setPlaceholderText(f"Note at {timecode}, then Enter")
        self.setText(self._unsaved)
        self._unsaved = ""
        self.show()
        self.edit()

    def _save_words(self) -> None:
        """Hides the field and submits its words. However the field is left, they are kept."""
        stamp, self._stamp = self._stamp, None
        words = self.text().strip()
        self.hide()
        if stamp is None or not words:
            return

        def keep_if_refused(saving: Future[None]) -> None:
            if saving.exception():
                self._unsaved = words

        was_not_stamped = stamp.done() and stamp.exception()
        when_done(self._submit(Note(words) if was_not_stamped else NoteWords(words)), self, keep_if_refused)
