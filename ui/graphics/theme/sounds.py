"""Converts a theme's sounds, as audio tools export them, into the one kind that every output plays.

That is a 48 kHz, 16-bit stereo WAV. Each sound is converted once, and kept in the disk cache. The libraries are slow to
load, so they are imported only when a sound has to be converted.
"""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from studio.common.errors import DamagedFile, Refused
from studio.common.files.user_files import read_bytes
from ui.graphics.audio.sample_format import MAX_BED_SECONDS, MAX_SOUND_SECONDS, SAMPLE_RATE, is_bed
from ui.graphics.disk_cache import cached_file, digest_of
from ui.graphics.theme.files import name_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Samples = NDArray[np.float32]  # a row for each instant, and a column for each channel

MAX_SOUND_BYTES = 256 * 1024 * 1024

_CONVERSION_VERSION = 3
_FULL_SCALE = 0.9995
_CLIPPED_RUN = 3  # This many samples in a row at full scale are a flattened peak.
_UNKNOWN_LENGTH = 2**63 - 1
_MAX_MP3_PADDING_BYTES = 2048
_MP3_LENGTH_HEADERS = (b"\0Xing\0\0\0", b"\0Info\0\0\0")
_SLACK = 2304  # bytes or samples by which a sound tool may get a length wrong
_STREAMED_BYTES = 0x7F000000  # A tool that writes to a pipe cannot know the length, and gives one above this.
_MP3_FRAME_STARTS = tuple(bytes((0xFF, second)) for second in (0xFB, 0xFA, 0xF3, 0xF2, 0xE3, 0xE2))

