"""Writes stills, contact sheets and PNG sequences."""

from pathlib import Path

from PySide6.QtGui import QImage

from studio.common.errors import Refused
from studio.common.money import Currency
from ui.graphics.art.images import png_of
from ui.graphics.clip import Clip
from ui.graphics.renderer import Renderer
from ui.outputs.export.contact_sheet import contact_sheet
from ui.outputs.export.drafts import Progress, exporting_to
from ui.outputs.export.frames import runs_of_frames
from ui.outputs.export.reel import Reel


def _write_png(image: QImage, path: Path, transparent: bool) -> None:
    """Writes an image as a PNG, with Python: Qt's own `save` would not say why it failed, as on a full disk."""
    path.write_bytes(png_of(image, transparent))


def export_still(renderer: Renderer, clip: Clip, time: float, path: Path) -> None:
    with exporting_to(path) as draft:
        _write_png(renderer.picture(clip.moment(time)), draft, renderer.framing.transparent)


def export_sheet(
    renderer: Renderer, path: Path, progress: Progress, contestant: str = "", currency: Currency | None = None
) -> None:
    with exporting_to(path) as draft:
        _write_png(contact_sheet(renderer, progress, contestant, currency), draft, transparent=False)


def export_sequence(renderer: Renderer, reel: Reel, folder: Path, progress: Progress) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is there already. A PNG sequence needs a new or empty folder.")
    with exporting_to(folder) as draft:
        draft.mkdir()
        written = 0
        png = b""
        for run in runs_of_frames(renderer, reel, progress):
            if run.image is not None:
                png = png_of(run.image, renderer.framing.transparent)
            for index in range(written, written + run.length):
                (draft / f"{folder.name}_{index:05}.png").write_bytes(png)
            written += run.length
