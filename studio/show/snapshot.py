"""All that the other threads may know about the show."""

from dataclasses import dataclass, field
from functools import cached_property

from studio.common.text import to_json
from studio.show.prompts import OperatorPrompts, prompts_for
from studio.show.public_view import View
from studio.show.state import ShowState


@dataclass(frozen=True)
class Snapshot:
    """All that leaves the controller."""

    view: View
    state: ShowState
    alarm: str = ""
    text: str = field(init=False)  # the view as JSON

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", to_json(self.view))

    @cached_property
    def prompts(self) -> OperatorPrompts:
        """Not until it is wanted, so that the state is on air first."""
        return prompts_for(self.state, self.view["mode"] == "live")
