"""A show's settings, from the show.toml in its folder."""

import itertools
from collections.abc import Iterable
from ipaddress import IPv4Network
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator

from studio.common.errors import quoted, suggest
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.user_files import (
    FORMAT,
    ONE_OR_MORE,
    FileModel,
    Format,
    check_model,
    fault_at,
    read_toml,
    read_with,
    setting,
)
from studio.common.text import one_line
from studio.common.timecode import DEFAULT_RATE, read_rate
from studio.cues.cue_map import Cue
from studio.cues.destinations import CueDestination
from studio.games.registry import GAMES, read_game_name
from studio.hardware.devices import DeviceSettings
from studio.lights.fixtures import MAX_UNIVERSES, FixtureRow, LightSettings
from studio.ltc.settings import LtcSettings
from studio.osc.transport.network import (
    BOARD_ADDRESS,
    CONSOLE_ADDRESS,
    Address,
    Senders,
    read_address,
    read_destination,
)
from studio.settings.board_settings import DEFAULT_NAME, BoardSettings, HostName
from studio.settings.forms import text_of_values
from studio.settings.plain_data import plain_value
from studio.settings.traits import Applies, Listed, ToSpare
from studio.show.booking import Booking
from studio.show.public_view import DEFAULT_REVEAL_MS
from studio.show.rule_files import RuleFiles
from studio.show.rulings import MAX_NAME

FILE_NAME = "show.toml"

GameName = Annotated[str, read_with(read_game_name)]
PathOrNone = Annotated[Path | None, read_with(lambda typed: typed or None)]
AddressOrNone = Annotated[Address | None, read_with(lambda typed: read_address(typed) if typed else None)]
ProducersName = Annotated[str, read_with(lambda typed: one_line(str(typed), "It", MAX_NAME))]
Destinations = Annotated[tuple[Annotated[Address, read_with(read_destination)], ...], ONE_OR_MORE]


class OscSettings(FileModel):
    listen: Annotated[Address, read_with(read_address), Applies.ON_REOPENING] = setting(
        CONSOLE_ADDRESS, "Commands arrive at", offer="listening addresses", names="listen"
    )
    allow: Annotated[Senders, Applies.ON_REOPENING] = setting(
        (), "Who is allowed", "Addresses or networks, such as 10.0.0.5, 10.0.1.0/24"
    )
    feedback: Annotated[Destinations, Applies.IN_PLACE] = setting(
        (), "Control surfaces that get feedback", "Such as 10.0.0.5:12321", names="address", whose="A control surface"
    )
    feedback_at_take: Annotated[Destinations, Applies.IN_PLACE] = setting(
        (),
        "Graphics that get feedback at the TAKE",
        "They learn each result before the audience",
        names="address",
        whose="A graphics engine",
        is_rare=True,
    )
    send: Annotated[Destinations, Applies.IN_PLACE] = setting(
        (BOARD_ADDRESS,),
        "Boards on other machines, and other gear that gets the state",
        names="address",
        whose="A board",
        is_rare=True,
    )


class SpareSettings(FileModel):
    """The [spare] table. A spare takes the main console's settings, but for what differs on its machine."""

    instead: dict[str, dict[str, str]] = Field(default_factory=dict)  # by kind, and then by the main console's value
    own: tuple[str, ...] = ()  # keys, such as "board" or "osc.listen", that it neither takes nor passes on


def _summary_of_cue(cue: Cue) -> str:
    return f"{', '.join(cue.on)} → {cue.to} {cue.send} {text_of_values(plain_value(cue.args))}".strip()


def _summary_of_fixtures(row: FixtureRow) -> str:
    numbers = f"{row.number} to {row.number + row.count - 1}" if row.count > 1 else str(row.number)
    return f"{row.game} {numbers} → {row.to} {row.universe}/{row.address}"


_GALLERY = Listed("Gallery's page")


