"""Who gave a command."""

from typing import Literal, NamedTuple


class Source(NamedTuple):
    """Who gave a command. The kind "restart" is the console acting by itself, as it does when it resumes a show."""

    kind: Literal["console", "osc", "hardware", "restart"]
    name: str = ""
    simulated: bool = False
    control: str = ""  # which button or die of a device

    def __str__(self) -> str:
        return f"{self.name} {self.control}".strip() or self.kind

    @property
    def is_automatic(self) -> bool:
        return self.kind == "restart"

    @property
    def sender(self) -> str:
        """Names the sender for the log's rate limit. A remote, "OSC HOST:PORT", counts as one whatever its port."""
        return self.name.rpartition(":")[0] if self.kind == "osc" else str(self)


CONSOLE = Source("console")
AUTOMATIC = Source("restart")
