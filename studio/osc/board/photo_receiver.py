"""Puts a photo's chunks together again, one photo at a time. Only the port's thread uses it."""

from typing import Protocol

from studio.common.files.stored_photos import photo_id_of
from studio.osc.photo_chunks import Chunk

_PHOTOS_REPORTED = 8  # A console wants a board to have three at most.


class PhotoStore(Protocol):
    def add(self, jpeg: bytes) -> None: ...

    def latest_ids(self, count: int) -> list[str]: ...


class PhotoReceiver:
    def __init__(self, store: PhotoStore) -> None:
        self._store = store
        self._coming = ("", 0)  # the photo's id, and how many chunks it has
        self._chunks: dict[int, bytes] = {}

    def receive(self, chunk: Chunk) -> None:
        if self._coming != (chunk.photo_id, chunk.chunks_in_all):
            self._coming = (chunk.photo_id, chunk.chunks_in_all)
            self._chunks = {}
        self._chunks[chunk.number] = chunk.content
        if len(self._chunks) == chunk.chunks_in_all:
            jpeg = b"".join(self._chunks[number] for number in range(chunk.chunks_in_all))
            self._chunks = {}
            if photo_id_of(jpeg) == chunk.photo_id:
                self._store.add(jpeg)

    def ack_fields(self) -> dict[str, object]:
        """Gives the ack's fields that say which photos and chunks the board has. ack.py describes them."""
        fields: dict[str, object] = {"photos": self._store.latest_ids(_PHOTOS_REPORTED)}
        if self._chunks:
            bits = sum(1 << number for number in self._chunks)
            fields |= {"photo_coming": self._coming[0], "chunks_held": f"{bits:x}"}
        return fields
