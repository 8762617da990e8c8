"""Makes each page, and gives it the one service that it needs. No page can reach the rest of the running show."""

from collections.abc import Callable
from typing import NamedTuple

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.show.commands import Submit
from studio.show.for_operator.wrap import WrapStep
from ui.console.pages.chests import ChestsPage
from ui.console.pages.control_room import ControlRoomPage
from ui.console.pages.line_check import LineCheckPage
from ui.console.pages.page import Page
from ui.console.pages.paperwork import PaperworkPage
from ui.console.pages.play import PlayPage
from ui.console.pages.real_show import RealShowPage
from ui.console.pages.rules import RulesPage
from ui.console.pages.rulings import RulingsPage
from ui.console.pages.rundown import RundownPage
from ui.console.pages.settle import SettlePage
from ui.console.pages.setup import SetupPage
from ui.console.pages.show import ShowPage
from ui.console.panels.play.take import TakeActions
from ui.graphics.engine.sprites import LoadedTheme

PAGES_OF_THE_SETTINGS = (RulingsPage, SettlePage, ControlRoomPage, LineCheckPage, ShowPage)
"""The pages that read the settings only once, and so are made afresh after a change."""

_PAGE_OF_STEP: dict[WrapStep, type[Page]] = {
    "game": PlayPage,
    "settle": SettlePage,
    "seals": ChestsPage,
}


def play_page(show: RunningShow, submit: Submit, actions: TakeActions, theme: LoadedTheme) -> PlayPage:
    services = Services(show)
    return PlayPage(submit, actions, services.rundown_editor(), services.set_lights(), theme)


class Navigation(NamedTuple):
    """What pages may ask of their window."""

    turn_to: Callable[[type[Page]], None]
    has_unsaved_set_up: Callable[[], bool]
    leave_for_real_show: Callable[[], None]
    rule_on: Callable[[int], None]  # It turns to the game with this number, on the Rulings page.


def page_makers(
    show: RunningShow, submit: Submit, role_switcher: RoleSwitcher | None, theme: LoadedTheme, window: Navigation
) -> dict[type[Page], Callable[[], Page]]:
    """Gives a function that makes each page, in the order of the tabs.

    A page is made when it is first opened, so that a restarted console is back sooner. With no role switcher this is a
    throw-away rehearsal, which can never go live or open another show.
    """
    services = Services(show)
    contestants = services.rundown_editor().contestants
    warning_of_missing_letters = theme.lettering.warning_of_missing_letters

    def go_to_step(step: WrapStep) -> None:
        """Turns to where a step of the wrap is done. A rehearsal's pages cannot touch the live record."""
        window.turn_to(_PAGE_OF_STEP[step] if show.live else ShowPage if role_switcher else RealShowPage)

    makers: dict[type[Page], Callable[[], Page]] = {
        RundownPage: lambda: RundownPage(
            submit,
            services.rundown_editor(),
            lambda: window.turn_to(PlayPage),
            warning_of_missing_letters,
            lambda: show.settings.producer,
        ),
        RulingsPage: lambda: RulingsPage(submit, services.past_games(), contestants, theme, show.settings.producer),
        SettlePage: lambda: SettlePage(
            submit, lambda: show.doubts, services.past_games(), show.settings.producer, window.rule_on, show.clock
        ),
        ChestsPage: lambda: ChestsPage(submit, services.compliance()),
        PaperworkPage: lambda: PaperworkPage(submit, services.wrap(), go_to_step, show.timecode_input.stamp),
        RulesPage: lambda: RulesPage(submit, services.rules_editor(), theme, show.settings.producer),
        ControlRoomPage: lambda: ControlRoomPage(submit, services.control_room()),
        LineCheckPage: lambda: LineCheckPage(submit, services.line_check(), theme.theme.sounds),
    }
    if role_switcher is None:
        return makers | {RealShowPage: lambda: RealShowPage(submit, window.leave_for_real_show)}
    makers[SetupPage] = lambda: SetupPage(submit, services.setup_editor(role_switcher))
    makers[ShowPage] = lambda: ShowPage(
        submit, services.show_setup(role_switcher), window.has_unsaved_set_up, warning_of_missing_letters
    )
    return makers
