"""Writes stills, contact sheets, PNG sequences and ProRes clips. Nothing gets its final name until it is whole."""

import contextlib
import math
import shutil
import tempfile
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from studio.common.errors import Refused
from studio.common.timecode import read_timecode
from studio.settings.board_settings import RATES
from ui.graphics.clip import Clip
from ui.graphics.engine.artwork import blank
from ui.graphics.engine.lettering import load_font
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.outputs.keying import png_of

_PRORES_QUALITY = 4 * 118  # a fixed quantiser of 4, in FFmpeg's units: far quicker than searching for a bit rate
_SHEET_COLUMNS = 5

Progress = Callable[[int, int], None]
"""Hears how many steps are done, of how many. It may raise, to cancel."""


@contextlib.contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=path.parent))
        try:
            yield folder / path.name
            if path.is_dir() and (folder / path.name).is_dir():
                path.rmdir()
            (folder / path.name).replace(path)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise Refused(
            f"{path} cannot be written: {error.strerror}. Choose another place, or free some space."
        ) from None


def _write_png(image: QImage, path: Path, transparent: bool) -> None:
    """Python writes the file, so that a full disk is an error with a reason."""
    path.write_bytes(png_of(image, transparent))


def export_still(renderer: Renderer, clip: Clip, time: float, path: Path) -> None:
    with _draft_of(path) as draft:
        _write_png(renderer.picture(clip.moment(time)), draft, renderer.framing.transparent)


def export_sheet(renderer: Renderer, path: Path, progress: Progress) -> None:
    """The whole gallery, each moment at a quarter of the renderer's size."""
    width, height = renderer.width // 4, renderer.height // 4
    gap, rows = height // 7, math.ceil(len(gallery_items()) / _SHEET_COLUMNS)
    sheet = blank(_SHEET_COLUMNS * (width + gap) + gap, rows * (height + 2 * gap) + gap)
    sheet.fill(QColor("#14161b"))
    font = load_font(renderer.loaded_theme.theme.font_files["plain"], 500)
    font.setPixelSize(gap * 2 // 3)
    with _draft_of(path) as draft:
        with QPainter(sheet) as painter:
            painter.setFont(font)
            painter.setPen(QColor("#c9cfdb"))
            for index, item in enumerate(gallery_items()):
                row, column = divmod(index, _SHEET_COLUMNS)
                cell = QRect(gap + column * (width + gap), gap + row * (height + 2 * gap), width, height)
                clip = item.clip(renderer.timings)
                picture = renderer.picture(clip.moment(item.poster_time(clip)))
                painter.fillRect(cell, QColor("#5d6470"))
                painter.drawImage(cell, picture.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation))
                painter.drawText(cell.left(), cell.bottom() + gap, item.name)
                progress(index + 1, len(gallery_items()))
        _write_png(sheet, draft, False)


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
    with _draft_of(folder) as draft:
        draft.mkdir()
        for index, image in enumerate(_frames(renderer, clip, RATES[fps], progress)):
            name = draft / f"{folder.name}_{index:05}.png"
            if image is None:
                shutil.copyfile(draft / f"{folder.name}_{index - 1:05}.png", name)
            else:
                _write_png(image, name, renderer.framing.transparent)


def export_movie(renderer: Renderer, clip: Clip, fps: str, timecode: str, path: Path, progress: Progress) -> None:
    """ProRes 4444 in Rec. 709, with straight alpha and a timecode track."""
    try:
        import av
        from av.video.reformatter import ColorRange, Colorspace
    except ImportError:
        raise Refused('Clips need PyAV. Run `pip install "mmc-studio[clips]"`, or export a PNG sequence.') from None
    rate = RATES[fps]
    start = read_timecode(timecode, fps)
    width, height = renderer.width, renderer.height
    with _draft_of(path) as draft, av.open(str(draft), "w", format="mov") as movie:
        stream = movie.add_stream(
            "prores_ks",
            rate,
            {"profile": "4444", "flags": "+qscale", "global_quality": str(_PRORES_QUALITY), "vendor": "apl0"},
        )
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = width, height, "yuva444p10le"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = 1  # Rec. 709
        stream.metadata["timecode"] = start
        coded = b""
        for index, image in enumerate(_frames(renderer, clip, rate, progress)):
            if image is not None:
                straight = image.convertToFormat(QImage.Format.Format_RGBA8888)
                frame = av.VideoFrame.from_bytes(bytes(straight.constBits()), width, height, format="rgba")
                frame = frame.reformat(
                    format=stream.pix_fmt, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
                )
                frame.pts = index
                (encoded,) = stream.encode(frame)
                coded = bytes(encoded)
            # Every ProRes frame stands alone, so a still picture is encoded once and repeated.
            packet = av.Packet(coded)
            packet.stream, packet.time_base, packet.is_keyframe = stream, 1 / rate, True
            packet.pts = packet.dts = index
            packet.duration = 1
            movie.mux(packet)
