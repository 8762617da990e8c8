"""The destinations of show.toml: where other gear is, and how it is spoken to."""

from typing import Annotated, Literal

from studio.common.user_files import ANY_CASE, FileModel, read_with, setting
from studio.osc.transport.network import Address, read_destination

Protocol = Literal["osc", "osc-tcp", "text", "sacn", "artnet"]

LIGHTING_PROTOCOLS = ("sacn", "artnet")
"""These carry the levels of fixtures, and take no cues."""


class CueDestination(FileModel):
    protocol: Annotated[Protocol, ANY_CASE] = setting("osc", "Protocol")
    address: Annotated[Address, read_with(read_destination)] = setting(..., "Address", "Such as 10.0.0.10:53000")
    rehearsal: bool = setting(False, "It hears rehearsals too")

    @property
    def takes_cues(self) -> bool:
        return self.protocol not in LIGHTING_PROTOCOLS
