"""A [[device]] in a show's settings, and the dialect that it speaks."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Field, SkipValidation, model_validator

from studio.common.files.user_files import ANY_CASE, ONE_OR_MORE, FileModel, facts_of_setting, read_with, setting
from studio.games.interface import Title
from studio.hardware.buttons import DEFAULT_BUTTONS, read_button_action
from studio.hardware.dialects.gpi import GpiDialect
from studio.hardware.dialects.interface import DeviceContext, Dialect, Pin
from studio.hardware.dialects.lines import LinesDialect, normalise
from studio.hardware.dialects.native import NativeDialect
from studio.hardware.dialects.native_protocol import BAUD
from studio.hardware.ports import read_device_url
from studio.show.commands import Command
from studio.show.for_operator.prompts import OperatorPrompts


def _read_action_or_nothing(typed: object) -> Command | None:
    if str(typed).strip().lower() == "nothing":
        return None
    return read_button_action(typed)


Action = Annotated[SkipValidation[Command], read_with(read_button_action)]
ActionOrNothing = Annotated[SkipValidation[Command | None], read_with(_read_action_or_nothing)]
PinName = Annotated[Pin, ANY_CASE]


class DeviceSettings(FileModel):
    url: Annotated[str, read_with(read_device_url)] = setting(..., "Port", offer="ports", names="port")
    name: Title | None = setting(None, "Name")
    driver: Annotated[Literal["studio", "lines", "gpi"], ANY_CASE] = setting(
        "studio", "Speaks", "studio: our own gear. lines: other makers' text. gpi: contacts"
    )
    baud: int = setting(BAUD, "Baud rate", ge=50, le=4_000_000, is_rare=True)

    buttons: dict[Annotated[int, Field(ge=0, le=255)], Action] = setting(
        dict(DEFAULT_BUTTONS), "Buttons", only_for="studio", is_rare=True
    )
    id: str | None = setting(None, "Must call itself", "To tell two alike apart", only_for="studio", is_rare=True)

    text: dict[str, ActionOrNothing] = setting({}, "What it says", only_for="lines", max_length=256, is_rare=True)
    terminator: str = setting("\n", "Its lines end with", only_for="lines", max_length=4, is_rare=True)

    contacts: dict[PinName, Action] = setting({}, "Contacts", only_for="gpi", is_rare=True)
    inverted: Annotated[tuple[PinName, ...], ONE_OR_MORE] = setting((), "Normally closed", only_for="gpi", is_rare=True)
    debounce_ms: int = setting(20, "Debounce, ms", only_for="gpi", ge=0, le=1000, is_rare=True)

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        for key, field in type(self).model_fields.items():
            facts = facts_of_setting(field)
            driver = facts.only_for if facts else ""
            if driver not in ("", self.driver) and key in self.model_fields_set:
                raise ValueError(f'`{key}` belongs to another driver. Add driver = "{driver}", or take it out.')
            if driver == self.driver and getattr(self, key) == field.default == {}:
                raise ValueError(f"the {driver} driver would do nothing. Give it a `{key}` table of actions.")
        distinct_texts = {normalise(text) for text in self.text} - {""}
        if len(distinct_texts) < len(self.text):
            raise ValueError("two of its texts are alike, or one is blank. Case and spaces do not count.")
        if self.driver == "gpi" and self.url.lower().startswith("socket://"):
            raise ValueError("socket:// carries no modem lines. Use a serial port or rfc2217://.")
        return self

    @property
    def label(self) -> str:
        return self.name or self.url.rpartition("/")[2]

    def without_actions(self) -> dict[str, object]:
        """Gives the settings that decide how the port is opened and read.

        A contact is read only if it has an action.
        """
        return self.model_dump(exclude={"buttons", "text", "contacts"}) | {"contacts": sorted(self.contacts)}

    def dialect(self, context: DeviceContext, prompts: Callable[[], OperatorPrompts]) -> Dialect:
        if self.driver == "lines":
            return LinesDialect(context, self.text, self.terminator.encode())
        if self.driver == "gpi":
            return GpiDialect(context, self.contacts, self.inverted, self.debounce_ms / 1000)
        return NativeDialect(context, self.buttons, prompts, self.id)
