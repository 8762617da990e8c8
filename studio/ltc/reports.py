"""What the reading process and the console say to each other."""

from typing import Literal, NamedTuple

Order = Literal["unplug", "plug", "jump", "wrong rate", "right rate"]
"""What the simulated generator can be told to do."""


class Report(NamedTuple):
    """A reading of the timecode, or a fault. With neither, timecode is being heard but it is too soon to read it."""

    rate: str = ""
    frame: int = 0  # counted from 00:00:00:00
    began_at: float = 0.0  # when that frame began, on the machine's steady clock
    fault: str = ""
