"""The timecode that entries are stamped with, and setting it to the house clock by hand."""

from collections.abc import Callable
from datetime import datetime

from studio.common.errors import Refused
from studio.common.log import local_now
from studio.common.timecode import JamSync, Stamp, read_timecode, timecode_at
from studio.show.console_commands import SetClock
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.studio.part import PartPanel
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Note, labelled, row
from ui.widgets.field import Field


class TimecodePanel(PartPanel):
    def __init__(self, page: Page, ltc_stamp: Callable[[datetime], Stamp | None]) -> None:
        super().__init__()
        self._page = page
        self._ltc_stamp = ltc_stamp
        self.timecode = Label(size=34, weight=600)
        self.basis = Note(16)
        self.house_clock = Field("14:30:00:00", in_form=True)
        self.house_clock.returnPressed.connect(self._set_to_house_clock)
        self.lay_out(
            self.timecode,
            self.basis,
            labelled("With no LTC, type the &house clock's time, and press Enter as it comes", self.house_clock),
            row(Button("Use the &time of day", lambda: page.attempt(page.submit(SetClock(None)))), None),
        )

    def tick(self, snapshot: Snapshot) -> None:
        now = local_now()
        from_ltc = self._ltc_stamp(now)
        rate, jam = from_ltc or Stamp(snapshot.identity.timecode_rate, snapshot.state.carried_over.jam)
        basis = f"set to the house clock on {jam.at:%d %B at %H:%M}" if jam else "from the time of day"
        self.basis.show_message(f"{rate} fps, {'from LTC' if from_ltc else basis}.")
        self.timecode.setText(timecode_at(now, rate, jam))

    def _set_to_house_clock(self) -> None:
        page, now = self._page, local_now()
        now = now.replace(microsecond=now.microsecond // 1000 * 1000)  # Entries are timed to the millisecond too.
        try:
            timecode = read_timecode(self.house_clock.text(), page.snapshot.identity.timecode_rate)
        except Refused as refusal:
            page.show_refusal(refusal)
        else:
            self.house_clock.clear()
            page.attempt(page.submit(SetClock(JamSync(now, timecode))))
