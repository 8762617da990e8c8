"""What the reading process and the console say to each other."""

from typing import Literal, NamedTuple

Order = Literal["unplug", "plug", "jump", "wrong rate", "right rate"]
"""For the simulator."""


class Report(NamedTuple):
    """Either a reading, or a fault. With neither, timecode is being heard and it is too soon to say what it is."""

    rate: str = ""
    frame: int = 0  # counted from 00:00:00:00
    began_at: float = 0.0  # when that frame began, on the machine's steady clock
    fault: str = ""
