"""Reads, changes and applies the settings in show.toml, for the Studio page."""

import socket
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from studio.app.services.jobs import Jobs, Topic
from studio.app.services.kit_writer import KitWriter
from studio.common.errors import Refused
from studio.common.timecode import RATES
from studio.games.registry import GAMES, beat_names
from studio.hardware.ports import ports_present
from studio.osc.console.feedback import example_facts
from studio.sealing.keys import KIT_SUFFIX as KIT_SUFFIX
from studio.settings.board_settings import SHIPPED_LAYOUTS, SIZES
from studio.settings.forms import FormField as FormField
from studio.settings.items import FieldFault as FieldFault
from studio.settings.items import Item as Item
from studio.settings.items import Texts as Texts
from studio.settings.items import fields_of as fields_of
from studio.settings.items import items_in, remove_item, save_item, summary_of, texts_of
from studio.settings.sections import SECTIONS
from studio.settings.show_settings import Settings, load_settings
from studio.settings.theme_files import shipped_themes
from studio.show.snapshot import Snapshot

ADD_BUTTONS = {key: section.listed.add_button for key, section in SECTIONS.items() if section.listed.add_button}
_CHANNELS = {"rgb": "", "rgbw": "", "drgb": "a master dimmer first", "drgbw": "", "i": "one plain lamp"}
_NOT_DURING_A_GAME = "A live game is being played. Change the set-up between games."
_FIRST_WEB_PORT = 9380
_GALLERY_PORT = 9390


class Listed(NamedTuple):
    kind: str
    name: str
    texts: Texts


class Listing(NamedTuple):
    """The settings in show.toml as they are on disk, in the form that the Studio page lists them."""

    items: dict[Item, Listed]
    new_items: dict[str, Texts]  # what the form for a new one begins with
    offers: dict[str, dict[str, str]]  # lists of values with their descriptions, by the name that a field asks for
    is_in_use: bool  # The show is running with these settings.
    replaced_by_flags: list[str]


class SetupEditor:
    def __init__(
        self,
        folder: Path,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        jobs: Jobs,
        read_with_flags: Callable[[], Settings],
        apply: Callable[[], Future[None]],
    ) -> None:
        self.folder = folder
        self.apply = apply  # Call this to put show.toml in use.
        self.write_kit = KitWriter(folder, settings, snapshot)
        self._settings = settings
        self._snapshot = snapshot
        self._jobs = jobs
        self._read_with_flags = read_with_flags

    def read(self) -> Future[Listing]:
        return self._jobs.in_turn(Topic.SETTINGS, self._read)

    def save(self, item: Item, shown: Texts, typed: Texts) -> Future[Item | None]:
        """Saves an item's form in show.toml. Follow it with `apply`, to put the change in use."""

        def work() -> Item | None:
            self._refuse_during_a_game()
            return save_item(self.folder, item, shown, typed)

        return self._jobs.in_turn(Topic.SETTINGS, work)

    def remove(self, item: Item, shown: Texts) -> Future[Item | None]:
        """Removes an item from show.toml. The future has the same type as that of `save`, but always holds None."""

        def work() -> Item | None:
            self._refuse_during_a_game()
            remove_item(self.folder, item, shown)
            return None

        return self._jobs.in_turn(Topic.SETTINGS, work)

    def _refuse_during_a_game(self) -> None:
        if self._snapshot().live_game_in_play:
            raise Refused(_NOT_DURING_A_GAME)

    def _read(self) -> Listing:
        settings = load_settings(self.folder)
        with_flags = self._read_with_flags()
        return Listing(
            items={
                item: Listed(SECTIONS[item.section].listed.title, summary_of(item, settings), texts_of(item, settings))
                for item in items_in(settings)
            },
            new_items={key: texts_of(Item(key, None), settings) for key in ADD_BUTTONS},
            offers=self._offers(settings),
            is_in_use=with_flags == self._settings(),
            replaced_by_flags=[
                f"the {key} settings"
                for key in Settings.model_fields
                if getattr(settings, key) != getattr(with_flags, key)
            ],
        )

    def _offers(self, settings: Settings) -> dict[str, dict[str, str]]:
        port = settings.osc.listen.port
        web_ports = range(_FIRST_WEB_PORT, _FIRST_WEB_PORT + len(settings.board) + 1)
        own_themes = (
            path.parent for pattern in ("*/theme.toml", "*/*/theme.toml") for path in self.folder.glob(pattern)
        )
        return {
            "ports": ports_present(),
            "themes": dict.fromkeys(
                (*shipped_themes(), *(theme.relative_to(self.folder).as_posix() for theme in own_themes)), ""
            ),
            "layouts": SHIPPED_LAYOUTS,
            "sizes": dict.fromkeys((*SIZES, "3840x1080", "1080x1920"), ""),
            "timecode rates": dict.fromkeys(sorted(RATES), ""),
            "beats": dict.fromkeys(beat_names(), ""),
            "games": dict.fromkeys(GAMES, ""),
            "destinations": dict.fromkeys(settings.names_of_destinations(take_cues=True), ""),
            "lighting destinations": dict.fromkeys(settings.names_of_destinations(take_cues=False), ""),
            "channels": _CHANNELS,
            "values": {f"{{{name}}}": str(example) for name, example in example_facts().items() if _is_in_menu(name)},
            "web addresses": {f"127.0.0.1:{number}": "" for number in web_ports},
            "gallery addresses": {
                f"0.0.0.0:{_GALLERY_PORT}": "for tablets and monitors on the network",
                f"127.0.0.1:{_GALLERY_PORT}": "for this machine only",
            },
            "NDI names": {f"mmc-studio {board.name}"[:40]: "" for board in settings.board} or {"mmc-studio": ""},
            "listening addresses": {
                f"127.0.0.1:{port}": "from this machine only",
                f"0.0.0.0:{port}": f"from the network too, as {socket.gethostname()}",
            },
        }


def _is_in_menu(fact: str) -> bool:
    """Says whether a fact is offered in the menu of values.

    The `can/` facts and those with a number in their name are too many for a menu, and can still be typed.
    """
    return not fact.startswith("can/") and not any(character.isdigit() for character in fact)
