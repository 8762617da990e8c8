"""How a show's looks stand at one instant: what is on air, what is offered, and what the operator should be told."""

from dataclasses import replace
from typing import NamedTuple

from studio.common.health import Health
from studio.common.text import counted
from studio.looks.theme_watch import ThemeState
from studio.looks.trials import Changes, Report
from studio.show.looks import DEFAULT_LOOK, AiredLook, Looks

_NAME = "Look"


class ThemeStanding(NamedTuple):
    state: ThemeState
    on_air: str  # the id of the look that its boards show, or "" in a rehearsal
    newest: AiredLook  # the same one, unless a change is offered
    report: Report | None  # on the newest, once the check has finished
    checked: float  # the share of that check that is done
    changes: Changes | None  # from the look on air to the one that is offered
    was_turned_down: bool  # The newest has been on air, and the operator went back from it.

    @property
    def is_offered(self) -> bool:
        return bool(self.on_air) and self.newest.look != self.on_air

    @property
    def is_being_checked(self) -> bool:
        return self.report is None and self.newest.look not in ("", DEFAULT_LOOK)

    @property
    def findings(self) -> int:
        return len(self.report.faults) + len(self.report.warnings) if self.report else 0


class Standing(NamedTuple):
    themes: tuple[ThemeStanding, ...]
    live: bool
    on_air: Looks
    earlier: Looks | None  # those that going back would put on air
    fault: str  # in a look that is on air

    @property
    def newest(self) -> Looks:
        return tuple(theme.newest for theme in self.themes)

    @property
    def has_offer(self) -> bool:
        return any(theme.is_offered for theme in self.themes)

    @property
    def has_new_offer(self) -> bool:
        return any(theme.is_offered and not theme.was_turned_down for theme in self.themes)

    @property
    def can_accept(self) -> bool:
        """Says whether an offer has been checked. The operator must have seen what the check found."""
        return self.has_offer and not any(theme.is_offered and theme.is_being_checked for theme in self.themes)

    @property
    def offered_findings(self) -> int:
        return sum(theme.findings for theme in self.themes if theme.is_offered)

    def health(self) -> list[Health]:
        """Gives the line check's row. An offer or a finding raises no alarm there, and the default needs no row."""
        is_plain = all(theme.newest.look == DEFAULT_LOOK and not theme.is_offered for theme in self.themes)
        if is_plain and not any(theme.state.fault for theme in self.themes):
            return []
        status = self.status()
        return [status if status.advice or status.light == "good" else replace(status, light="unknown")]

    def status(self) -> Health:
        """Sums it all up. In a live show a designer's slip cannot reach the air, so it raises no alarm."""
        if self.fault:
            return Health(_NAME, "bad", "damaged", self.fault)
        for state in (theme.state for theme in self.themes if theme.state.fault):
            is_harmless = state.condition == "elsewhere" or (state.condition == "broken" and self.live)
            if not (state.look and is_harmless):
                kept = " Its last good look is kept." if state.look else ""
                detail = "theme broken" if state.condition == "broken" else "theme gone"
                return Health(_NAME, "warning", detail, state.fault + kept)
        if self.has_new_offer:
            return Health(_NAME, "warning", "change offered")
        if any(theme.state.condition == "copying" or theme.is_being_checked for theme in self.themes):
            return Health(_NAME, "unknown", "being checked")
        if findings := sum(theme.findings for theme in self.themes if not theme.is_offered):
            return Health(_NAME, "warning", counted(findings, "finding"))
        return Health(_NAME, "good", "fixed for air" if self.live else "checked")
