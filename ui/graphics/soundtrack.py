"""Chooses the sounds that a beat plays and the bed that lies under it, and times them to match its animation.

The sounds that all games share are chosen here. A game adds its own by overriding methods of `BoardState`.

A sound called NAME-PART, such as `roll-land`, is a part of the sound NAME. It follows that sound's level, and a theme
that has its own NAME gets none of the default's parts of it.
"""

from ui.graphics.audio.sample_format import TONE
from ui.graphics.audio.score import BedPlan, Score, StateSound
from ui.graphics.audio.sound_set import SoundFile, SoundSet
from ui.graphics.clip import Clip
from ui.graphics.scenes.shared.lineup import shows_lineup
from ui.graphics.scenes.shared.stage import Framing
from ui.graphics.scenes.shared.state import BoardState, Moment, TimedSound
from ui.graphics.theme.model import SILENT_DB, Theme, Timings
from ui.graphics.theme.reading import default_sounds

_CLIP_FADE_SECONDS = 0.25  # A clip may end while a bed is playing.
_LINEUP_TONE = BedPlan(TONE, fade_in=0.02, fade_out=0.02, ducks=False)
_PLAIN_FRAMING = Framing()


def sound_set_of(theme: Theme) -> SoundSet:
    settings = theme.design.sound
    files = {}
    for name, path in theme.sounds.items():
        level_db = _level_of(name, theme)
        is_matched = settings.match_loudness and name in theme.own_sounds
        if level_db > SILENT_DB:
            files[name] = SoundFile(path, level_db, default_sounds()[name] if is_matched else None)
    return SoundSet(files, settings.duck, settings.peak)


def _level_of(name: str, theme: Theme) -> float:
    """Gives the decibels at which the theme plays a sound. A part's own level is added to that of its whole."""
    levels = theme.design.sound.levels
    level = levels.get(name, 0.0)
    whole = name.partition("-")[0]
    if whole == name or whole not in theme.sounds:
        return level
    whole_level = levels.get(whole, 0.0)
    is_replaced = whole in theme.own_sounds and name not in theme.own_sounds
    return SILENT_DB if is_replaced or min(level, whole_level) <= SILENT_DB else level + whole_level


def score_of(clip: Clip, timings: Timings) -> Score:
    """Makes the score of a whole clip, on the clip's own clock."""
    score = Score()
    for start in clip.starts:
        if moment := clip.moment(start):
            score.follow(sound_of(moment, timings), start)
    score.fade_to_silence(clip.length - _CLIP_FADE_SECONDS, _CLIP_FADE_SECONDS)
    return score


def sound_of(moment: Moment[BoardState], timings: Timings, framing: Framing = _PLAIN_FRAMING) -> StateSound:
    state = moment.state
    return StateSound(
        beat=(state.show, state.epoch, state.beat_id),
        since_beat=moment.time,
        cues=soundtrack(state, timings),
        bed=_LINEUP_TONE if shows_lineup(state, framing) else bed_for(state, timings),
        gain=0.0 if state.mute else 10 ** (state.level / 20),
        visible=state.visible,
        audition=state.audition,
    )


def bed_for(state: BoardState, timings: Timings) -> BedPlan | None:
    """Chooses the bed that lies under a state, or None.

    The game is not waiting for its contestant while it is on hold, cleared or covered, so there is no bed then.
    """
    if state.hold or state.waiting or not state.visible or state.card in ("slate", "recap"):
        return None
    if state.moved:  # It swells until the reveal, whatever the phase and the result are.
        return BedPlan("bed-move", end=state.reveal, fade_in=state.reveal, fade_out=0.06, ducks=False)
    if not state.awaits_contestant:
        return None
    name = f"bed-{state.phase}"
    if state.beat == "start":
        return BedPlan(name, timings.title_card)
    return BedPlan(name, state.settling_seconds(timings) if state.settled else 0.0)


def soundtrack(state: BoardState, timings: Timings) -> list[TimedSound]:
    """Lists the sounds that a beat plays, each with its time.

    No sound before the reveal depends on the result, so listening gives nothing away.
    """
    if not state.beat:
        return []
    if state.settled:
        sounds = state.settling_sounds(timings)
        if state.phase == "offer":
            return [*sounds, (state.settling_seconds(timings), "offer")]
        return sounds
    if state.beat == "start":
        return [(0.0, "start"), (0.0, f"start-{state.game}"), (timings.title_card, f"start-{state.game}-build")]
    sounds = state.move_sounds() if state.moved else []
    if state.beat == "win":
        sounds = [*sounds, (state.reveal, f"win-{state.game}")]
    return [*sounds, (state.reveal, _result_sound(state))]


def _result_sound(state: BoardState) -> str:
    if state.moved_safely or state.beat == "demo-win":  # a demonstration gets no fanfare
        return "bank"
    if state.beat == "demo-start":
        return "continue"
    return state.event  # the remaining sounds are named after their beats
