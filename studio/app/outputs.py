"""What a running show sends to the studio: its state and photos to the boards, its cues, and its lights."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from studio.app.line_check_keys import Part
from studio.common.files.stored_photos import photos_folder
from studio.common.health import Health
from studio.common.log import Log
from studio.computer import Computer
from studio.control.controller import Listener
from studio.cues.cue_player import CuePlayer
from studio.lights.light_player import LightPlayer
from studio.osc.console.photo_sender import PhotoSender
from studio.osc.console.publisher import Publisher
from studio.osc.console.sender import OscSender
from studio.settings.show_settings import Settings
from studio.show.doubts import Sighting
from studio.show.snapshot import Snapshot

_ASK_SECONDS = 0.1


class Outputs:
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        sender: OscSender,
        snapshot: Callable[[], Snapshot],
        listen: Callable[[Listener], None],
        is_awake: Callable[[], bool],
        on_rival: Callable[[Sighting], None],
        log: Log,
        computer: Computer,
    ) -> None:
        """Starts every output. `listen` must give a listener the present snapshot, and then each new one.

        Listeners hear a snapshot in the order in which they were added, so the boards come first.
        """
        self._sender = sender
        self._snapshot = snapshot
        self._listen = listen
        self._is_awake = is_awake
        self._log = log
        self._computer = computer
        with contextlib.ExitStack() as self._parts:  # If one fails to start, those before it are closed.
            self._start_publisher(settings, on_rival)
            self._start_photos(folder)
            self._start_cues(settings)
            self._start_lights(settings)
            self._parts = self._parts.pop_all()

    def use(self, settings: Settings, before: Settings) -> None:
        """Changes the boards, cues, lights and destinations, and disturbs none that stays the same."""
        self.publisher.send_to(settings.destinations, settings.osc.feedback, settings.osc.feedback_at_take)
        self.publisher.change_own_boards(before.own_boards, settings.own_boards)
        self.cue_player.use(settings.cue, settings.destination)
        self.light_player.use(settings.fixture, settings.lights, settings.destination)

    def line_check(self) -> list[tuple[Part, Callable[[], list[Health]]]]:
        return [
            (Part.LISTENER, self.publisher.health),
            (Part.PHOTOS, self._photos.health),
            (Part.DESTINATION, lambda: [*self.cue_player.health(), *self.light_player.health()]),
        ]

    def close(self) -> None:
        self._parts.close()

    def _start_publisher(self, settings: Settings, on_rival: Callable[[Sighting], None]) -> None:
        self.publisher = Publisher(
            self._sender,
            self._snapshot(),
            settings.destinations,
            settings.osc.feedback,
            self._log,
            on_rival,
            self._computer.runtime,
            settings.osc.feedback_at_take,
            is_awake=self._is_awake,
        )
        self._parts.callback(self.publisher.close)
        if not self._snapshot().is_on_air:  # It must not send even once to gear that a live show is using.
            with contextlib.closing(self._computer.board_poller(settings.destinations)) as poller:
                self.publisher.boards.note_answers(poller.wait(_ASK_SECONDS).values())
        self._listen(self.publisher.publish)
        self.publisher.start()

    def _start_photos(self, folder: Path) -> None:
        runtime = self._computer.runtime
        self._photos = PhotoSender(self._sender, photos_folder(folder), self._snapshot, self._log, runtime)
        self.publisher.on_ack = self._photos.hear_ack
        self._photos.start()
        self._parts.callback(self._photos.close)

    def _start_cues(self, settings: Settings) -> None:
        self.cue_player = CuePlayer(
            self._sender,
            settings.cue,
            settings.destination,
            self._snapshot().is_on_air,
            self._log,
            self._computer.runtime,
            is_awake=self._may_use_gear,
        )
        self._parts.callback(self.cue_player.close)
        self._listen(self.cue_player.hear)
        self.cue_player.start()

    def _start_lights(self, settings: Settings) -> None:
        self.light_player = LightPlayer(
            self._sender, self._snapshot(), self._log, self._computer.runtime, is_awake=self._may_use_gear
        )
        self._parts.callback(self.light_player.close)
        self.light_player.use(settings.fixture, settings.lights, settings.destination)
        self._listen(self.light_player.hear)
        self.light_player.start()

    def _may_use_gear(self) -> bool:
        return self._is_awake() and not self.publisher.is_giving_way
