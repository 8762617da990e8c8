"""Writes stills, contact sheets, PNG sequences and ProRes clips.

No frame clock is involved. A picture depends only on the state and the time, so each frame is simply rendered for
its own time, however long that takes. Much of a game is a still picture, and a frame that is the same as the one
before is not encoded again.

Everything is written under a temporary name, and gets its final name only when it is complete. An export that fails
or is cancelled therefore leaves nothing behind that could be mistaken for a finished file.
"""

import contextlib
import math
import shutil
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from studio.common.errors import Refused
from studio.common.saving import draft_of
from studio.common.timecode import read_timecode
from studio.settings.board_settings import RATES
from ui.graphics.art.images import blank, png_of
from ui.graphics.clip import Clip
from ui.graphics.engine.lettering import load_font
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.theme.model import Theme
from ui.outputs.audio.export import MovieSound, write_wav

# A fixed quantiser of 4, in FFmpeg's units. That is far quicker than having the encoder search for a bit rate.
_PRORES_QUALITY = 4 * 118
_REC_709 = 1  # FFmpeg's number for that colour space, and for its primaries and transfer curve.
_SHEET_COLUMNS = 5

Progress = Callable[[int, int], None]
"""Is called with the number of steps done and the total. It may raise an exception to cancel the export."""


@contextlib.contextmanager
def _exporting_to(path: Path) -> Iterator[Path]:
    try:
        with draft_of(path) as draft:
            yield draft
    except OSError as error:
        raise Refused(
            f"{path} cannot be written: {error.strerror}. Choose another place, or free some space."
        ) from None


def _write_png(image: QImage, path: Path, transparent: bool) -> None:
    """Python writes the file, because Qt's own `save` would not say why it failed, as on a full disk."""
    path.write_bytes(png_of(image, transparent))


def export_still(renderer: Renderer, clip: Clip, time: float, path: Path) -> None:
    with _exporting_to(path) as draft:
        _write_png(renderer.picture(clip.moment(time)), draft, renderer.framing.transparent)


def export_sound(theme: Theme, clip: Clip, path: Path, progress: Progress) -> None:
    with _exporting_to(path) as draft:
        write_wav(theme, clip, draft, progress)


def export_sheet(renderer: Renderer, path: Path, progress: Progress, contestant: str = "") -> None:
    """The whole gallery, each moment at a quarter of the renderer's size."""
    width, height = renderer.width // 4, renderer.height // 4
    gap = max(6, min(width, height) // 7)
    items = [item.played_by(contestant) for item in gallery_items()]
    rows = math.ceil(len(items) / _SHEET_COLUMNS)
    sheet = blank(_SHEET_COLUMNS * (width + gap) + gap, rows * (height + 2 * gap) + gap)
    sheet.fill(QColor("#14161b"))
    font = load_font(
        renderer.loaded_theme.theme.faces["plain"], renderer.loaded_theme.theme.design.fonts["plain"].weight
    )
    font.setPixelSize(gap * 2 // 3)
    with _exporting_to(path) as draft:
        with QPainter(sheet) as painter:
            painter.setFont(font)
            painter.setPen(QColor("#c9cfdb"))
            for index, item in enumerate(items):
                row, column = divmod(index, _SHEET_COLUMNS)
                cell = QRect(gap + column * (width + gap), gap + row * (height + 2 * gap), width, height)
                clip = item.clip(renderer.timings)
                picture = renderer.picture(clip.moment(item.poster_time(clip)))
                painter.fillRect(cell, QColor("#5d6470"))
                painter.drawImage(cell, picture.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation))
                painter.drawText(cell.left(), cell.bottom() + gap, item.name)
                progress(index + 1, len(items))
        _write_png(sheet, draft, transparent=False)


def _frames(renderer: Renderer, clip: Clip, rate: Fraction, progress: Progress) -> Iterator[QImage | None]:
    """Each frame of the clip, or None where it is the same as the one before."""
    total = math.ceil(clip.length * rate)
    for index in range(total):
        changed = renderer.paint(clip.moment(float(index / rate)))
        yield renderer.image if changed or index == 0 else None
        progress(index + 1, total)


def export_sequence(renderer: Renderer, clip: Clip, fps: str, folder: Path, progress: Progress) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is there already. A PNG sequence needs a new or empty folder.")
    with _exporting_to(folder) as draft:
        draft.mkdir()
        for index, image in enumerate(_frames(renderer, clip, RATES[fps], progress)):
            frame_path = draft / f"{folder.name}_{index:05}.png"
            if image is None:
                shutil.copyfile(draft / f"{folder.name}_{index - 1:05}.png", frame_path)
            else:
                _write_png(image, frame_path, renderer.framing.transparent)


def export_movie(renderer: Renderer, clip: Clip, fps: str, timecode: str, path: Path, progress: Progress) -> None:
    """ProRes 4444 in Rec. 709, with straight alpha, a timecode track and the sound."""
    try:
        import av
        from av.video.reformatter import ColorRange, Colorspace
    except ImportError:
        raise Refused('Clips need PyAV. Run `pip install "mmc-studio[clips]"`, or export a PNG sequence.') from None
    rate = RATES[fps]
    start_timecode = read_timecode(timecode, fps)
    width, height = renderer.width, renderer.height
    with _exporting_to(path) as draft, av.open(str(draft), "w", format="mov") as movie:
        stream = movie.add_stream(
            "prores_ks",
            rate,
            {"profile": "4444", "flags": "+qscale", "global_quality": str(_PRORES_QUALITY), "vendor": "apl0"},
        )
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = width, height
        stream.pix_fmt = "yuva444p10le"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _REC_709
        stream.metadata["timecode"] = start_timecode
        sound = MovieSound(movie, "pcm_s16le", renderer.loaded_theme.theme, clip)
        frame_bytes = b""
        for index, image in enumerate(_frames(renderer, clip, rate, progress)):
            if image is not None:
                straight = image.convertToFormat(QImage.Format.Format_RGBA8888)
                frame = av.VideoFrame.from_bytes(bytes(straight.constBits()), width, height, format="rgba")
                frame = frame.reformat(
                    format=stream.pix_fmt, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
                )
                frame.pts = index
                (encoded,) = stream.encode(frame)
                frame_bytes = bytes(encoded)
            # No ProRes frame depends on another, so a still picture is encoded once and its bytes are repeated.
            packet = av.Packet(frame_bytes)
            packet.stream = stream
            packet.time_base = 1 / rate
            packet.is_keyframe = True
            packet.pts = packet.dts = index
            packet.duration = 1
            movie.mux(packet)
            sound.write_until((index + 1) / rate)
        sound.finish()
