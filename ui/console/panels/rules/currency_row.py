"""Chooses how amounts are written: from a menu of common ways, or by typing the pattern and the thousands mark."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from studio.common.money import COMMON_CURRENCIES, Currency, CurrencyFields
from ui.widgets.controls import labelled, menu, row
from ui.widgets.field import Field


class CurrencyRow(QWidget):
    edited = Signal()

    def __init__(self, currency: Currency) -> None:
        super().__init__()
        self.choices = menu(common.example for common in COMMON_CURRENCIES)
        self.choices.installEventFilter(self)
        self.choices.activated.connect(lambda place: self.choose(COMMON_CURRENCIES[place]))
        self.pattern, self.thousands = Field(in_form=True), Field("nothing", in_form=True)
        for field in (self.pattern, self.thousands):
            field.textEdited.connect(self._show_example)
            field.textEdited.connect(self.edited)
        parts = {"Currency, for every game": self.choices, "Pattern": self.pattern, "Between thousands": self.thousands}
        self.setLayout(row(*(labelled(name, part) for name, part in parts.items())))
        self.fill(currency.as_fields())

    @property
    def currency(self) -> Currency | None:
        """Gives what is typed, or None while it has a mistake."""
        try:
            return Currency(**self.data())
        except ValueError:
            return None

    def data(self) -> CurrencyFields:
        return {"pattern": self.pattern.text(), "thousands": self.thousands.text()}

    def fill(self, data: CurrencyFields) -> None:
        self.pattern.setText(data["pattern"])
        self.thousands.setText(data["thousands"])
        self._show_example()

    def choose(self, currency: Currency) -> None:
        self.fill(currency.as_fields())
        self.edited.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leaves the mouse's wheel to the form, so that scrolling past the menu cannot change the currency."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False

    def _show_example(self) -> None:
        currency = self.currency
        self.choices.setPlaceholderText(currency.example if currency else "Choose one")
        self.choices.setCurrentIndex(COMMON_CURRENCIES.index(currency) if currency in COMMON_CURRENCIES else -1)
        self.choices.update()
