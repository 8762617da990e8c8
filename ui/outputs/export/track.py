"""What the two kinds of video track share: a stream with timecode, and the sound that is written beside it."""

from abc import ABC, abstractmethod

import av
from av.container import OutputContainer

from ui.graphics.renderer import Renderer
from ui.outputs.export.encoding import Encoding
from ui.outputs.export.frames import Run
from ui.outputs.export.reel import Reel
from ui.outputs.export.sound import SoundCodec, SoundTrack


class Track(ABC):
    def __init__(
        self, movie: OutputContainer, renderer: Renderer, reel: Reel, encoding: Encoding, sound_codec: SoundCodec
    ) -> None:
        self._movie = movie
        self._rate = reel.rate.per_second
        stream = movie.add_stream(encoding.codec, self._rate)
        assert isinstance(stream, av.VideoStream)
        stream.metadata["timecode"] = reel.timecode_of(0)
        encoding.set_up(stream.codec_context, renderer.width, renderer.height, reel.rate)
        self._stream = stream
        self._sound = SoundTrack(movie, sound_codec, renderer.loaded_theme.theme, reel)
        self._written = 0

    @abstractmethod
    def add(self, run: Run) -> None:
        """Starts to encode the run on another thread, so that the next can be painted meanwhile."""

    @abstractmethod
    def close(self) -> None:
        """Waits for the track's threads. The file must not be closed while one of them may write to it."""

    @abstractmethod
    def _write_the_rest(self) -> None:
        """Writes every frame that has been added."""

    def finish(self) -> None:
        self._write_the_rest()
        self._sound.finish(self._written / self._rate)

    def _write(self, content: bytes, is_keyframe: bool) -> None:
        packet = av.Packet(content)
        packet.stream = self._stream
        packet.time_base = 1 / self._rate
        packet.is_keyframe = is_keyframe
        packet.pts = packet.dts = self._written
        packet.duration = 1
        self._movie.mux(packet)
        self._written += 1
        self._sound.write_until(self._written / self._rate)
