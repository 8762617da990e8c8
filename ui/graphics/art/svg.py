"""Reads an SVG file into a document that stands alone, ready for resvg.

The pictures that the file links to are copied into the document. So it can be drawn later whatever happens on disk,
its hash covers them, and nothing outside the theme's folder is ever read.
"""

import base64
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import decode, read_bytes
from studio.settings.theme_files import DEFAULT, FileKind
from ui.graphics.art.images import MAX_ART_BYTES
from ui.graphics.art.svg_features import undrawn_features
from ui.graphics.art.svg_styles import NUMBER, respell_styles

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16}
_MEDIA_SUBTYPES = {"jpg": "jpeg", "svg": "svg+xml"}  # Any other is the same as its suffix.

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", _XLINK)


class SvgDocument(NamedTuple):
    text: str  # Its root has a viewBox, and no width, height or preserveAspectRatio.
    width: float  # in pixels, as the file gives it
    height: float
    own_aspect_rule: str  # how the viewBox is placed in that size, or "none" if it has the same shape
    linked_files: tuple[Path, ...]
    warnings: tuple[str, ...]


def read_svg(path: Path, theme_folder: Path) -> SvgDocument:
    root = _parse(path)
    width, height, view_box = _size_of(root, path)
    aspect_rule = root.attrib.pop("preserveAspectRatio", "xMidYMid meet")
    if abs(view_box[2] / view_box[3] * height / width - 1) < 0.005:
        aspect_rule = "none"
    root.attrib.pop("width", None)
    root.attrib.pop("height", None)
    root.set("viewBox", " ".join(map(str, view_box)))
    # The tests search our own art for what cannot be drawn, so a board need not do that as it starts.
    is_ours = path.is_relative_to(DEFAULT)
    if not is_ours:
        respell_styles(root)
    linked_files, warnings = _copy_linked_pictures_in(root, path, theme_folder)
    try:
        text = ElementTree.tostring(root, encoding="unicode")
    except RecursionError:
        raise _unreadable(path, "its groups are nested too deeply") from None
    if not is_ours:
        warnings += undrawn_features(root)
    named_warnings = tuple(f"{path}: {warning}" for warning in dict.fromkeys(warnings))
    return SvgDocument(text, width, height, aspect_rule, tuple(linked_files), named_warnings)


def _unreadable(path: Path, reason: str) -> Refused:
    return Refused(f"{path} is not a picture that can be read: {reason}. Export it again as plain SVG or PNG.")


def _parse(path: Path) -> ElementTree.Element:
    # The XML declaration is dropped because it may name the encoding that the text has just been decoded from.
    text = re.sub(r"^\s*<\?xml.*?\?>", "", decode(read_bytes(path, MAX_ART_BYTES)))
    for declaration, namespace in (("xmlns", _SVG), ("xmlns:xlink", _XLINK)):  # An SVG cut from a web page lacks them.
        if not re.search(rf"<svg\b[^>]*\s{declaration}\s*=", text):
            text = re.sub(r"<svg(?=[\s/>])", f'<svg {declaration}="{namespace}"', text, count=1)
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise _unreadable(path, f"it breaks off or goes wrong at line {error.position[0]}") from None
    if root.tag != f"{{{_SVG}}}svg":
        raise _unreadable(path, "it is not SVG")
    return root


def _size_of(root: ElementTree.Element, path: Path) -> tuple[float, float, list[float]]:
    """Gives the width, the height and the viewBox. Whichever the file leaves out is worked out from the others."""
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    view_box = [float(number) for number in re.findall(NUMBER, root.get("viewBox", ""))]
    if len(view_box) != 4 or min(view_box[2:]) <= 0:
        if not (width and height):
            from PySide6.QtSvg import QSvgRenderer  # Only to measure what is drawn. Few files need it.

            drawn = QSvgRenderer(ElementTree.tostring(root)).viewBoxF()
            if drawn.isEmpty():
                raise _unreadable(path, "it has no size")
            return drawn.width(), drawn.height(), [drawn.x(), drawn.y(), drawn.width(), drawn.height()]
        view_box = [0, 0, width, height]
    aspect = view_box[2] / view_box[3]
    width = width or (height * aspect if height else view_box[2])
    return width, height or width / aspect, view_box


def _pixels(length: str) -> float:
    """Converts an SVG length to pixels. Gives 0 for one that is missing, or that depends on the page around it."""
    match = re.fullmatch(rf"\s*({NUMBER})\s*(\w*)\s*", length)
    return max(0.0, float(match[1]) * _PIXELS_IN.get(match[2], 0)) if match else 0.0


def _copy_linked_pictures_in(root: ElementTree.Element, path: Path, theme_folder: Path) -> tuple[list[Path], list[str]]:
    """Embeds the linked pictures. Returns the files that were copied, and a warning for each link left out."""
    linked_files = []
    warnings = []
    room = MAX_ART_BYTES
    for element in (*root.iter(f"{{{_SVG}}}image"), *root.iter(f"{{{_SVG}}}feImage")):
        old_style_link = element.attrib.pop(f"{{{_XLINK}}}href", "")
        link = element.attrib.pop("href", old_style_link).strip()
        if link.startswith("data:") or (link.startswith("#") and element.tag.endswith("feImage")):
            element.set("href", link)
            continue
        file = _linked_file(link, path, theme_folder)
        if file is None:
            cure = f"Embed it, or put it beside the SVG as a {FileKind.LINKED_PICTURE.formats}."
            warnings.append(f"the linked picture {quoted(link, 80)} is not in the theme's folder. {cure}")
            element.tag = f"{{{_SVG}}}desc"  # which draws nothing
            continue
        content = read_bytes(file, MAX_ART_BYTES)
        room -= len(content)
        if room < 0:
            raise Refused(f"{path} links to over {MAX_ART_BYTES // 2**20} MB of pictures. Export it as one PNG.")
        linked_files.append(file)
        encoded = base64.b64encode(content).decode()
        suffix = file.suffix.lower()[1:]
        element.set("href", f"data:image/{_MEDIA_SUBTYPES.get(suffix, suffix)};base64,{encoded}")
    return linked_files, warnings


def _linked_file(link: str, svg_path: Path, theme_folder: Path) -> Path | None:
    """Finds the file in the theme's folder that a link means, or gives None.

    A design tool may write the path on the designer's own machine, so the file is also sought beside the SVG.
    """
    written = Path(unquote(link).removeprefix("file://").replace("\\", "/").replace("\0", ""))
    for candidate in (written, Path(written.name), Path("Links", written.name)):
        try:
            file = (svg_path.parent / candidate).resolve()
            if (
                file.is_relative_to(theme_folder.resolve())
                and FileKind.LINKED_PICTURE.includes(file)
                and file.is_file()
            ):
                return file
        except (OSError, RuntimeError):  # a name that is too long, or a loop of links
            continue
    return None
