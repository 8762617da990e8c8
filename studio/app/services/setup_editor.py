"""Reads, changes and applies the settings in show.toml, for the Set-up page."""

import socket
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.services.control_room import ControlRoom
from studio.app.services.line_check import DeviceCheck
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.timecode import RATES
from studio.failover import kit
from studio.games.registry import GAMES, beat_names
from studio.hardware.ports import ports_present
from studio.osc.console.feedback import example_facts
from studio.settings.board_settings import SHIPPED_LAYOUTS, SIZES
from studio.settings.forms import FormField as FormField
from studio.settings.items import FieldFault as FieldFault
from studio.settings.items import Item as Item
from studio.settings.items import Texts as Texts
from studio.settings.items import fields_of as fields_of
from studio.settings.items import items_in, remove_item, save_item, summary_of, texts_of
from studio.settings.sections import SECTIONS
from studio.settings.show_settings import Settings, load_settings

KIT_SUFFIX = kit.SUFFIX
ADD_BUTTONS = {key: section.listed.add_button for key, section in SECTIONS.items() if section.listed.add_button}
_CHANNELS = {"rgb": "", "rgbw": "", "drgb": "a master dimmer first", "drgbw": "", "i": "one plain lamp"}
_NOT_DURING_A_GAME = "A live game is being played. Change the set-up between games."
_FIRST_WEB_PORT = 9380


class Listed(NamedTuple):
    kind: str
    name: str
    texts: Texts


class Listing(NamedTuple):
    """show.toml as it is on disk."""

    items: dict[Item, Listed]
    new_items: dict[str, Texts]  # what the form for a new one begins with
    offers: dict[str, dict[str, str]]  # lists of values with their descriptions, by the name that a field asks for
    is_in_use: bool  # The show is running with it.
    replaced_by_flags: list[str]


class SetupEditor:
    def __init__(self, show: RunningShow, role_switcher: RoleSwitcher) -> None:
        self._show = show
        self._role_switcher = role_switcher
        self.folder = show.folder

    def read(self) -> Future[Listing]:
        return self._show.in_background(self._read)

    def save(self, item: Item, shown: Texts, typed: Texts) -> Future[Item | None]:
        """Follow it with `apply`."""

        def work() -> Item | None:
            self._refuse_during_a_game()
            return save_item(self.folder, item, shown, typed)

        return self._show.in_background(work)

    def remove(self, item: Item, shown: Texts) -> Future[Item | None]:
        """It gives no item."""

        def work() -> Item | None:
            self._refuse_during_a_game()
            remove_item(self.folder, item, shown)
            return None

        return self._show.in_background(work)

    def apply(self) -> Future[None]:
        return self._role_switcher.apply_settings()

    def write_kit(self, path: Path, passphrase: str) -> Future[None]:
        show = self._show
        return show.in_background(
            lambda: kit.write_kit(path, passphrase, self.folder, show.settings, show.pack_handover())
        )

    def status_of(self, item: Item) -> Health | None:
        """It never waits. An item that the running show does not have has none."""
        show = self._show
        settings = show.settings
        if item not in items_in(settings):
            return None
        if item.section == "board" and isinstance(item.key, int):
            board = settings.board[item.key]
            cannot_start = (row for row in show.health() if row.name == board.name and row.light == "bad")
            return next(cannot_start, None) or show.publisher.health_of(board.on_this_machine)
        if item.section == "device":
            check = self.device_check(item)
            return check.health() if check else None
        if item.section == "destination":
            return self._status_of_destination(str(item.key))
        if item.section == "fixture" and isinstance(item.key, int):
            name = settings.fixture[item.key].to
            return self._status_of_destination(name) if name else Health("Fixtures", "unknown", "on screen only")
        if item.section == "ltc":
            return next(iter(show.timecode_input.health()), Health("LTC in", "unknown", "none"))
        if item.section == "osc":
            return Health("Remotes", "good", "listening")
        mirror = next((row for row in show.health() if row.name == "Mirror" and item.section == "show"), None)
        return replace(mirror, detail=f"mirror {mirror.detail}") if mirror else None

    def spare_status(self) -> Health:
        return next(iter(self._show.spare_watch.health()), Health("Spare", "unknown", "none"))

    def device_check(self, item: Item) -> DeviceCheck | None:
        connected = self._show.devices.connected
        if item.section == "device" and isinstance(item.key, int) and item.key < len(connected):
            return DeviceCheck(self._show, *connected[item.key])
        return None

    def test_cue(self, item: Item) -> None:
        if item not in items_in(self._show.settings) or not isinstance(item.key, int):
            raise Refused("That cue is not in use yet. Save it first.")
        ControlRoom(self._show).test_cue(self._show.settings.cue[item.key])

    def _status_of_destination(self, name: str) -> Health:
        show = self._show
        is_heard = show.live or show.settings.destination[name].rehearsal
        silent = Health(name, "unknown", "no fixtures" if is_heard else "live shows only")
        rows = (*show.cue_player.health(), *show.light_player.health())
        return next((row for row in rows if row.name == name), silent)

    def _refuse_during_a_game(self) -> None:
        if self._show.snapshot.live_game_in_play:
            raise Refused(_NOT_DURING_A_GAME)

    def _read(self) -> Listing:
        settings = load_settings(self.folder)
        with_flags = self._role_switcher.read_settings()
        return Listing(
            items={
                item: Listed(SECTIONS[item.section].listed.title, summary_of(item, settings), texts_of(item, settings))
                for item in items_in(settings)
            },
            new_items={key: texts_of(Item(key, None), settings) for key in ADD_BUTTONS},
            offers=self._offers(settings),
            is_in_use=self._role_switcher.is_file_in_use(),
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
            "themes": {theme.relative_to(self.folder).as_posix(): "" for theme in own_themes},
            "layouts": SHIPPED_LAYOUTS,
            "sizes": dict.fromkeys((*SIZES, "3840x1080", "1080x1920"), ""),
            "timecode rates": dict.fromkeys(sorted(RATES), ""),
            "beats": dict.fromkeys(beat_names(), ""),
            "games": dict.fromkeys(GAMES, ""),
            "destinations": dict.fromkeys(settings.names_of_destinations(take_cues=True), ""),
            "lighting destinations": dict.fromkeys(settings.names_of_destinations(take_cues=False), ""),
            "channels": _CHANNELS,
            "values": {f"{{{name}}}": str(example) for name, example in example_facts().items() if _is_simple(name)},
            "web addresses": {f"127.0.0.1:{number}": "" for number in web_ports},
            "NDI names": {f"mmc-studio {board.name}"[:40]: "" for board in settings.board} or {"mmc-studio": ""},
            "listening addresses": {
                f"127.0.0.1:{port}": "from this machine only",
                f"0.0.0.0:{port}": f"from the network too, as {socket.gethostname()}",
            },
        }


def _is_simple(fact: str) -> bool:
    """Those with a number in their name are too many for a menu, and can still be typed."""
    return not fact.startswith("can/") and not any(character.isdigit() for character in fact)
