"""Writes the editor's package for an episode or a day, while the show goes on."""

from collections.abc import Mapping
from pathlib import Path

from studio.app.services.wrap import Delivery
from studio.common.text import as_file_name
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, YesNo, ask_to_save, labelled, menu, row
from ui.widgets.threads.child_command import ChildCommand


class EditorsPackagePanel(Panel):
    def __init__(self, show_folder: Path, layouts: Mapping[str, str]) -> None:
        """Builds the panel. `layouts` has a description of each layout, by its name."""
        super().__init__("For the editor: clips, sound and markers")
        self._show_folder = show_folder
        self._place = Path.home()  # where the last package went
        self._deliveries: list[Delivery] = []
        self.what = menu(())
        self.what.setPlaceholderText("No game has been taped")
        self.layout_menu = menu(())
        for name, description in layouts.items():
            self.layout_menu.addItem(description, name)
        self.backdrop = YesNo("&Backdrop", True)
        self.key_and_fill = YesNo("&Key and fill", False)
        self.write = Button("&Editor's package…", self._write)
        self.job = ChildCommand()
        self.cancel = Button("C&ancel", self.job.cancel)
        self.job.busy.connect(self._show_whether_busy)
        self.add(
            row(labelled("Episode or day", self.what), labelled("Layout", self.layout_menu)),
            row(self.backdrop, self.key_and_fill, self.write, self.cancel),
            self.job,
        )
        self._show_whether_busy(False)

    def offer(self, deliveries: list[Delivery]) -> None:
        """Lists the episodes and days that can be delivered.

        The choice moves to the most recent, unless the operator has chosen another.
        """
        if deliveries == self._deliveries:
            return
        index = self.what.currentIndex()
        kept = self._deliveries[index] if index > 0 or self.job.doing else None
        self._deliveries = deliveries
        self.what.clear()
        self.what.addItems([f"{delivery.kind.capitalize()} {delivery.name}" for delivery in deliveries])
        self.what.setCurrentIndex(deliveries.index(kept) if kept in deliveries else 0)
        self._show_whether_busy(bool(self.job.doing))

    def choose_folder(self, suggested: Path) -> Path | None:
        return ask_to_save(self, "Name a new folder for the package, best on another disk", suggested)

    def _show_whether_busy(self, is_busy: bool) -> None:
        for control in (self.what, self.layout_menu, self.backdrop, self.key_and_fill, self.write):
            control.setEnabled(bool(self._deliveries) and not is_busy)
        self.cancel.setEnabled(is_busy)

    def _write(self) -> None:
        kind, name = self._deliveries[self.what.currentIndex()]
        folder = self.choose_folder(self._place / as_file_name(f"{self._show_folder.resolve().name} {kind} {name}"))
        if folder is None:
            return
        self._place = folder.parent
        arguments = ["deliver", f"--show={self._show_folder}", f"--out={folder}", f"--{kind}={name}"]
        arguments.append(f"--layout={self.layout_menu.currentData()}")
        if not self.backdrop.isChecked():
            arguments.append("--transparent")
        if self.key_and_fill.isChecked():
            arguments.append("--key-and-fill")
        self.job.start(arguments, f"Writing the editor's package for {kind} {name}")
