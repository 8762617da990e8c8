"""The one list of the studio's parts, each with how it is doing and whether it has been proved today."""

from collections.abc import Iterable, Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from studio.app.services.readiness import LOOK, READY, SOUND, SPARE, Check
from studio.app.services.setup_editor import Item
from studio.common.health import Health
from ui.console.panels.tables import LIGHTS
from ui.widgets.row_list import RowList

_NAMES_OF_OTHER_PARTS = {READY: "Ready to go live", LOOK: "Look", SOUND: "Sound", SPARE: "Spare"}
_SHARE_OF_STATUS = 0.42


class PartList(RowList[Item]):
    def __init__(self) -> None:
        super().__init__("", "", wide=0, wraps=False)
        self.setHeaderHidden(True)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.statuses: dict[Item, Health] = {}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setColumnWidth(1, int(self.width() * _SHARE_OF_STATUS))
        super().resizeEvent(event)

    def present(
        self, items: Mapping[Item, tuple[str, str]], statuses: Mapping[Item, Health], checks: Iterable[Check]
    ) -> None:
        """Lists `items`, which gives the kind and the name of each, with the parts that have no settings."""
        unproved = [check for check in checks if check.state == "not proved" and check.item != LOOK]  # It says more.
        statuses = dict(statuses)
        for check in unproved:
            status = statuses.get(check.item) if check.item else None
            if check.item and not (status and status.advice):
                statuses[check.item] = Health(check.name, "warning", "not proved", check.text)
        names = _in_order({item: _name_of(*words) for item, words in items.items()}, has_spare=SPARE in statuses)
        rows, colours = {}, {}
        for item, name in names.items():
            rows[item] = (name, "")
            if status := statuses.get(item):
                mark, colours[item] = LIGHTS[status.light]
                rows[item] = (name, f"{mark} {status.detail}")
        self.fill(rows, colours, coloured_column=1)
        self.statuses = statuses


def _name_of(kind: str, name: str) -> str:
    return name if name.startswith(kind) else f"{kind}: {name}" if name else kind


def _in_order(names: Mapping[Item, str], has_spare: bool) -> dict[Item, str]:
    """Puts what is ready first, the look and the sound after the boards, and the spare last."""
    before_sound = [item for item in names if item.section in ("show", "board")]
    order = [READY, *before_sound, LOOK, SOUND, *names, *([SPARE] if has_spare else [])]
    return {item: names.get(item) or _NAMES_OF_OTHER_PARTS[item] for item in order}
