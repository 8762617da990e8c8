"""Makes each page, and gives it the one service that it needs. No page can reach the rest of the running show."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.show.commands import Submit
from studio.show.for_operator.wrap import WrapStep
from ui.console import keys
from ui.console.pages.chests import ChestsPage
from ui.console.pages.page import Page
from ui.console.pages.play import PlayPage
from ui.console.pages.rules import RulesPage
from ui.console.pages.rulings import RulingsPage
from ui.console.pages.rundown import RundownPage
from ui.console.pages.settle import SettlePage
from ui.console.pages.studio import StudioPage
from ui.console.pages.wrap import WrapPage
from ui.console.panels.every_page.running_order import RunningOrder
from ui.console.panels.play.take import TakeActions
from ui.graphics.engine.sprites import LoadedTheme

_PAGE_OF_STEP: dict[WrapStep, type[Page]] = {"game": PlayPage, "settle": SettlePage, "seals": ChestsPage}


def play_page(
    show: RunningShow, submit: Submit, actions: TakeActions, order: RunningOrder, theme: LoadedTheme
) -> PlayPage:
    services = Services(show)
    play = PlayPage(submit, actions, order, services.rundown_editor(), services.set_lights(), theme)
    for name, monitor in (("The monitor", play.monitor), ("The preview", play.preview.monitor)):
        monitor.show_folder = show.folder
        monitor.frame_clock.failed.connect(functools.partial(show.log.failed, name))
    return play


class Navigation(NamedTuple):
    """What pages may ask of their window."""

    turn_to: Callable[[type[Page]], None]
    press_tab: Callable[[type[Page], str], None]  # It opens a page as that key would.
    leave_for_real_show: Callable[[], None]
    rule_on: Callable[[int], None]  # It turns to the game with this number, on the Rulings page.


def page_makers(
    show: RunningShow,
    submit: Submit,
    role_switcher: RoleSwitcher | None,
    theme: Callable[[], LoadedTheme],
    play: PlayPage,
    window: Navigation,
) -> dict[type[Page], Callable[[], Page]]:
    """Gives a function that makes each page.

    With no role switcher this is a throw-away rehearsal, which can never go live or open another show.
    """
    services = Services(show)
    editor = services.rundown_editor()

    def producer() -> str:
        return show.settings.producer

    def missing_letters(name: str) -> str:
        return theme().lettering.warning_of_missing_letters(name)

    def go_to_step(step: WrapStep) -> None:
        """Turns to where a step of the wrap is done. A rehearsal's pages cannot touch the live record."""
        if show.live:
            window.turn_to(_PAGE_OF_STEP[step])
        else:
            window.press_tab(StudioPage, keys.READY)

    return {
        PlayPage: lambda: play,
        StudioPage: lambda: StudioPage(submit, services.studio(role_switcher), theme, window.leave_for_real_show),
        RundownPage: lambda: RundownPage(submit, editor, lambda: window.turn_to(PlayPage), missing_letters, producer),
        RulesPage: lambda: RulesPage(submit, services.rules_editor(), theme(), producer),
        RulingsPage: lambda: RulingsPage(
            submit, services.past_games(), editor.contestants, theme(), play.monitor, producer
        ),
        SettlePage: lambda: SettlePage(submit, lambda: show.doubts, producer, window.rule_on, show.clock),
        ChestsPage: lambda: ChestsPage(submit, services.compliance()),
        WrapPage: lambda: WrapPage(submit, services.wrap(), go_to_step),
    }
