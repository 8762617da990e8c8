"""The theme's colours in the Style tab: the brand's three, and under them every role, group by group."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QVBoxLayout, QWidget

from studio.common.files.toml_editor import Key
from studio.common.text import counted
from ui.graphics.theme.brand import Brand
from ui.graphics.theme.old_colours import OLD_COLOURS
from ui.graphics.theme.palette import roles_set_by
from ui.graphics.theme.roles import ROLE_GROUPS, ROLES
from ui.preview.controls.colour_picker import ColourPicker, Swatch
from ui.preview.controls.look import ACCENT, bar, icon_button, note, quiet_label, spoken
from ui.preview.editing.open_theme import OpenTheme
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button

_ROW_HEIGHT = 26
_CHIP = 14
_INDENT = 16
_OWN = "Named in this theme"


def unsetting(own: dict[str, Any], roles: Collection[str]) -> dict[Key, str | None]:
    """Gives the changes to a theme.toml that stop it setting these roles, and leave every other as it is.

    An old name sets several roles at once, so it gives way to a key for each of the others.
    """
    colours = roles_set_by(own)
    changes: dict[Key, str | None] = {}
    for name in own.get("colours", {}):
        if set(OLD_COLOURS.get(name, ())) & set(roles):
            changes["colours", name] = None
            changes |= {_key_of(role): colours[role] for role in OLD_COLOURS[name]}
    return changes | {_key_of(role): None for role in roles if role in colours}


def _key_of(role: str) -> Key:
    return ("roles", *role.split("."))


class _ColourRow(QWidget):
    """A swatch with its name, where its colour comes from, and a button that takes the theme's own choice away."""

    def __init__(self, label: str, tip: str, change: Callable[[str], None], reset: Callable[[], None], side: int):
        super().__init__()
        self.swatch = Swatch(tip=tip, side=side)
        self.source = quiet_label()
        self.reset = icon_button("undo", "", reset)
        keeps_its_place = self.reset.sizePolicy()
        keeps_its_place.setRetainSizeWhenHidden(True)
        self.reset.setSizePolicy(keeps_its_place)
        self.swatch.clicked.connect(lambda: ColourPicker(self.swatch, {}, change))
        self.setLayout(bar(self.swatch, 4, Label(label, 14), None, self.source, self.reset))

    def show_colour(self, colour: str, unless_set: str, is_set: bool) -> None:
        """`unless_set` says where its colour comes from when the theme does not set it."""
        self.swatch.colour = colour
        self.swatch.update()
        self.source.setText(colour if is_set else unless_set)
        self.source.set_colours(style.TEXT if is_set else style.MUTED)
        self.reset.setVisible(is_set)
        self.reset.setToolTip(f"Go back to the {unless_set} colour" if unless_set else "Remove this colour")


class _GroupButton(QAbstractButton):
    """Opens a group's rows. It shows a chip of each colour, with a line under those that the theme sets."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.chips: list[tuple[str, bool]] = []
        self.setText(label)
        self.setCheckable(True)
        self.setFixedHeight(_ROW_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(style.font(14))
            painter.setPen(QColor(style.TEXT if self.isChecked() else style.MUTED))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, "\N{MINUS SIGN}" if self.isChecked() else "+")
            painter.drawText(self.rect().adjusted(_INDENT, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())
            painter.setPen(QColor(style.LINE))
            for place, (colour, is_set) in enumerate(reversed(self.chips), 1):
                chip = QRect(self.width() - place * (_CHIP + 2), 4, _CHIP, _CHIP)
                painter.setBrush(QColor(colour))
                painter.drawRect(chip)
                if is_set:
                    painter.fillRect(chip.left(), chip.bottom() + 4, _CHIP + 1, 2, QColor(ACCENT))


class ColoursSection(QWidget):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self._open_theme = open_theme
        self.rows: dict[str, _ColourRow] = {}  # by the name of a brand colour or a role
        self.own_rows: dict[str, _ColourRow] = {}  # by a name under [colours]
        self.groups: dict[str, _GroupButton] = {}  # by label
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        for name, field in Brand.model_fields.items():
            self.rows[name] = self._row(("brand", name), field.title or name, f"Brand: {field.title}", side=34)
            self.rows[name].setToolTip(field.description or "")
            self._column.addWidget(self.rows[name])
        self._note = note("")
        self.derive_all = Button(
            "Derive every colour from the brand", partial(self._unset, ROLES, "derive every colour")
        )
        self._column.addSpacing(4)
        self._column.addWidget(self._note)
        self._column.addSpacing(4)
        self._column.addWidget(self.derive_all)
        self._column.addSpacing(4)
        for key, group in ROLE_GROUPS.items():
            rows = {f"{key}.{name}": self._role_row(f"{key}.{name}", label) for name, label in group.roles.items()}
            self.rows |= rows
            self._add_group(group.label, rows.values())
        self.own_rows = {
            name: self._row(("colours", name), spoken(name), name) for name in self._own.get("colours", {})
        }
        if self.own_rows:
            self._add_group(_OWN, self.own_rows.values())

    @property
    def _own(self) -> dict[str, Any]:
        return self._open_theme.editor.own

    def _row(
        self, key: Key, label: str, tip: str, side: int = 22, reset: Callable[[], None] | None = None
    ) -> _ColourRow:
        def change(colour: str | None) -> None:
            self._open_theme.change(f"change {'.'.join(key)}", {key: colour})

        return _ColourRow(label, tip, change, reset or partial(change, None), side)

    def _role_row(self, role: str, label: str) -> _ColourRow:
        return self._row(_key_of(role), label, ROLES[role], reset=partial(self._unset, [role], f"reset {role}"))

    def _unset(self, roles: Collection[str], label: str) -> None:
        self._open_theme.change(label, unsetting(self._own, roles))

    def _add_group(self, label: str, rows: Collection[_ColourRow]) -> None:
        body = QWidget(visible=False)
        column = QVBoxLayout(body)
        column.setContentsMargins(_INDENT, 0, 0, 6)
        column.setSpacing(0)
        for row in rows:
            column.addWidget(row)
        self.groups[label] = _GroupButton(label)
        self.groups[label].toggled.connect(body.setVisible)
        self._column.addWidget(self.groups[label])
        self._column.addWidget(body)

    def refresh(self) -> None:
        design = self._open_theme.theme.design
        for name, colour in design.brand or Brand():
            self.rows[name].show_colour(colour, "default", name in self._own.get("brand", {}))
        are_set = roles_set_by(self._own)
        for key, group in ROLE_GROUPS.items():
            roles = [f"{key}.{name}" for name in group.roles]
            self.groups[group.label].chips = [(design.colours[role], role in are_set) for role in roles]
            for role in roles:
                self.rows[role].show_colour(
                    design.colours[role], "derived" if design.brand else "default", role in are_set
                )
        for name, row in self.own_rows.items():
            row.show_colour(design.colours[name], "default" if name in OLD_COLOURS else "", is_set=True)
        self._note.show_message(_explanation(design.brand, len(are_set)))
        # It is never hidden, since the swatches under it would then move as the first of them was chosen.
        self.derive_all.setEnabled(bool(design.brand and are_set))
        self.update()


def _explanation(brand: Brand | None, set_count: int) -> str:
    made = f"These make a {'light' if brand.is_light else 'dark'} look." if brand else "Choose these to make a look."
    if set_count:
        return f"{made} They leave alone the {counted(set_count, 'colour')} underlined below, which the theme sets."
    return f"{made} Every colour below follows them until you set it."
