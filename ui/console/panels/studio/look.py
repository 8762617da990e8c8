"""The look that is on air, beside any that is offered, with what the theme check found in that."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from studio.app.services.looks import LookService, ThemeStanding
from studio.common.text import counted
from studio.show.looks import DEFAULT_LOOK, describe_look, describe_looks
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.studio.part import PartPanel
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Note, row
from ui.widgets.two_press_button import TwoPressButton
from ui.widgets.zoom import zoom_fixed_sizes

_IN_REHEARSAL = "In rehearsal the boards show each saved change at once. Going live freezes the look."
_FROZEN = "The look on air is frozen. A saved change is offered here, and airs only when you say so."
_OFFERED = "The theme has changed. Nothing on air has, until you put the new look on air."
_LINES_OF_A_GROUP = 3
_TALLEST_STILL = 360


def _keep_room_for(widget: QWidget) -> None:
    """So nothing takes its place when it is hidden, least of all another button under the pointer."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


class _Still(QWidget):
    """A look's picture under a caption."""

    def __init__(self, looks: LookService) -> None:
        super().__init__()
        self._looks = looks
        self._look = ""
        self.picture = QPixmap()
        self.caption = Label(size=15, weight=700, elastic=True)
        self.caption.setContentsMargins(8, 2, 8, 2)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.caption)
        column.addStretch()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, title: str, colour: str, theme: str, look: str, layouts: tuple[str, ...] = ()) -> None:
        self.caption.setText(" · ".join(filter(None, (title, describe_look(theme, look), ", ".join(layouts)))))
        self.caption.set_colours(style.TEXT, colour)
        if look != self._look or self.picture.isNull():
            self._look, self.picture = look, QPixmap(str(self._looks.picture_of(look)))
            self.update()
        height = 0 if self.picture.isNull() else min(self.width() * 9 // 16, _TALLEST_STILL)
        self.setFixedHeight(self.caption.sizeHint().height() + height)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.picture.isNull():
            area = self.rect().adjusted(0, self.caption.height(), 0, 0)
            area.setSize(self.picture.size().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
            painter = QPainter(self)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(area, self.picture)


class _ThemeBlock(QWidget):
    def __init__(self, looks: LookService) -> None:
        super().__init__()
        self.first, self.offered = _Still(looks), _Still(looks)
        _keep_room_for(self.offered)
        self.folder, self.verdict, self.changes, self.findings = Note(16), Note(17), Note(16), Note(16)
        stills = row(self.first, self.offered)
        for still in (self.first, self.offered):
            stills.setAlignment(still, Qt.AlignmentFlag.AlignTop)
            stills.setStretchFactor(still, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(stills)
        for note in (self.folder, self.verdict, self.findings, self.changes):
            column.addWidget(note)

    def present(self, theme: ThemeStanding, snapshot: Snapshot) -> None:
        name, newest = theme.newest.theme, theme.newest.look
        if not snapshot.live:
            self.first.present("REHEARSAL", style.PRACTICE, name, newest or DEFAULT_LOOK, theme.newest.layouts)
        else:
            aired = snapshot.state.carried_over.looks
            its_name = next((one.theme for one in aired if one.look == theme.on_air), name)
            title, colour = ("ON AIR", style.ON_AIR) if snapshot.is_on_air else ("LAST ON AIR", style.LINE)
            self.first.present(title, colour, its_name, theme.on_air, theme.newest.layouts)
        self.offered.setVisible(theme.is_offered)
        if theme.is_offered:
            self.offered.present("TURNED DOWN" if theme.was_turned_down else "OFFERED", style.LINE, name, newest)
        self.folder.show_message(_describe_folder(theme))
        self.changes.show_message(_describe_changes(theme))
        found = theme.report.by_check() if theme.report else {}
        (self.verdict.show_warning if found else self.verdict.show_message)(_describe_check(theme, found, snapshot))
        self.findings.show_message("\n".join(_first_few(check, lines) for check, lines in found.items()))


def _describe_folder(theme: ThemeStanding) -> str:
    state = theme.state
    if state.condition == "elsewhere" and state.look:
        return f"The folder {theme.newest.theme} is not on this machine, so its latest look stands in for it."
    if state.fault:
        return f"Not offered: {state.fault}" if theme.on_air and state.look and state.condition == "broken" else ""
    if state.condition == "copying":
        return "The theme is being copied."
    return ""


def _describe_changes(theme: ThemeStanding) -> str:
    if not (theme.is_offered and theme.changes):
        return ""
    groups = [_first_few(group, lines) for group, lines in theme.changes.by_group.items()]
    return "\n".join(["What would change:", *groups]) if groups else "Nothing that is seen or heard would change."


def _describe_check(theme: ThemeStanding, found: dict[str, list[str]], snapshot: Snapshot) -> str:
    which = "the offered look" if theme.is_offered else "this look"
    if theme.is_being_checked:
        if snapshot.live_game_in_play:
            return f"The theme check of {which} waits for the end of the game."
        return f"Checking {which}: {theme.checked:.0%}"
    if not found:
        return f"The theme check found nothing in {which}." if theme.report else ""
    counts = ", ".join(f"{check} {len(lines)}" for check, lines in found.items())
    return f"The theme check has {counted(theme.findings, 'finding')} in {which}: {counts}."


def _first_few(group: str, findings: list[str]) -> str:
    lines = [f"•  {group.capitalize()}: {finding}" for finding in findings[:_LINES_OF_A_GROUP]]
    others = len(findings) - len(lines)
    return "\n".join([*lines, f"    And {others} more, which the preview lists."] if others else lines)


class LookPanel(PartPanel):
    def __init__(self, page: Page, looks: LookService) -> None:
        super().__init__()
        self._looks = looks
        self._shown = looks.standing()
        self.about = Note(16)
        self.accept = TwoPressButton(
            "&Put it on air", lambda: page.attempt(looks.accept(self._shown.newest)), self._describe_accepting
        )
        self.go_back = TwoPressButton(
            "Go &back to the earlier look",
            lambda: page.attempt(looks.go_back(self._shown.earlier or ())),
            lambda: f"Put the earlier look back on every board: {describe_looks(self._shown.earlier or ())}.",
        )
        buttons = row(self.accept, self.go_back)
        for button in (self.accept, self.go_back):
            _keep_room_for(button)
            buttons.setStretchFactor(button, 1)
        self.blocks: list[_ThemeBlock] = []
        self._themes = QVBoxLayout()
        self.lay_out(self.about, buttons, self._themes)

    def tick(self, snapshot: Snapshot) -> None:
        self._shown = standing = self._looks.standing()
        self.about.show_message(_OFFERED if standing.has_new_offer else _FROZEN if standing.live else _IN_REHEARSAL)
        may_change = snapshot.is_on_air and not snapshot.state.game_is_moving
        self.accept.setVisible(standing.has_offer)
        self.accept.setEnabled(may_change and standing.can_accept)
        self.go_back.setVisible(standing.earlier is not None)
        self.go_back.setEnabled(may_change)
        themes = sorted(standing.themes, key=lambda theme: not theme.is_offered)
        while len(self.blocks) < len(themes):
            self.blocks.append(_ThemeBlock(self._looks))
            self._themes.addWidget(self.blocks[-1])
            zoom_fixed_sizes(self.blocks[-1])
        for place, block in enumerate(self.blocks):
            block.setVisible(place < len(themes))
        for block, theme in zip(self.blocks, themes, strict=False):
            block.present(theme, snapshot)

    def _describe_accepting(self) -> str:
        standing = self._shown
        offered = tuple(theme.newest for theme in standing.themes if theme.is_offered)
        findings = standing.offered_findings
        despite = f" The theme check has {counted(findings, 'finding')} in it." if findings else ""
        return f"Put {describe_looks(offered)} on air now.{despite} You can go back."
