"""What every sound is once its theme has been read: 48 kHz, 16-bit stereo, and either a cue or a bed."""

SAMPLE_RATE = 48_000
BYTES_PER_SAMPLE = 4  # its left and its right
MAX_SOUND_SECONDS = 30
MAX_BED_SECONDS = 90

TONE = "line-up tone"
"""The name of the one sound that has no file. The mixer makes it, so no theme can change it."""


def is_bed(name: str) -> bool:
    return name.startswith("bed-")