# The speakers of each number of channels, in order. L and R are the front pair, C is a centre, E is the low-frequency
# channel, and l and r are any others on that side.
_SPEAKERS = {1: "M", 2: "LR", 3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRCElr", 7: "LRCEClr", 8: "LRCElrlr"}
_OGG_SPEAKERS = _SPEAKERS | {3: "LCR", 5: "LCRlr", 6: "LCRlrE", 7: "LCRlrCE", 8: "LCRlrlrE"}
# How much of each goes to the left and the right. These are ITU-R BS.775's, but a sting's bass may be only in E.
_GAINS = {
    "M": (1.0, 1.0),
    "L": (1.0, 0.0),
    "R": (0.0, 1.0),
    "C": (0.707, 0.707),
    "E": (0.5, 0.5),
    "l": (0.707, 0.0),
    "r": (0.0, 0.707),
}


def playable_sound(path: Path) -> Path:
    """Gives the path of a sound's converted copy. Raises `Refused` if the file is not a sound, or is too long."""
    content = read_bytes(path, MAX_SOUND_BYTES)
    recipe = (_CONVERSION_VERSION, digest_of(content), _longest_seconds(path))
    return cached_file(recipe, ".wav", lambda copy: _convert(path, content, copy))


def clipping_warning(path: Path) -> str:
    """Gives a warning that a sound clips, or "" if it does not."""
    import numpy as np

    samples, rate, _ = _read(path, read_bytes(path, MAX_SOUND_BYTES))
    levels = np.abs(samples)
    clipped = levels > 1  # Only a float file or an MP3 can go beyond full scale.
    if len(levels) >= _CLIPPED_RUN:
        runs = np.lib.stride_tricks.sliding_window_view(samples, _CLIPPED_RUN, axis=0)
        loud = (levels[: len(runs)] >= _FULL_SCALE).nonzero()
        # The crest of a low note stays near full scale for several samples too, but it is not flat.
        clipped[loud] |= np.ptp(runs[loud], axis=-1) == 0
    if not clipped.any():
        return ""
    first = np.flatnonzero(clipped.any(axis=1))[0] / rate
    return f"{path} clips, first at {first:.2f} s, and will sound harsh. Export it again a few decibels quieter."


def _longest_seconds(path: Path) -> int:
    return MAX_BED_SECONDS if is_bed(name_of(path)) else MAX_SOUND_SECONDS


def _read(path: Path, content: bytes) -> "tuple[Samples, int, str]":
    """Decodes a sound to its samples, their rate, and a letter for the speaker that each channel is for."""
    import numpy as np
    import soundfile

    stream = io.BytesIO(content)
    no_length = Refused(f"{path} does not say how long it is, so it cannot be read whole. Export it again as WAV.")
    try:
        with soundfile.SoundFile(stream) as sound:
            if _is_cut_short(content):
                raise DamagedFile(path)
            if sound.frames == _UNKNOWN_LENGTH:
                raise no_length
            seconds = sound.frames / sound.samplerate
            if seconds > _longest_seconds(path):
                raise Refused(f"{path} lasts {seconds:.0f} s. Cut it to {_longest_seconds(path)} s or less.")
            samples = np.nan_to_num(sound.read(dtype="float32", always_2d=True), posinf=1, neginf=-1)
            states_its_length = sound.format != "MP3" or any(header in content for header in _MP3_LENGTH_HEADERS)
            if states_its_length and len(samples) < sound.frames - _SLACK:
                raise DamagedFile(path)
            # The length of an MP3 with no header is only estimated, and the library stops reading there.
            unread = stream.read() if sound.format == "MP3" else b""
            if unread.startswith(_MP3_FRAME_STARTS) and len(unread) > _MAX_MP3_PADDING_BYTES:
                raise no_length
            known_speakers = _OGG_SPEAKERS if sound.format == "OGG" else _SPEAKERS
            return samples, sound.samplerate, known_speakers.get(sound.channels, "lr" * sound.channels)
    except soundfile.SoundFileError:
        raise Refused(f"{path} is not a sound that can be read. Export it again as WAV, AIFF, FLAC or MP3.") from None


def _is_cut_short(content: bytes) -> bool:
    """Says whether a WAV, an AIFF or an Ogg ends too soon. The library reads what there is, and says nothing."""
    match content[:4]:
        case b"RIFF" | b"FORM" as kind:
            promised = int.from_bytes(content[4:8], "little" if kind == b"RIFF" else "big")
            return len(content) + _SLACK < promised < _STREAMED_BYTES
        case b"RF64":
            return len(content) + _SLACK < int.from_bytes(content[20:28], "little")
        case b"OggS":
            page = content[content.rfind(b"OggS\0") :]
            if len(page) < 27:  # A page's header ends with the number of its segments, and their sizes follow.
                return True
            segments = page[27 : 27 + page[26]]
            return len(page) < 27 + page[26] + sum(segments)
    return False


def _resample_loop(stereo: "Samples", rate: int) -> "Samples":
    """Resamples a bed to 48 kHz as a loop.

    A resampler takes what lies beyond each end to be silence, which would put a click in even a perfect loop.
    """
    import numpy as np
    import soxr

    from ui.graphics.audio.loop_seam import bent_ending

    ending = bent_ending(stereo)
    stereo[len(stereo) - len(ending) :] = ending
    with_a_second_each_side = np.pad(stereo, ((rate, rate), (0, 0)), "wrap")
    return np.asarray(soxr.resample(with_a_second_each_side, rate, SAMPLE_RATE)[SAMPLE_RATE:-SAMPLE_RATE])


def _convert(path: Path, content: bytes, copy: Path) -> None:
    import numpy as np
    import soundfile
    import soxr

    samples, rate, speakers = _read(path, content)
    stereo = samples @ np.array([_GAINS[speaker] for speaker in speakers[: samples.shape[1]]], np.float32)
    if rate != SAMPLE_RATE and len(stereo) and is_bed(name_of(path)):
        stereo = _resample_loop(stereo, rate)
    elif rate != SAMPLE_RATE:
        stereo = soxr.resample(stereo, rate, SAMPLE_RATE)
    stereo /= max(1.0, np.abs(stereo).max(initial=0))  # so that mixing down and resampling add no clipping
    wav = io.BytesIO()
    soundfile.write(wav, np.clip(np.round(stereo * 32768), -32768, 32767).astype(np.int16), SAMPLE_RATE, format="WAV")
    copy.write_bytes(wav.getvalue())
