"""Draws one picture at one size. This runs in the drawing process, which `drawing_process.py` starts and talks to."""

import base64
import binascii
import functools
import os
import re
import tempfile
from urllib.parse import unquote

import resvg_py

from studio.common.processes.parent_process import parent
from studio.common.processes.wire import Ready
from ui.graphics.art.drawing_process import Drawing, Order
from ui.graphics.art.images import cropped, decoded, png_of, stretched
from ui.graphics.art.tinting import tinted

# The type that is given cannot be trusted: Photoshop writes "img/png".
_EMBEDDED_PICTURE = re.compile(r'href="data:(?!image/svg)[^,"]*;base64,([^"]*)"')
_RESVG_WARNING = re.compile(r"^(?:Warning|Error) \(in [^)]*\): (.*)", re.MULTILINE)
_GENERIC_FAMILIES = ("font_family", "serif_family", "sans_serif_family", "cursive_family", "fantasy_family")


def serve_orders() -> None:
    """Answers each of the parent's orders, until it has no more."""
    parent().tell(Ready())
    with tempfile.TemporaryFile(buffering=0) as printed:  # Resvg prints its warnings.
        os.dup2(printed.fileno(), 1)
        os.dup2(printed.fileno(), 2)
        for order in parent().orders:
            png = _draw_svg(order.source, order) if isinstance(order.source, str) else _draw_pixels(order.source, order)
            printed.seek(0)
            warnings = _RESVG_WARNING.findall(printed.read().decode(errors="replace"))
            printed.seek(0)
            printed.truncate()
            parent().tell(Drawing(png, tuple(dict.fromkeys(warnings))))


_decoded_once = functools.lru_cache(maxsize=1)(decoded)  # One picture is often wanted at several sizes in a row.


def _draw_pixels(content: bytes, order: Order) -> bytes:
    image = _decoded_once(content)
    if image.isNull():
        return b""
    resize = cropped if order.crop else stretched
    image = resize(image, order.width, order.height)
    return png_of(tinted(image, order.tint) if order.tint else image, transparent=True)


def _draw_svg(text: str, order: Order) -> bytes:
    aspect_rule = "xMidYMid slice" if order.crop else re.sub(r"[^\w ]", "", order.aspect_rule)
    size = f'width="{order.width}" height="{order.height}" preserveAspectRatio="{aspect_rule}"'
    text = _EMBEDDED_PICTURE.sub(_as_plain_png, text).replace("<svg ", f"<svg {size} ", 1)
    has_text = "<text" in text  # Listing the machine's fonts takes longer than drawing most art.
    try:
        return bytes(
            resvg_py.svg_to_bytes(
                text,
                dpi=96,
                log_information=True,
                skip_system_fonts=not has_text,
                font_files=list(order.font_files) if has_text else None,
                **dict.fromkeys(_GENERIC_FAMILIES, order.fallback_family),  # type: ignore[arg-type]
            )
        )
    except ValueError:
        return b""


def _as_plain_png(embedded: re.Match[str]) -> str:
    """Rewrites an embedded picture as an upright PNG in sRGB.

    Resvg reads neither a picture's colour profile nor which way up it is.
    """
    try:
        image = decoded(base64.b64decode(re.sub(r"&#\d+;", "", unquote(embedded[1])) + "=="))
    except (binascii.Error, ValueError):
        return embedded[0]  # Resvg will warn of it.
    if image.isNull():
        return embedded[0]
    return f'href="data:image/png;base64,{base64.b64encode(png_of(image, transparent=True)).decode()}"'
