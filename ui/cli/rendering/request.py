"""The flags of `studio render`, and which of them go together."""

import math
from dataclasses import dataclass
from pathlib import Path

from studio.common.errors import Refused
from studio.common.money import Currency
from studio.games.interface import Loading

_MOVING_PICTURES = ("sequence", ".mov", ".mp4")


@dataclass(frozen=True)
class Request:
    game: str | None
    moves: tuple[str, ...]
    loading: Loading | None
    rules: Path | None
    out: Path
    layout: str
    transparent: bool
    video_signal: str
    over: str | None
    theme: str | None
    contestant: str
    currency: Currency | None
    size: str | None
    fps: str | None
    timecode: str | None
    burn_timecode: bool
    at: float | None
    sequence: bool
    moment: str | None
    gallery: bool
    show: Path | None
    taped: int | None
    card: str | None
    as_taped: bool
    from_timecode: str | None
    to_timecode: str | None

    @property
    def kind(self) -> str:
        """The kind of file to write: the ending of its name, or "sequence"."""
        return "sequence" if self.sequence else self.out.suffix.lower()

    def check(self) -> None:
        self._check_file()
        self._check_subject()
        if self.over is not None and self.video_signal != "composite":
            raise Refused(f"--over: the {self.video_signal} has nothing behind it. Leave out --over or --signal.")
        if self.at is not None and math.isnan(self.at):
            raise Refused("--at: that is not a time. Give a number of seconds.")

    def _check_file(self) -> None:
        wrong_kind = f"--out: {self.out.name} is not a kind of file that this can be written as."
        if (self.gallery or self.at is not None) and self.kind != ".png":
            raise Refused(f"{wrong_kind} Name a .png file.")
        if self.kind not in (*_MOVING_PICTURES, ".png", ".wav"):
            raise Refused(f"{wrong_kind} Name a .png or a .mov, an .mp4, a .wav for the sound, or add --sequence.")
        if self.burn_timecode and self.kind not in _MOVING_PICTURES:
            raise Refused("--burn-timecode is for a clip. Name a .mov or an .mp4, or leave it out.")

    def _check_subject(self) -> None:
        is_taped = self.taped is not None
        if [self.game is not None, self.moment is not None, is_taped, self.gallery].count(True) > 1:
            raise Refused("GAME, --taped, --moment and --gallery each say what to draw. Give only one of them.")
        if (self.loading or self.rules) and (self.moment or self.gallery or is_taped):
            cure = "Leave them out, or type the game. For a moment in other money, use --currency."
            raise Refused(f"--loading and --rules are for a typed GAME. {cure}")
        if self.currency and is_taped:
            raise Refused("A taped game is drawn in the currency that it was played for. Leave out --currency.")
        if (self.card or self.as_taped) and not is_taped:
            flag = "--card" if self.card else "--as-taped"
            raise Refused(f"{flag} draws from the record. Add --taped and the number of a game.")
        if self.as_taped and self.card:
            raise Refused("--as-taped has each card where it aired. Leave out --card or --as-taped.")
        if self.as_taped and self.timecode is not None:
            raise Refused("--as-taped has the game's own timecode. Leave out --timecode, or use --from.")
        if not self.as_taped and (self.from_timecode is not None or self.to_timecode is not None):
            raise Refused("--from and --to are timecodes of the taping. Add --as-taped, or leave them out.")
