"""The destinations of show.toml: where other gear is, and how it is spoken to."""

from typing import Annotated, Literal

from pydantic import ValidationInfo, field_validator

from studio.common.errors import Refused
from studio.common.files.user_files import ANY_CASE, FileModel, facts_of_setting, read_with, setting
from studio.osc.transport.network import Address, read_destination, read_interface

Protocol = Literal["osc", "osc-tcp", "text", "sacn", "artnet"]
Escape = Literal["plain", "url", "quoted"]

MULTICAST = "multicast"
"""Stands in place of an sACN receiver's address. Each universe then goes to its own group."""

_LIGHTING_PORTS = {"sacn": 5568, "artnet": 6454}
_PROTOCOLS = "osc is by UDP, and text is lines by TCP. sacn and artnet are for fixtures."
_ESCAPES = "url suits vMix, quoted suits CasparCG, and plain suits RossTalk."


class CueDestination(FileModel):
    protocol: Annotated[Protocol, ANY_CASE] = setting("osc", "Protocol", _PROTOCOLS)
    address: Address = setting(..., "Address", "Such as 10.0.0.10:53000. Lights need no port.", names="address")
    rehearsal: bool = setting(False, "It hears rehearsals too")
    framing: Annotated[Literal["slip", "length"], ANY_CASE] = setting(
        "slip", "Framing", "slip is OSC 1.1, as QLab has it. length is OSC 1.0, as Eos does.", only_for="osc-tcp"
    )
    escape: Annotated[Escape, ANY_CASE] = setting("plain", "Values are escaped as", _ESCAPES, only_for="text")
    priority: int = setting(100, "Priority", only_for="sacn", ge=1, le=200)
    interface: Annotated[str, read_with(read_interface)] | None = setting(
        None, "Multicast from", "This machine's address on the lighting network", only_for="sacn", names="interface"
    )

    @field_validator("address", mode="before")
    @classmethod
    def _read_address(cls, typed: object, info: ValidationInfo) -> Address:
        """Reads the destination's address. The lighting protocols have standard ports, which may be left out."""
        protocol = info.data.get("protocol", "")
        text = str(typed).strip()
        if protocol in _LIGHTING_PORTS and ":" not in text:
            text += f":{_LIGHTING_PORTS[protocol]}"
        try:
            address = read_destination(text)
        except Refused as refusal:
            raise ValueError(str(refusal)) from None
        if address.host.lower() != MULTICAST:
            return address
        if protocol == "artnet":
            raise ValueError("Art-Net has no multicast. Give the node's address, or its network's broadcast address.")
        return Address(MULTICAST, address.port)

    @field_validator("*")
    @classmethod
    def _refuse_another_protocols_key(cls, value: object, info: ValidationInfo) -> object:
        facts = facts_of_setting(cls.model_fields[str(info.field_name)])
        if facts and facts.only_for and info.data.get("protocol", facts.only_for) != facts.only_for:
            raise ValueError(f'this key is only for protocol = "{facts.only_for}". Add that, or remove the key.')
        return value

    @property
    def takes_cues(self) -> bool:
        """Says whether cues can be sent here. It is False for sACN and Art-Net, which carry levels and not cues."""
        return self.protocol not in _LIGHTING_PORTS