class Settings(FileModel):
    """All of show.toml.

    Each key says whether it goes to the spare, and how a change to it applies. The Studio page lists the tables in this
    order.
    """

    format: Annotated[Format, ToSpare.NEVER, Applies.ON_REOPENING] = FORMAT
    producer: Annotated[ProducersName, ToSpare.ALWAYS, Applies.IN_PLACE] = setting(
        "", "Producer, who makes the rulings"
    )
    mirror: Annotated[PathOrNone, ToSpare.NEVER, Applies.ON_REOPENING] = setting(
        None,
        "Mirror, for a spare console to follow",
        "A new file on a share or a USB stick",
        offer="new file",
        names="file",
    )
    series: Annotated[str, ToSpare.ALWAYS, Applies.IN_PLACE] = ""  # It is the same in shows that are made alike.
    theme: Annotated[str, ToSpare.AS_EQUIPMENT, Applies.ON_REOPENING] = setting(
        "default", "Theme", offer="themes", names="theme"
    )
    timecode: Annotated[str, read_with(read_rate), ToSpare.ALWAYS, Applies.ON_REOPENING] = setting(
        DEFAULT_RATE, "Timecode rate", offer="timecode rates"
    )
    reveal_ms: Annotated[int, ToSpare.ALWAYS, Applies.ON_REOPENING] = setting(
        DEFAULT_REVEAL_MS, "Milliseconds from a TAKE to its result", ge=200, le=10_000
    )
    physical_chests: Annotated[bool, ToSpare.ALWAYS, Applies.ON_REOPENING] = setting(False, "The chests are physical")
    rules: Annotated[dict[GameName, Path], ToSpare.AS_FILES, Applies.ON_REOPENING] = Field(default_factory=dict)
    board: Annotated[
        tuple[BoardSettings, ...],
        ToSpare.AS_EQUIPMENT,
        Applies.IN_PLACE,
        Listed("Board", lambda board: board.name, "Add a &board"),
    ] = Field((), max_length=8)
    device: Annotated[
        tuple[DeviceSettings, ...],
        ToSpare.AS_EQUIPMENT,
        Applies.IN_PLACE,
        Listed("Device", lambda device: device.name or device.url, "Add a &device"),
    ] = Field((), max_length=16)
    destination: Annotated[
        dict[str, CueDestination],
        ToSpare.AS_EQUIPMENT,
        Applies.IN_PLACE,
        Listed("Destination", add_button="Add a destinati&on"),
    ] = Field(default_factory=dict, max_length=32)
    cue: Annotated[
        tuple[Cue, ...],
        ToSpare.AS_EQUIPMENT,
        Applies.IN_PLACE,
        Listed("Cue", _summary_of_cue, "Add a &cue"),
    ] = Field((), max_length=256)
    fixture: Annotated[
        tuple[FixtureRow, ...],
        ToSpare.AS_EQUIPMENT,
        Applies.IN_PLACE,
        Listed("Fixtures", _summary_of_fixtures, "Add fi&xtures"),
    ] = Field((), max_length=128)
    lights: Annotated[
        LightSettings,
        ToSpare.AS_EQUIPMENT,
        Applies.IN_PLACE,
        Listed("Lights", lambda lights: "colours and delay", only_with="fixture"),
    ] = LightSettings()
    osc: Annotated[OscSettings, ToSpare.AS_EQUIPMENT, Applies.KEY_BY_KEY, Listed("Remotes")] = OscSettings()
    ltc: Annotated[LtcSettings, ToSpare.AS_EQUIPMENT, Applies.IN_PLACE, Listed("LTC in", lambda ltc: ltc.input)] = (
        LtcSettings()
    )
    web: Annotated[AddressOrNone, ToSpare.AS_EQUIPMENT, Applies.IN_PLACE, _GALLERY] = setting(
        None,
        "Gallery's page at",
        "Read-only, for tablets and monitors",
        offer="gallery addresses",
        names="listen",
        whose="The gallery's page",
    )
    web_allow: Annotated[Senders, ToSpare.AS_EQUIPMENT, Applies.IN_PLACE, _GALLERY] = setting(
        (), "Who may watch", "Such as 10.0.0.0/24. Allowed remotes may too."
    )
    web_name: Annotated[tuple[HostName, ...], ONE_OR_MORE, ToSpare.AS_EQUIPMENT, Applies.IN_PLACE, _GALLERY] = setting(
        (), "Other names for this machine", "Such as console.example.com"
    )
    spare: Annotated[SpareSettings | None, ToSpare.NEVER, Applies.IN_PLACE] = None

    @field_validator("cue")
    @classmethod
    def _check_cues(cls, cues: tuple[Cue, ...], info: ValidationInfo) -> tuple[Cue, ...]:
        for place, cue in enumerate(cues):
            if problem := cue.problem_with(_destination_named(cue.to, place, info)):
                raise fault_at((place, problem.key), problem.text)
        return cues

    @field_validator("fixture")
    @classmethod
    def _check_fixtures(cls, rows: tuple[FixtureRow, ...], info: ValidationInfo) -> tuple[FixtureRow, ...]:
        for place, row in enumerate(rows):
            if row.to and (problem := row.problem_with(_destination_named(row.to, place, info).protocol)):
                raise fault_at((place, problem.key), problem.text)
            if clash := row.clash_with(rows[:place]):
                raise fault_at((place, "address"), clash)
        if len({(row.to, row.universe) for row in rows}) > MAX_UNIVERSES:
            raise ValueError(f"the fixtures are in over {MAX_UNIVERSES} universes. Put them in fewer.")
        return rows

    @field_validator("board")
    @classmethod
    def _check_boards(cls, boards: tuple[BoardSettings, ...]) -> tuple[BoardSettings, ...]:
        ports = [board.listen.port for board in boards]
        if 0 in ports or len(set(ports)) < len(ports):
            raise ValueError('each board needs a port of its own. Give each a `listen`, such as "127.0.0.1:9302".')
        if sum(board.sound is not None for board in boards) > 1:
            raise ValueError("two boards have `sound`, which would echo. Leave it on one.")
        return _with_distinct_names(boards)

    @property
    def destinations(self) -> tuple[Address, ...]:
        """Lists where the state goes: the `send` addresses, and the console's own boards."""
        return (*self.osc.send, *self.own_boards)

    @property
    def viewers(self) -> tuple[IPv4Network, ...]:
        """Lists who may watch the gallery's page: those who may send commands, and those who may only watch."""
        return (*self.osc.allow, *self.web_allow)

    @property
    def name_of_series(self) -> str:
        """Gives the name by which a spare knows the next day's show. The first show's is that of its mirror."""
        return self.series or (self.mirror.name if self.mirror else "")

    def without_equipment(self) -> Self:
        """Gives these settings with nothing to send to, and no device or board to open."""
        nothing: dict[str, object] = dict.fromkeys(("board", "device", "cue", "fixture"), ())
        osc = OscSettings(listen=self.osc.listen, send=()).model_copy(update={"allow": self.osc.allow})
        return self.model_copy(update=nothing | {"destination": {}, "osc": osc})

    @property
    def own_boards(self) -> tuple[Address, ...]:
        return tuple(board.on_this_machine for board in self.board)

    def names_of_destinations(self, take_cues: bool) -> list[str]:
        return [name for name, destination in self.destination.items() if destination.takes_cues == take_cues]

    def check_rule_files(self, folder: Path) -> None:
        """Refuses unless every game's rule file can be read."""
        for game in GAMES:
            self.rule_files(folder).load(game)

    def rule_files(self, folder: Path) -> RuleFiles:
        return RuleFiles(folder, self.rules)


