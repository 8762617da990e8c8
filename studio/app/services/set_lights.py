"""What the console shows of the set's lights, and the line check's walk through them."""

from collections.abc import Callable

from studio.app.readiness.proofs import NoteProved, lights_proof
from studio.lights.fixtures import Fixture as Fixture
from studio.lights.fixtures import Rgb
from studio.lights.light_player import LightPlayer
from studio.settings.show_settings import Settings
from studio.show.snapshot import Snapshot

_STEP_SECONDS = 0.8


class SetLights:
    """Shows the fixtures' colours, and lights them one at a time for a test. Nothing here waits."""

    def __init__(
        self,
        player: LightPlayer,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        note_proved: NoteProved,
        clock: Callable[[], float],
    ) -> None:
        self._player = player
        self._settings = settings
        self._snapshot = snapshot
        self._note_proved = note_proved
        self._clock = clock
        self.walked: set[Fixture] = set()  # those that have really been sent a test
        self._still_to_walk: list[Fixture] = []
        self._step_at: float | None = None

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
        return self._player.fixtures

    @property
    def singled_out(self) -> Fixture | None:
        return self._player.singled_out

    @property
    def is_walking(self) -> bool:
        return self._step_at is not None

    def colours(self) -> dict[int, Rgb]:
        """Gives the colour of each section or chest that has a fixture, by its number.

        Of several, the brightest wins.
        """
        by_brightness = sorted(self._player.colours.items(), key=lambda pair: (pair[0].number, sum(pair[1])))
        return {fixture.number: colour for fixture, colour in by_brightness}

    def reaches(self, fixture: Fixture) -> bool:
        return self._player.reaches(fixture.to)

    def light_only(self, fixture: Fixture) -> None:
        self.stop()
        self._light(fixture)

    def start_walk(self) -> None:
        """Lights each fixture in turn. Call `step` often until it ends."""
        self.light_only(self.fixtures[0])
        self._still_to_walk = list(self.fixtures[1:])
        self._step_at = self._clock() + _STEP_SECONDS

    def step(self) -> None:
        if self._step_at is None or self._clock() < self._step_at:
            return
        if self._still_to_walk and self.singled_out and not self._snapshot().live_game_in_play:
            self._light(self._still_to_walk.pop(0))
            self._step_at = self._clock() + _STEP_SECONDS
        else:
            self.stop()

    def stop(self) -> None:
        self._step_at = None
        self._player.single_out(None)

    def _light(self, fixture: Fixture) -> None:
        self._player.single_out(fixture)
        if self.reaches(fixture) and fixture not in self.walked:
            self.walked.add(fixture)
            if all(other in self.walked for other in self.fixtures if other.to == fixture.to):
                self._note_proved(lights_proof(self._settings(), fixture.to))
