"""Picks from the running order what the gallery may see of it. A booking's private notes are never read."""

from studio.common.money import Total
from studio.gallery.fields import Episode, Label, Line, Meaning
from studio.games.game import Outcome
from studio.games.registry import title_of
from studio.show.for_operator.day import LineOfTheDay, running_day
from studio.show.for_operator.rundown_lines import Standing
from studio.show.snapshot import Snapshot


def episodes_of(snapshot: Snapshot) -> list[Episode]:
    return [
        Episode(
            title=episode.title,
            total=_total(episode.total),
            lines=[_line(line, snapshot) for line in episode.lines],
        )
        for episode in running_day(snapshot)
    ]


def meaning_of_play(snapshot: Snapshot) -> Meaning:
    """Gives the colour of whatever this console is playing. Only a live show that is on air has the red."""
    if not snapshot.live:
        return "practice"
    return "on-air" if snapshot.is_on_air else ""


def meaning_of_ending(outcome: Outcome) -> Meaning:
    if outcome in (Outcome.WON, Outcome.STOPPED, Outcome.AWARDED):
        return "win"
    return "bad" if outcome is Outcome.LOST else ""


def _total(total: Total | None) -> Label:
    return Label(text="" if total is None else str(total), meaning="win" if total else "")


def _line(line: LineOfTheDay, snapshot: Snapshot) -> Line:
    is_next = line.standing in (Standing.NEXT, Standing.STANDING_BY)
    if line.standing is Standing.PLAYING:
        result = Label(text="Playing", meaning=meaning_of_play(snapshot))
    elif line.result:
        result = Label(text=line.ending, meaning=meaning_of_ending(line.result.outcome))
    elif is_next:
        result = Label(text="Next" if line.standing is Standing.NEXT else "Standing by", meaning="next")
    else:
        result = Label(text="", meaning="")
    return Line(
        name=line.contestant or "A walk-on",
        game=title_of(line.game),
        result=result,
        is_playing=line.standing is Standing.PLAYING,
        is_next=is_next,
        is_in_question=line.is_in_question,
    )
