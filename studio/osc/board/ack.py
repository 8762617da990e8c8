"""A board's answer to each state and query, which says what it is showing."""

from pydantic import BaseModel, Field, ValidationError

from studio.osc import addresses
from studio.osc.transport.packets import Message
from studio.show.doubts import Sighting
from studio.show.public_view import View

_MAX_NAME = 40


class Ack(BaseModel):
    name: str
    show: str | None
    epoch: int = Field(ge=0, lt=2**31 - 1)
    seq: int = Field(ge=0, lt=2**31)
    unsaved: int = 0  # how many of the entries up to that seq never reached their console's disk
    quiet: int = 0  # seconds since the board last heard its console
    held: bool = False  # Its show is live and has not been ended, so it takes no rehearsal.
    stalled: int = 0  # seconds for which the thread that draws has been stuck
    pid: int = 0
    late: int = 0  # frames
    look: str = Field("", max_length=12)  # the id of the one that it is showing, once it knows that
    layout: str = ""
    painter: str = ""  # who is painting now: "gpu" or "cpu"
    sound: bool = False
    tally: str = ""  # from an NDI mixer: "program", "preview" or "off". It is empty if the board sends no NDI.
    pages: int | None = Field(None, ge=0)  # how many are watching its browser source, or None if it serves none
    trouble: str = ""  # what is wrong, in two words
    fault: str = ""  # the same in full, with its cure
    off_air: bool = False  # The trouble is that the picture is not being shown.
    photos: list[str] | None = None  # the ids of those it has used lately, or None if it cannot take photos
    photo_coming: str = ""  # the id of a photo of which it has only some chunks
    chunks_held: str = Field("0", pattern="^[0-9a-f]{1,64}$")  # of that one: in hex, with a bit for each chunk

    @property
    def short_name(self) -> str:
        return self.name[:_MAX_NAME]

    @property
    def sighting(self) -> Sighting:
        """Gives the latest entry that the board knows to be on its console's disk."""
        return Sighting(self.short_name, self.epoch, max(0, self.seq - self.unsaved))

    def is_later_than(self, view: View) -> bool:
        return self.show == view["show"] and (self.epoch, self.sighting.seq) > (view["epoch"], view["seq"])


def read_ack(message: Message) -> Ack | None:
    if message.address != addresses.ACK or not message.arguments:
        return None
    try:
        return Ack.model_validate_json(str(message.arguments[0]))
    except ValidationError:
        return None
