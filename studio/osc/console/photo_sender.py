"""Sends each board the photos that it lacks: those on air, and then the next contestant's, so that it is there in time.

It has a thread of its own, so that neither the disk nor a burst of chunks can delay a state or a command. It sends
only in answer to an ack, and only to an address in the settings. A subscriber gets no photos.
"""

from collections.abc import Callable
from pathlib import Path

from studio.common.files.stored_photos import load_photo
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.osc.board.ack import Ack
from studio.osc.console.sender import OscSender
from studio.osc.photo_chunks import Chunk, chunks_of
from studio.osc.transport.network import Destination
from studio.show.public_view import photos_in
from studio.show.snapshot import Snapshot

CHUNKS_PER_ACK = 32  # A burst of this many fits the smallest receive buffer that we know of, 64 KB.
_PASS_SECONDS = 0.1
_CLOSE_SECONDS = 1.0


class PhotoSender:
    def __init__(
        self, sender: OscSender, folder: Path, snapshot: Callable[[], Snapshot], log: Log, runtime: Runtime
    ) -> None:
        self._sender = sender
        self._folder = folder
        self._snapshot = snapshot
        self._log = log
        self._acks: dict[Destination, Ack] = {}  # the latest of each board, until it has been answered
        self._chunks: dict[str, list[Chunk]] = {}  # of each photo that is wanted. A missing photo has none.
        self._worker = runtime.worker("photos", self._make_pass)

    def start(self) -> None:
        self._worker.start()

    def hear_ack(self, ack: Ack, board: Destination) -> None:
        if ack.photos is not None:  # Only a board that can take photos lists them.
            self._acks[board] = ack

    def health(self) -> list[Health]:
        if all(self._chunks.values()):
            return []
        advice = f"This or the next contestant's photo is missing from {self._folder}. Add it or import it again."
        return [Health("Photos", "warning", "one is missing", advice)]

    def close(self) -> None:
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        with self._log.catching_failures("Sending a photo"):
            snapshot = self._snapshot()
            self._chunks = {photo_id: self._chunks_of(photo_id) for photo_id in _photos_wanted(snapshot)}
            while self._acks:
                board, ack = self._acks.popitem()
                if ack.show == snapshot.identity.show and not snapshot.stood_down:
                    for chunk in self._chunks_lacking(ack)[:CHUNKS_PER_ACK]:
                        self._sender.send_to(board, chunk.packet(), repeat=True)
        return _PASS_SECONDS

    def _chunks_of(self, photo_id: str) -> list[Chunk]:
        return self._chunks.get(photo_id) or chunks_of(photo_id, load_photo(self._folder, photo_id))

    def _chunks_lacking(self, ack: Ack) -> list[Chunk]:
        """Lists the chunks that a board still needs of the most urgent photo that it lacks."""
        for photo_id, chunks in self._chunks.items():
            if chunks and photo_id not in (ack.photos or ()):
                held = int(ack.chunks_held, 16) if ack.photo_coming == photo_id else 0
                return [chunk for chunk in chunks if not held >> chunk.number & 1]
        return []


def _photos_wanted(snapshot: Snapshot) -> list[str]:
    """Lists the ids of the photos that the boards should have, the most urgent first."""
    coming = (snapshot.standing_by, *snapshot.still_to_play[:1])  # A walk-on is only ever the first of those.
    return [*photos_in(snapshot.view), *(booking.photo_id for booking in coming if booking and booking.photo_id)]
