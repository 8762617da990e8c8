"""A photo on its way to a board, cut into chunks that each fit one datagram.

Our boards say in every ack which photos they hold, and which chunks they have of the one that is coming. The console
answers by sending chunks that are lacking. So it need remember nothing of a board, and a lost chunk or a restart at
either end heals by itself.
"""

import base64
import math
from typing import NamedTuple

from studio.common.files.stored_photos import MAX_PHOTO_BYTES
from studio.osc import addresses
from studio.osc.transport.packets import Message, build

CHUNK_BYTES = 960  # As base64, with the other arguments, that is within 1,400 bytes.
MAX_CHUNKS = math.ceil(MAX_PHOTO_BYTES / CHUNK_BYTES)


class Chunk(NamedTuple):
    photo_id: str
    number: int  # from 0
    chunks_in_all: int
    content: bytes

    def packet(self) -> bytes:
        text = base64.b64encode(self.content).decode()
        return build(addresses.PHOTO, self.photo_id, self.number, self.chunks_in_all, text)


def chunks_of(photo_id: str, jpeg: bytes) -> list[Chunk]:
    starts = range(0, len(jpeg), CHUNK_BYTES)
    return [
        Chunk(photo_id, number, len(starts), jpeg[start : start + CHUNK_BYTES]) for number, start in enumerate(starts)
    ]


def read_chunk(message: Message) -> Chunk:
    """Reads a chunk from its message. Raises ValueError for anything that a console would not send."""
    match message.arguments:
        case (str(photo_id), int(number), int(chunks_in_all), str(text)):
            content = base64.b64decode(text, validate=True)
            if len(photo_id) == 12 and 0 <= number < chunks_in_all <= MAX_CHUNKS and len(content) <= CHUNK_BYTES:
                return Chunk(photo_id, number, chunks_in_all, content)
    raise ValueError("it is not a chunk of a photo")
