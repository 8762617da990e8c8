"""Rewrites the CSS that design tools save, and that resvg cannot read, in older spellings with the same meaning."""

import math
import re
from xml.etree import ElementTree

from PySide6.QtGui import QColor, QColorSpace

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"

_COLOUR_ATTRIBUTES = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "filter")
_DEGREES_IN = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_ANGLE = rf"({NUMBER})(deg|grad|rad|turn)"
_SHARE = rf"({NUMBER}%?)"
_DISPLAY_P3 = re.compile(rf"color\(\s*display-p3\s+{_SHARE}\s+{_SHARE}\s+{_SHARE}\s*(?:/\s*{_SHARE}\s*)?\)")
_RGB_OR_HSL = re.compile(
    rf"\b(rgb|hsl)a?\(\s*({NUMBER})(%|deg|grad|rad|turn|)[\s,]+{_SHARE}[\s,]+{_SHARE}\s*(?:[,/]\s*{_SHARE}\s*)?\)",
    re.IGNORECASE,
)
_LIGHT_DARK = re.compile(r"\blight-dark\(\s*(#?\w+)\s*,(?:[^()]|\([^()]*\))*\)")  # as draw.io writes every colour
_NEWEST_NAMED_COLOUR = re.compile(r"(?<![\w#.-])rebeccapurple\b", re.IGNORECASE)
_PROPERTY_IN_CAPITALS = re.compile(r"(?:^|(?<=[;{]))\s*[A-Z][A-Za-z-]*(?=\s*:)")
_TRANSFORM = re.compile(r"(?<![\w-])transform\s*:[^;}]*")
_ALONG_ONE_AXIS = {
    "translateX": r"translate(\1,0)",
    "translateY": r"translate(0,\1)",
    "scaleX": r"scale(\1,1)",
    "scaleY": r"scale(1,\1)",
}
# Sketch and draw.io give the page's colour as `background`, and resvg knows it only as `background-color`.
_PLAIN_BACKGROUND = re.compile(r"(?<![\w-])background\s*:(?=\s*#?\w+\s*(?:;|$))(?!\s*none)")


def respell_styles(root: ElementTree.Element) -> None:
    for element in root.iter():
        if element.tag.endswith("}style") and element.text:
            element.text = _plain_css(element.text)
        for name, value in element.attrib.items():
            if name == "style":
                element.set(name, _plain_css(value))
            elif name in _COLOUR_ATTRIBUTES:
                element.set(name, _plain_colours(value))
    if style := root.get("style"):
        root.set("style", _PLAIN_BACKGROUND.sub("background-color:", style))


def _plain_css(css: str) -> str:
    css = _PROPERTY_IN_CAPITALS.sub(lambda name: name[0].lower(), css)
    return _TRANSFORM.sub(_plain_transform, _plain_colours(css))


def _plain_transform(declaration: re.Match[str]) -> str:
    """Rewrites a CSS transform in the attribute's syntax, with no units, because resvg reads both in that way."""
    text = re.sub(r"(?<=\d)px\b", "", declaration[0])
    text = re.sub(_ANGLE, lambda angle: str(float(angle[1]) * _DEGREES_IN[angle[2]]), text)
    for name, along_both_axes in _ALONG_ONE_AXIS.items():
        text = re.sub(rf"{name}\(([^()]*)\)", along_both_axes, text)
    return text


def _plain_colours(text: str) -> str:
    """Rewrites colours in hexadecimal, which resvg reads everywhere.

    It cannot read rgba() inside drop-shadow(), for example.
    """
    text = _RGB_OR_HSL.sub(_rgb_or_hsl_in_hex, _DISPLAY_P3.sub(_display_p3_in_hex, text))
    return _NEWEST_NAMED_COLOUR.sub("#663399", _LIGHT_DARK.sub(r"\1", text))


def _rgb_or_hsl_in_hex(colour: re.Match[str]) -> str:
    function, first, unit, second, third, alpha = colour.groups()
    if function.lower() == "rgb":
        channels = (first + "%" if unit == "%" else first, second, third)
        red, green, blue = (_share(channel, 255) for channel in channels)
        return _in_hex(QColor.fromRgbF(red, green, blue), alpha)
    hue = float(first) * _DEGREES_IN.get(unit.lower(), 1) % 360
    return _in_hex(QColor.fromHslF(hue / 360, _share(second, 100), _share(third, 100)), alpha)


def _display_p3_in_hex(colour: re.Match[str]) -> str:
    """Converts `color(display-p3 r g b)`, which is how Figma writes wide colours, to sRGB in hexadecimal."""
    red, green, blue, alpha = colour.groups()
    display_p3 = QColorSpace(QColorSpace.NamedColorSpace.DisplayP3)
    to_srgb = display_p3.transformationToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    return _in_hex(to_srgb.map(QColor.fromRgbF(_share(red), _share(green), _share(blue))), alpha)


def _in_hex(colour: QColor, alpha: str | None) -> str:
    return colour.name() + (f"{round(_share(alpha) * 255):02x}" if alpha else "")


def _share(value: str, whole: float = 1) -> float:
    share = float(value[:-1]) / 100 if value.endswith("%") else float(value) / whole
    return min(1.0, max(0.0, share))
