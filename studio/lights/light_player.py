"""Keeps the set's fixtures at the colours that the show's state calls for.

Its thread works the levels out afresh forty times a second, from the state and the time alone. So an undo, a restart or
a lost packet needs no special care. A walk through the fixtures, for the line check, takes the place of the game.
"""

import threading
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import REAL_RUNTIME, Runtime
from studio.cues.destinations import CueDestination
from studio.games.registry import GAMES
from studio.lights.dmx_output import DmxOutput
from studio.lights.fixtures import DARK, UNIVERSE_CHANNELS, WHITE, Fixture, FixtureRow, LightSettings, Rgb
from studio.lights.timeline import Timeline
from studio.osc.console.sender import OscSender
from studio.show.public_view import View
from studio.show.snapshot import Snapshot

_FRAME_SECONDS = 0.025  # DMX itself carries 44 frames a second at most.
_IDLE_SECONDS = 60.0
_CLOSE_SECONDS = 1.0

Colours = dict[Fixture, Rgb]


class LightPlayer:
    def __init__(
        self,
        sender: OscSender,
        snapshot: Snapshot,
        log: Log,
        runtime: Runtime = REAL_RUNTIME,
        is_awake: Callable[[], bool] = lambda: True,
    ) -> None:
        self.fixtures: tuple[Fixture, ...] = ()
        self.colours: Colours = {}  # of the fixtures that are in use now. It is replaced whole.
        self.singled_out: Fixture | None = None
        self._sender = sender
        self._snapshot = snapshot
        self._log = log
        self._clock = runtime.clock
        self._is_awake = is_awake
        self._timeline = Timeline(snapshot.view, runtime.clock())
        self._settings = LightSettings()
        self._outputs: dict[str, DmxOutput] = {}
        self._lock = threading.Lock()  # It keeps the settings from changing in the middle of a frame.
        self._worker = runtime.worker("lights", self._make_pass)

    def use(
        self, rows: Sequence[FixtureRow], settings: LightSettings, destinations: Mapping[str, CueDestination]
    ) -> None:
        """Switches to these fixtures, colours and destinations. Any thread may call this.

        A destination that has not changed goes on undisturbed.
        """
        live = self._snapshot.is_on_air  # Off air, the set may be another show's.
        wanted = {row.to: destinations[row.to] for row in rows if row.to and (live or destinations[row.to].rehearsal)}
        # A restarted console is the same source as before, so that a receiver does not mix its old look with its new.
        view = self._snapshot.view
        source = uuid.uuid5(uuid.NAMESPACE_OID, f"{view['show']} {view['epoch']}")
        with self._lock:
            kept = {name: output for name, output in self._outputs.items() if output.settings == wanted.get(name)}
            for name in self._outputs.keys() - kept.keys():
                self._outputs[name].show({}, self._clock())
                self._outputs[name].close(says_farewell=False)
            self._outputs = {
                name: kept.get(name) or DmxOutput(name, destination, self._sender, live, source)
                for name, destination in wanted.items()
            }
            self.fixtures = tuple(fixture for row in rows for fixture in row.fixtures())
            self.colours = {}
            self.singled_out = None
            self._settings = settings
        self._worker.wake()

    def start(self) -> None:
        self._worker.start()

    def hear(self, snapshot: Snapshot, beats: tuple[str, ...]) -> None:
        self._snapshot = snapshot
        if snapshot.live_game_in_play:
            self.singled_out = None
        self._timeline.hear(snapshot.view, self._clock())
        if "start" in beats:
            self._warn_of_extra_fixtures(snapshot.view)

    def single_out(self, fixture: Fixture | None) -> None:
        """Lights only that fixture, in white, until this is called with None or a live game starts."""
        if fixture and self._snapshot.live_game_in_play:
            raise Refused("A live game is on air. Finish it before testing the lights.")
        self.singled_out = fixture

    def reaches(self, name: str) -> bool:
        """Says whether that destination is being sent its levels."""
        output = self._outputs.get(name)
        return output is not None and output.has_sent and output.health().light != "bad"

    def tick(self) -> None:
        with self._lock:
            now = self._clock()
            colours = self._colours_at(now - self._settings.delay_ms / 1000)
            if colours is None or not self._is_in_charge():
                return
            self.colours = colours
            for name, output in self._outputs.items():
                output.show(self._universes_of(name, colours), now)

    def health(self) -> list[Health]:
        return [replace(output.health(), key=name) for name, output in self._outputs.items()]

    def close(self) -> None:
        self._worker.close(_CLOSE_SECONDS)
        with self._lock:
            for output in self._outputs.values():
                output.close(says_farewell=self._is_in_charge())
            self._outputs = {}

    def _warn_of_extra_fixtures(self, view: View) -> None:
        """Warns of fixtures that are numbered beyond this game's sections or chests.

        How many of those there are depends on the rules that the game began with.
        """
        count = len(GAMES[view["game"]].piece_states(view, 1)) if view["game"] else 0
        if any(fixture.game == view["game"] and fixture.number > count for fixture in self.fixtures):
            text = f"This game lights only numbers 1 to {count}, so the fixtures beyond stay dark. Check their numbers."
            self._log.write("warning", text, "lights")

    def _is_in_charge(self) -> bool:
        return self._is_awake() and not self._snapshot.stood_down

    def _make_pass(self) -> float:
        with self._log.catching_failures("Lighting the set"):
            self.tick()
        return _FRAME_SECONDS if self.fixtures else _IDLE_SECONDS

    def _colours_at(self, time: float) -> Colours | None:
        lit = self._timeline.lit_at(time)
        chosen = self.singled_out
        if chosen and not self._snapshot.live_game_in_play:
            others = {fixture: DARK for fixture in self.fixtures if fixture.game == chosen.game}
            return others | {chosen: WHITE}
        if lit is None:
            return None
        in_use = (fixture for fixture in self.fixtures if fixture.game == lit.game)
        return {fixture: self._settings.colour_of(lit.states.get(fixture.number)) for fixture in in_use}

    def _universes_of(self, name: str, colours: Colours) -> dict[int, bytes]:
        universes = {fixture.universe: bytearray(UNIVERSE_CHANNELS) for fixture in self.fixtures if fixture.to == name}
        for fixture, colour in colours.items():
            if fixture.to == name:
                start = fixture.address - 1
                universes[fixture.universe][start : start + len(fixture.channels)] = fixture.levels(colour)
        return {universe: bytes(levels) for universe, levels in universes.items()}
