"""How the console on air knows whether its spare is level, behind or gone.

The spare writes a small report beside the mirror once a second, and the mirror's writer reads it. No clock is compared
with another machine's: a spare counts as gone when its report has stopped changing.
"""

import contextlib
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import read_bytes
from studio.common.health import Health
from studio.common.text import counted
from studio.show.public_view import View

REPORT_SECONDS = 1.0
GONE_SECONDS = 5.0
_BEHIND_SECONDS = 3.0
NO_SPARE = Health("Spare", "unknown", "none following")
_MAX_REPORT_BYTES = 16 * 1024


class SpareReport(BaseModel):
    spare: str  # a name that is new each time a spare starts
    count: int  # the number of this report, so that each differs from the last
    show: str
    live: bool
    epoch: int
    seq: int
    trouble: str = ""  # what would go wrong if it took over now
    must_choose: bool = False  # It will not take over until its operator has chosen between two set-ups.
    gallery_pages: tuple[str, ...] = ()  # where it serves the gallery's page, as HOST:PORT


def report_path(mirror: Path) -> Path:
    return mirror.with_name(f"{mirror.name}.spare")


def write_report(mirror: Path, report: SpareReport) -> None:
    """Saves the spare's report beside the mirror. A failure is ignored: the spare can still follow and take over."""
    with contextlib.suppress(Refused):
        save_text(report_path(mirror), report.model_dump_json(), make_folder=False)


class SpareWatch:
    def __init__(self, view: Callable[[], View], clock: Callable[[], float]) -> None:
        self._view = view
        self._clock = clock
        self._report: SpareReport | None = None
        self._has_been_heard = False  # The first report that is read may be an old one.
        self._heard_at = clock()
        self._keeping_up_at = clock()

    def read_report(self, mirror: Path) -> None:
        """Reads the spare's latest report. The mirror's writer calls this, on its own thread."""
        with contextlib.suppress(Refused, ValidationError):
            report = SpareReport.model_validate_json(read_bytes(report_path(mirror), _MAX_REPORT_BYTES))
            before, self._report = self._report, report
            if report != before:
                self._has_been_heard = before is not None
                self._heard_at = self._clock()
            if before is None or report.seq != before.seq or self._entries_behind(report) == 0:
                self._keeping_up_at = self._clock()

    @property
    def level_spare(self) -> str:
        """Gives the spare's name if it has every entry of this show and could take over, or else an empty string."""
        report = self._report
        if report is None or not self.is_there or report.show != self._view()["show"] or report.must_choose:
            return ""
        return report.spare if self._entries_behind(report) == 0 else ""

    @property
    def gallery_pages(self) -> tuple[str, ...]:
        report = self._report
        return report.gallery_pages if report else ()

    def health(self) -> list[Health]:
        """Gives the spare's row of the line check."""
        report = self._report
        if report is None:
            return [NO_SPARE]
        if self._clock() - self._heard_at > GONE_SECONDS:
            advice = "The spare has gone. Start it again, or check its share. Play is not affected."
            return [Health("Spare", "warning", "gone", advice)]
        if not self._has_been_heard:
            return [Health("Spare", "unknown", "listening")]
        view = self._view()
        is_rehearsing_beside_it = report.live and view["mode"] != "live"
        behind = 0 if is_rehearsing_beside_it else self._entries_behind(report)
        if behind and self._clock() - self._keeping_up_at > _BEHIND_SECONDS:
            advice = f"The spare is not keeping up. {report.trouble or 'Check its share.'} Play is not affected."
            return [Health("Spare", "warning", f"{counted(behind, 'entry', 'entries')} behind", advice)]
        if report.trouble:
            return [Health("Spare", "warning", "level, not ready", f"The spare says: {report.trouble}")]
        return [Health("Spare", "good", "level")]

    @property
    def is_there(self) -> bool:
        return self._has_been_heard and self._clock() - self._heard_at <= GONE_SECONDS

    def _entries_behind(self, report: SpareReport) -> int:
        view = self._view()
        if (report.show, report.epoch) != (view["show"], view["epoch"]):
            return max(1, view["seq"] - (report.seq if report.show == view["show"] else 0))
        return max(0, view["seq"] - report.seq)
