"""How each item on the Studio page is doing in the running show, and the tests that the page can make of it."""

from collections.abc import Callable
from dataclasses import replace

from studio.app.line_check_keys import Part
from studio.app.readiness.checks import SOUND
from studio.app.services.control_room import ControlRoom
from studio.app.services.line_check import DeviceCheck, DeviceChecks
from studio.common.errors import Refused
from studio.common.health import Health
from studio.gallery.status import GALLERY_PAGE
from studio.settings.items import Item, items_in, settings_of
from studio.settings.show_settings import Settings


class SetupStatus:
    """Gives the status of the Studio page's items, and tests them. Nothing here waits."""

    def __init__(
        self,
        settings: Callable[[], Settings],
        live: bool,
        line_check: Callable[[], list[Health]],
        devices: DeviceChecks,
        control_room: ControlRoom,
    ) -> None:
        self._settings = settings
        self._live = live
        self._line_check = line_check
        self._devices = devices
        self._control_room = control_room

    def of_items(self) -> dict[Item, Health]:
        """Gives the status of each item that the running show has, and that has one."""
        settings = self._settings()
        rows = self._rows()
        statuses = {item: self._status_of(item, settings, rows) for item in items_in(settings)}
        return {item: status for item, status in statuses.items() if status}

    def of_spare(self) -> Health:
        return self._rows().get(Part.SPARE.key(), Health("Spare", "unknown", "none"))

    def items_to_test(self) -> list[Item]:
        """Lists the parts that a line check goes through: the devices, the sound, a cue to each desk, the lights."""
        settings = self._settings()
        first_cues = {cue.to: Item("cue", place) for place, cue in reversed(list(enumerate(settings.cue)))}
        devices = [Item("device", place) for place in range(len(settings.device))]
        return [*devices, SOUND, *sorted(first_cues.values()), *([Item("lights")] if settings.fixture else [])]

    def device_check(self, item: Item) -> DeviceCheck | None:
        checks = {Item("device", place): check for place, check in enumerate(self._devices.connected())}
        return checks.get(item)

    def test_cue(self, item: Item) -> None:
        settings = self._settings()
        if item not in items_in(settings):
            raise Refused("That cue is not in use yet. Save it first.")
        self._control_room.test_cue(settings_of(item, settings))

    def _rows(self) -> dict[str, Health]:
        return {row.key: row for row in self._line_check()}

    def _status_of(self, item: Item, settings: Settings, rows: dict[str, Health]) -> Health | None:
        def of_destination(name: str) -> Health:
            is_heard = self._live or settings.destination[name].rehearsal
            silent = Health(name, "unknown", "no fixtures" if is_heard else "live shows only")
            return rows.get(Part.DESTINATION.key(name), silent)

        match item.section:
            case "show":
                mirror = rows.get(Part.MIRROR.key())
                return replace(mirror, detail=f"mirror {mirror.detail}") if mirror else None
            case "board":
                address = settings_of(item, settings).on_this_machine
                return rows.get(Part.OWN_BOARD.key(address)) or rows.get(Part.LISTENER.key(address))
            case "device":
                return rows.get(Part.DEVICE.key(item.key))
            case "destination":
                return of_destination(str(item.key))
            case "fixture":
                name = settings_of(item, settings).to
                return of_destination(name) if name else Health("Fixtures", "unknown", "on screen only")
            case "osc":
                return Health("Remotes", "good", "listening")
            case "web":
                return rows.get(Part.GALLERY.key(), Health(GALLERY_PAGE, "unknown", "off"))
            case "ltc":
                return rows.get(Part.TIMECODE.key(), Health("LTC in", "unknown", "none"))
        return None
