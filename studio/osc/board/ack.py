"""A board's answer to each state and query, which says what it is showing."""

from pydantic import BaseModel, Field, ValidationError

from studio.osc import addresses
from studio.osc.transport.packets import Message


class Ack(BaseModel):
    name: str
    show: str | None
    epoch: int = Field(ge=0, lt=2**31 - 1)
    seq: int = Field(ge=0, lt=2**31)
    unsaved: int = 0  # so many of that seq never reached their console's disk
    quiet: int = 0  # seconds since it last heard its console
    pid: int = 0
    late: int = 0
    sound: bool = False
    trouble: str = ""  # in two words
    fault: str = ""  # the same, with its cure


def read_ack(message: Message) -> Ack | None:
    try:
        return Ack.model_validate_json(str(message.arguments[0])) if message.address == addresses.ACK else None
    except (ValidationError, IndexError):
        return None
