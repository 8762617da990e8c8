"""The Wording page: the theme's language, its place names and captions, and a currency of its own if it has one."""

import contextlib
import functools
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale

from studio.common.errors import Refused
from studio.common.text import counted
from ui.graphics.checks.captions import untranslated_captions
from ui.graphics.engine.lettering import locale_of
from ui.graphics.theme.captions import CAPTIONS
from ui.preview.controls.fields import ChoiceField, Form, NoteField, TickField
from ui.preview.controls.look import note
from ui.preview.controls.while_shown import RefreshWhileShown
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.panels.caption_row import CaptionRow
from ui.preview.panels.place_names import PlaceNames
from ui.widgets.controls import Button

_SAMPLE_AMOUNT = 17_000


@functools.cache
def _languages() -> dict[str, str]:
    """Gives the name of each language that has a two-letter code, by that code."""
    locales = QLocale.matchingLocales(
        QLocale.Language.AnyLanguage, QLocale.Script.AnyScript, QLocale.Country.AnyCountry
    )
    names = dict(_code_and_name(locale) for locale in locales)
    return {code: names[code] for code in sorted(names, key=names.__getitem__) if len(code) == 2}


def _code_and_name(locale: QLocale) -> tuple[str, str]:
    return QLocale.languageToCode(locale.language()), QLocale.languageToString(locale.language())


class WordingPage(Form):
    def __init__(
        self, open_theme: OpenTheme, show_caption: Callable[[str], None], show_street: Callable[[], None]
    ) -> None:
        """Builds the page. `show_caption` shows a picture that has the caption with that key."""
        super().__init__()
        self._open_theme = open_theme
        self._show_caption = show_caption
        self._in_english: set[str] = set()
        self._listed = set(CAPTIONS)
        self.rows: dict[str, CaptionRow] = {}
        self._add_language()
        self._add_currency()
        self.place_names = PlaceNames(self, open_theme, show_street)
        RefreshWhileShown(self, open_theme.changed, self.refresh)

    def refresh(self) -> None:
        if not self.rows:  # Making them any sooner would double the time that the window takes to open.
            for group in dict.fromkeys(caption.group for caption in CAPTIONS.values()):
                self._add_group(group)
        with contextlib.suppress(Refused):  # The window already says what is wrong with a broken theme.
            self._in_english = set(untranslated_captions(self._open_theme.theme))
        super().refresh()

    def _language(self) -> tuple[str, str]:
        try:
            return _code_and_name(locale_of(self._open_theme.theme))
        except Refused:
            return self._open_theme.theme.design.language, "Not known"

    def _add_language(self) -> None:
        def change(code: str) -> None:
            if code != self._language()[0]:
                self._open_theme.change("change the language", {("language",): code})

        def is_filtered() -> bool:
            return self._listed != set(CAPTIONS)

        def list_only_english(only: bool) -> None:
            """Fixes the list as it is now, so that a row does not vanish when it has been translated."""
            self._listed = self._in_english if only else set(CAPTIONS)
            self.refresh()

        languages = ChoiceField(lambda: self._language()[0], change, lambda: _languages() | dict([self._language()]))
        self.progress = NoteField(lambda: f"Still in English: {counted(len(self._in_english), 'caption')}.", True)
        self.only_english = TickField("List only those in English", is_filtered, list_only_english)
        self.add_heading("Language")
        self.add_row("Language", languages)
        self.add_row("", self.progress, when=lambda: bool(self._in_english))
        self.add_row("", self.only_english, when=lambda: bool(self._in_english) or is_filtered())
        self.add_row("", note("Click a caption to see it in the picture. Tab goes on to the next."))

    def _add_currency(self) -> None:
        open_theme = self._open_theme

        def has_its_own() -> bool:
            return open_theme.theme.design.currency is not None

        self.currency = NoteField(
            lambda: (
                f"This theme writes amounts its own way, as {open_theme.theme.money(_SAMPLE_AMOUNT)}, whatever "
                "the rules say. The console and the papers follow the rules, so the board may disagree with them."
            ),
            is_warning=True,
        )
        self.take_out_currency = Button(
            "Use the rules' currency", lambda: open_theme.change("take out the theme's currency", {("currency",): None})
        )
        self.add_heading("Currency", has_its_own)
        self.add_row("", self.currency, when=has_its_own)
        self.add_row("", self.take_out_currency, when=has_its_own)

    def _add_group(self, group: str) -> None:
        keys = [key for key, caption in CAPTIONS.items() if caption.group == group]
        self.add_heading(group, lambda: not self._listed.isdisjoint(keys))
        for key in keys:
            row = self.rows[key] = CaptionRow(key, self._open_theme, partial(self._is_in_english, key))
            row.words.entered.connect(partial(self._go_to, key))
            row.grew.connect(partial(self.scroll_to, row))
            self.add_row("", row, when=partial(self._is_listed, key))

    def _is_in_english(self, key: str) -> bool:
        return key in self._in_english

    def _is_listed(self, key: str) -> bool:
        return key in self._listed

    def _go_to(self, key: str) -> None:
        for other, row in self.rows.items():
            row.details.setVisible(other == key)
        self.scroll_to(self.rows[key])
        self._show_caption(key)
