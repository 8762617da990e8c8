"""The console's four places, in the order of a day, and the pages that each has."""

from typing import NamedTuple

from ui.console.pages.chests import ChestsPage
from ui.console.pages.page import Page
from ui.console.pages.play import PlayPage
from ui.console.pages.rules import RulesPage
from ui.console.pages.rulings import RulingsPage
from ui.console.pages.rundown import RundownPage
from ui.console.pages.settle import SettlePage
from ui.console.pages.studio import StudioPage
from ui.console.pages.wrap import WrapPage


class Place(NamedTuple):
    title: str
    pages: tuple[type[Page], ...]  # It opens on the first.


PLACES = (
    Place("Get ready", (StudioPage, RundownPage, RulesPage)),
    Place("Tape", (PlayPage, RulingsPage)),
    Place("Settle", (SettlePage,)),
    Place("Wrap", (WrapPage,)),
)

PAGES: tuple[type[Page], ...] = (*(page for place in PLACES for page in place.pages), ChestsPage)
"""The Chests page has no place. Its tab appears only while they need attention, and its key always works."""
