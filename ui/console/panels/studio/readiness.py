"""Lists what has been proved today and what has not, and lets the operator waive an item by name."""

from collections.abc import Callable, Sequence

from studio.app.services.readiness import Check
from studio.app.services.setup_editor import Item
from studio.common.health import Health
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList

_LOOKS = {
    "not proved": ("▲", style.ATTENTION_TEXT),
    "waived": ("○", style.MUTED),
    "proved": ("●", style.GOOD_TEXT),
    "not needed": ("○", style.MUTED),
}


class ReadinessPanel(Panel):
    def __init__(self, waive: Callable[[Check, str, str], None], go_to: Callable[[Item], None], producer: str) -> None:
        super().__init__()
        self._go_to = go_to
        self.health = Health("Ready", "unknown", "checking")
        self.checks: dict[str, Check] = {}
        self.summary = Label("Checking", 22, 600, elastic=True)
        self.rows: RowList[str] = RowList("", "")
        self.rows.setHeaderHidden(True)
        self.rows.picked.connect(self._enable_buttons)
        self.by = Field(in_form=True)
        self.by.setText(producer)
        self.why = Field(in_form=True)
        self.waive = Button(
            "Wai&ve it", lambda: waive(self.checks[self.rows.chosen or ""], self.by.text(), self.why.text())
        )
        self.waive.setEnabled(False)
        self.why.returnPressed.connect(self.waive.click)
        self.go_there = Button("Go to &it", self._go_to_chosen)
        self.go_there.setEnabled(False)
        self.rows.doubleClicked.connect(self.go_there.click)
        why = self.why.beside("Wh&y", 40)
        self.add(
            row(self.summary, self.go_there, wide=self.summary),
            self.rows,
            row(self.by.beside("&Who", 40), why, self.waive, wide=why),
            tall=self.rows,
        )

    @property
    def unproved(self) -> list[str]:
        return [check.name for check in self.checks.values() if check.state == "not proved"]

    def present(self, checks: Sequence[Check]) -> None:
        """Lists the checks, with those that are not proved first, and sums them up."""
        self.checks = {check.key: check for check in sorted(checks, key=lambda check: list(_LOOKS).index(check.state))}
        rows = {key: (f"{_LOOKS[check.state][0]} {check.name}", check.text) for key, check in self.checks.items()}
        self.rows.fill(rows, {key: _LOOKS[check.state][1] for key, check in self.checks.items()}, coloured_column=0)
        if self.rows.chosen is None:
            self.rows.choose(next(iter(rows), None))
        self._enable_buttons()
        waived = sum(check.state == "waived" for check in checks)
        if self.unproved:
            self.summary.setText(f"Not ready: {len(self.unproved)} of {len(checks)} checks are not proved")
            self.health = Health("Ready", "warning", f"{len(self.unproved)} not proved")
        else:
            self.summary.setText(f"Ready, with {waived} waived" if waived else "Everything is ready")
            self.health = Health("Ready", "good", "ready")
        self.summary.set_colours(style.ATTENTION_TEXT if self.unproved else style.GOOD_TEXT)

    def _enable_buttons(self) -> None:
        chosen = self.checks.get(self.rows.chosen or "")
        self.waive.setEnabled(chosen is not None and chosen.state == "not proved")
        self.go_there.setEnabled(chosen is not None and chosen.item is not None)

    def _go_to_chosen(self) -> None:
        if item := self.checks[self.rows.chosen or ""].item:
            self._go_to(item)
