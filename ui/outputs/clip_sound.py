"""Plays a clip's sound through this machine's default audio device, for the preview."""

from typing import TYPE_CHECKING

from studio.common.errors import Refused
from ui.graphics.clip import Clip
from ui.graphics.theme.model import Theme
from ui.graphics.theme.sounds import SAMPLE_RATE

if TYPE_CHECKING:
    from ui.outputs.audio_stream import AudioStream


class ClipSound:
    """It must be stopped before the program ends."""

    def __init__(self) -> None:
        self._stream: AudioStream | None = None

    def play(self, theme: Theme, clip: Clip, from_seconds: float) -> None:
        """Plays in place of whatever was playing. Raises `Refused` if nothing can be heard."""
        self.stop()
        try:
            from PySide6.QtMultimedia import QMediaDevices
        except ImportError as error:
            raise Refused(f"There is no sound, because {error}. Start with `python3 run.py` to mend that.") from None
        from ui.graphics.audio.clip_mix import ClipMix
        from ui.outputs.audio_stream import AudioStream

        device = QMediaDevices.defaultAudioOutput()
        if device.isNull():
            raise Refused("There is no audio device. Plug one in to hear the sound.")
        clip_mix = ClipMix(theme, clip)
        skipped = round(from_seconds * SAMPLE_RATE)
        self._stream = AudioStream(device, lambda first, count: clip_mix.samples(skipped + first, count).tobytes())

    def stop(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None