def _destination_named(name: str, place: int, info: ValidationInfo) -> CueDestination:
    """Finds the destination that an item names, or else blames the item at `place` in the list being checked."""
    destinations: dict[str, CueDestination] = info.data.get("destination", {})
    if name not in destinations:
        cure = suggest(name, destinations) if destinations else "Add a [destination.NAME] table with its address."
        raise fault_at((place, "to"), f"there is no destination called {quoted(name)}. {cure}")
    return destinations[name]


def free_board_name(boards: Iterable[BoardSettings]) -> str:
    taken = {board.name for board in boards}
    names = (f"{DEFAULT_NAME} {number}" if number > 1 else DEFAULT_NAME for number in itertools.count(1))
    return next(name for name in names if name not in taken)


def _with_distinct_names(boards: tuple[BoardSettings, ...]) -> tuple[BoardSettings, ...]:
    """Names the boards that were given no name: Board, Board 2 and so on."""
    named = {place: board for place, board in enumerate(boards) if "name" in board.model_fields_set}
    for place, board in enumerate(boards):
        if place not in named:
            named[place] = board.model_copy(update={"name": free_board_name(named.values())})
    return tuple(named[place] for place in range(len(boards)))


def rule_files_needed(rundown: Iterable[Booking]) -> list[tuple[str, str]]:
    """Lists the rule files that a show needs, as pairs of a game and a file.

    First comes each game with "", for the show's own rules, and then come the bookings' files.
    """
    own = [(game, "") for game in GAMES]
    booked = [(booking.game, booking.rules) for booking in rundown if booking.game]
    return list(dict.fromkeys(own + booked))


def load_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    return check_model(Settings, retry_while_busy(lambda: read_toml(path)), path) if path.exists() else Settings()
