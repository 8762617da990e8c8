"""The [ltc] table of show.toml."""

from typing import Annotated

from studio.common.files.user_files import FileModel, read_with, setting
from studio.common.text import one_line
from studio.ltc.inputs import SIMULATOR


class LtcSettings(FileModel):
    input: Annotated[str, read_with(lambda typed: one_line(str(typed), "It", 255))] = setting(
        "",
        "Audio input that has the LTC",
        "None: the clock is set by hand",
        offer="audio inputs",
        names="input",
        whose="LTC",
    )
    channel: int = setting(1, "Channel", offer="input channels", ge=1, le=64)
    delay_ms: int = setting(0, "Milliseconds by which the LTC arrives late", ge=-500, le=500, is_rare=True)

    @property
    def is_simulated(self) -> bool:
        return self.input.casefold() == SIMULATOR
