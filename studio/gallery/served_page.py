"""The console's end of the process that serves the gallery's page. It keeps that running, and never waits for it."""

import logging

from studio.common.processes.child_process import ChildProcess, Ended, module_command
from studio.common.processes.supervisor import STARTING, Supervisor
from studio.common.processes.wire import Logged
from studio.gallery.fields import GalleryView, Tick
from studio.gallery.messages import Report, Site, Update

_RESTART_SECONDS = 2.0


class ServedPage:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.report = Report()  # the latest
        self._sent: tuple[ChildProcess, GalleryView | None] | None = None
        self._supervisor = Supervisor("gallery's server", self._start_child, self._hear, _RESTART_SECONDS)
        self._supervisor.start()

    def send(self, tick: Tick, view: GalleryView | None) -> None:
        """Sends the tick, and the view too unless this run of the process has it already."""
        child = self._supervisor.child
        if child and self.report.addresses:
            child.send(Update(tick, None if self._sent == (child, view) else view))
            self._sent = (child, view)

    def close(self) -> None:
        self._supervisor.close()

    def _start_child(self) -> ChildProcess:
        child = ChildProcess(module_command("studio.gallery.serving_process"), STARTING)
        child.send(self.site)
        return child

    def _hear(self, message: object) -> None:
        match message:
            case Report():
                self.report = message
            case Logged(text):
                logging.getLogger("studio").info("[gallery's page] %s", text)
            case Ended(_, cause):
                self.report = Report(fault=f"The server of the gallery's page {cause}, and is being started again.")
