"""What an editor's package holds, how large it will be, and the list that says so. The clips are drawn elsewhere."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from studio.common.text import as_file_name, counted
from studio.paperwork.editor.marker_files import marker_files
from studio.paperwork.editor.markers import lines_of_play, timelines_of
from studio.paperwork.editor.selection import Selection
from studio.paperwork.ledger import Ledger, TapedGame
from studio.paperwork.tables import as_run_csv

LIST_NAME = "contents.txt"
_SECONDS_AFTER_THE_LAST_BEAT = 10
_SOUND_BYTES_A_SECOND = 48_000 * 2 * 3


class Format(NamedTuple):
    ending: str  # of the file's name
    description: str
    bytes_a_pixel: float  # of each frame


FORMATS = {
    "clip": Format(".mov", "ProRes 4444, with sound", 0.6),
    "review": Format("-review.mp4", "H.264, with burnt-in timecode", 0.02),
    "sound": Format(".wav", "The sound alone", 0),
    "fill": Format("-fill.mov", "The fill, ProRes", 0.6),
    "key": Format("-key.mov", "The key, ProRes", 0.2),
}


class MediaFile(NamedTuple):
    game: TapedGame
    format: str

    @property
    def name(self) -> str:
        history = self.game.history
        marked = "" if self.game.status == "official" else self.game.status.upper()
        stem = as_file_name(f"game {history.number:03} {history.booking.contestant[:32]} {marked}")
        return stem + FORMATS[self.format].ending

    @property
    def seconds(self) -> float:
        """Roughly how long it is."""
        play = lines_of_play(self.game)
        return max(0.0, (play[-1].at - play[0].at).total_seconds()) + _SECONDS_AFTER_THE_LAST_BEAT

    def estimate_bytes(self, pixels_a_second: float) -> float:
        return self.seconds * (pixels_a_second * FORMATS[self.format].bytes_a_pixel + _SOUND_BYTES_A_SECOND)


def media_files(selection: Selection, formats: Collection[str]) -> list[MediaFile]:
    """A game that was counted from another copy has no times here, so it has no clips."""
    taped_here = [game for game in selection.games if not game.adoption]
    return [MediaFile(game, name) for game in taped_here for name in FORMATS if name in formats]


def text_files(ledger: Ledger, selection: Selection) -> Iterator[tuple[str, str]]:
    """Each file's name, and its text."""
    yield "as-run.csv", as_run_csv(ledger, selection.lines)
    yield from marker_files(timelines_of(selection.lines, selection.games))


def list_of_contents(ledger: Ledger, selection: Selection, starts: Mapping[str, str], look: str) -> str:
    """`starts` has the start timecode of each media file, by its name. `look` says how the clips were drawn."""
    lines = [f"The editor's package for {selection.title}: {counted(len(selection.games), 'game')}", look]
    for game in selection.games:
        status = "" if game.status == "official" else f" ({game.status.upper()})"
        lines += ["", f"Game {game.history.number}: {game.describe()}, taped on {game.day}{status}"]
        if game.adoption:
            lines.append(f"  No clips: it was counted from another copy of the record, {game.adoption.copy}.")
        names = {MediaFile(game, name).name: form.description for name, form in FORMATS.items()}
        width = max(map(len, names))
        lines += [f"  {starts[name]}  {name:{width}}  {what}" for name, what in names.items() if name in starts]
    lines += [
        "",
        "The timecode before each file is that of its first frame.",
        "",
        "markers.edl        Markers for DaVinci Resolve",
        "markers-avid.txt   Markers for Avid Media Composer",
        "markers.xml        Markers for Premiere Pro",
        "as-run.csv         Every entry, with its timecode",
    ]
    if len(timelines_of(selection.lines, selection.games)) > 1:
        lines.append("markers-by-timeline/  The same markers, parted wherever the timecode started again")
    lines += [
        "",
        "Green is a game's in or out, blue a beat, cyan a beat that does not count, red a ruling,",
        "purple a pick-up, yellow a note and white an incident.",
        "",
        f"From show {ledger.show}, when its record had {counted(ledger.head.n, 'entry', 'entries')}.",
    ]
    return "".join(f"{line}\n" for line in lines)
