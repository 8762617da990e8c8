"""Keeps the list of what is to be heard and when, as a board's states arrive or a clip's views are laid out.

A *cue* is a sound that plays once. A *bed* loops for as long as the state calls for it. The score works only from
what each new state calls for, and how long ago its beat was. So a board that joins in the middle of a
game, or cuts to an earlier picture after a ruling, finds that the beat's cues are long past and plays only the bed.

A change never touches what lies before it in time. Samples that have already gone to a device therefore stay right, and
the next ones join them without a click. Times are in seconds, on whatever clock the caller mixes by.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ui.graphics.audio.sample_format import MAX_SOUND_SECONDS, is_bed

_FADE_OUT_SECONDS = 0.4
_FADER_SECONDS = 0.02  # for a mute or a trim
_LATEST_START_SECONDS = 0.5  # A cue that is later than this is left out.
_BED_AUDITION_SECONDS = 8


class BedPlan(NamedTuple):
    """A looping sound. Its times are seconds from the beat."""

    name: str
    start: float = 0.0
    end: float = math.inf
    fade_in: float = 1.0
    fade_out: float = 0.5
    ducks: bool = True


class StateSound(NamedTuple):
    """All that a state has to say about what is heard."""

    beat: tuple[str, int, int]  # It differs for each new beat, and for a cut to another picture.
    since_beat: float  # seconds; very many if the picture was cut to
    cues: list[tuple[float, str]]  # each with its seconds from the beat
    bed: BedPlan | None
    gain: float  # the operator's
    visible: bool
    audition: str  # a sound that the line check is trying out


@dataclass
class Voice:
    """One playing of one sound. It starts to fade out at `end`, and a cue may run out before then."""

    name: str
    start: float
    end: float = math.inf
    fade_in: float = 0.0
    fade_out: float = _FADE_OUT_SECONDS
    loops: bool = False
    ducks: bool = False  # whether it gives way to cues

    @property
    def silent_after(self) -> float:
        faded_out = self.end + self.fade_out
        return faded_out if self.loops else min(faded_out, self.start + MAX_SOUND_SECONDS)


class Score:
    def __init__(self) -> None:
        self.voices: list[Voice] = []
        self.fader: list[tuple[float, float]] = []  # times and gains, between which the gain moves in a line
        self._latest: StateSound | None = None
        self._bed: Voice | None = None

    def follow(self, sound: StateSound, now: float) -> None:
        """Changes the score from `now` on, to what a new state calls for.

        `sound.since_beat` is as of `now`. Each call's `now` is no earlier than the one before.
        """
        before, self._latest = self._latest, sound
        beat_at = now - sound.since_beat
        self._move_fader(sound.gain, now)
        earliest = max(now, self.fader[-1][0])  # A cue that arrives with a mute must not slip out before it.
        is_new_beat = before is None or before.beat != sound.beat
        if is_new_beat or (before and before.visible and not sound.visible):
            self._end_cues(now)
        if is_new_beat:
            for delay, name in sound.cues:
                if beat_at + delay > now - _LATEST_START_SECONDS:
                    self.voices.append(Voice(name, max(earliest, beat_at + delay)))
        # The first state may name a sound that was tried out long ago, so only a change plays it.
        if before and sound.audition and sound.audition != before.audition:
            self._audition(sound.audition, now)
        self._change_bed(sound.bed, beat_at, earliest)

    def fade_to_silence(self, start: float, seconds: float) -> None:
        self._move_fader(0.0, start, seconds)

    def forget_before(self, time: float) -> None:
        """Drops what is over by `time`, so that a score which runs all day does not grow."""
        self.voices = [voice for voice in self.voices if voice.silent_after > time]
        while len(self.fader) > 1 and self.fader[1][0] < time:
            del self.fader[0]

    def _end_cues(self, now: float) -> None:
        for voice in [voice for voice in self.voices if not voice.loops]:
            self._end(voice, now)

    def _end(self, voice: Voice, now: float) -> None:
        if voice.start >= now:
            self.voices = [other for other in self.voices if other is not voice]
        voice.end = min(voice.end, now)

    def _audition(self, name: str, now: float) -> None:
        self._end_cues(now)
        self.voices.append(Voice(name, now, now + _BED_AUDITION_SECONDS if is_bed(name) else math.inf))

    def _change_bed(self, plan: BedPlan | None, beat_at: float, now: float) -> None:
        playing = self._bed
        if playing and plan and playing.name == plan.name and playing.start <= now < playing.end:
            playing.end = max(now, beat_at + plan.end)
            return
        if playing:
            self._end(playing, now)
        self._bed = None
        if plan and beat_at + plan.end > now:
            start = max(now, beat_at + plan.start)
            end = beat_at + plan.end
            self._bed = Voice(plan.name, start, end, plan.fade_in, plan.fade_out, loops=True, ducks=plan.ducks)
            self.voices.append(self._bed)

    def _move_fader(self, gain: float, now: float, seconds: float = _FADER_SECONDS) -> None:
        if not self.fader:
            self.fader.append((now, gain))
            return
        last_time, last_gain = self.fader[-1]
        if gain != last_gain:
            start = max(now, last_time)
            self.fader += [(start, last_gain), (start + seconds, gain)]
