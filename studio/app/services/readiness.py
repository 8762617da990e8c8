"""Says what is ready for going live, and lets the operator waive what is not."""

import contextlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future

from studio.app.line_check_keys import Part
from studio.app.readiness.checks import LOOK as LOOK
from studio.app.readiness.checks import READY as READY
from studio.app.readiness.checks import SOUND as SOUND
from studio.app.readiness.checks import SPARE as SPARE
from studio.app.readiness.checks import Check as Check
from studio.app.readiness.checks import Observed, checks_of
from studio.app.readiness.files import MirrorOfAnotherShow, check_mirror
from studio.app.readiness.proofs import Proofs, Waiver
from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.common.text import one_line
from studio.sealing.keys import SealKeys
from studio.show.commands import Submit
from studio.show.rulings import MAX_NAME, MAX_REASON


class Readiness:
    def __init__(
        self, observe: Callable[[Mapping[str, str]], Observed], proofs: Proofs, submit: Submit, live: bool, jobs: Jobs
    ) -> None:
        self._observe = observe
        self._proofs = proofs
        self._submit = submit
        self._live = live
        self._jobs = jobs

    def checks(self, font_warnings: Mapping[str, str]) -> Future[list[Check]]:
        """Makes the list of checks, and this machine's key if it has none.

        The caller gives `font_warnings`, because only the window can try names in the fonts.
        """

        def work() -> list[Check]:
            with contextlib.suppress(Refused):  # The list then says that there is no key.
                SealKeys().own()
            return checks_of(self._observe(font_warnings))

        return self._jobs.in_turn(Topic.READINESS, work)

    def waive(self, check: Check, by: str, why: str) -> Future[None]:
        def work() -> None:
            name = one_line(by, "The name", MAX_NAME)
            if not name:
                raise Refused("A waiver needs a name. Type who waives this.")
            waiver = Waiver(what=check.name, by=name, why=one_line(why, "The reason", MAX_REASON))
            self._proofs.note_waiver(check.key, waiver)
            if self._live:
                self._proofs.record_waivers(self._submit)

        return self._jobs.in_turn(Topic.PROOFS, work)

    def check_can_go_live(self) -> Future[None]:
        """Refuses if the mirror is another show's, until that is waived. Nothing else stands in the way."""

        def work() -> None:
            show = self._observe({})
            try:
                if show.settings.mirror:
                    check_mirror(show.settings.mirror, show.folder)
            except Refused as fault:
                if isinstance(fault, MirrorOfAnotherShow) and Part.MIRROR.key() not in self._proofs.today().waivers:
                    raise

        return self._jobs.alone("Looking at the mirror", work)
