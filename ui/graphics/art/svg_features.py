"""Finds what an SVG uses that a browser would draw and resvg does not. Resvg passes over these without a word."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

_FLATTEN = "Export it as PNG, or expand that effect first."
_OUTLINE = "Turn the text into outlines."
_STILL = "The picture is drawn as it stands before it moves."

# Each has the feature's name, and the cure.
_ELEMENTS = {
    "foreignObject": (
        "embedded HTML (foreignObject), as Figma writes an angular gradient or a background blur",
        _FLATTEN,
    ),
    "flowRoot": ("Inkscape's flowed text (flowRoot)", _OUTLINE),
    "meshgradient": ("a mesh gradient", _FLATTEN),
    "meshGradient": ("a mesh gradient", _FLATTEN),
    "hatch": ("a hatch fill", _FLATTEN),
    "solidColor": ("a solidColor paint", "Use a plain colour."),
    "textArea": ("a textArea", _OUTLINE),
    "font": ("an SVG font", _OUTLINE),
    "script": ("a script", _STILL),
    "video": ("a video", _STILL),
    **{name: (f"animation ({name})", _STILL) for name in ("animate", "animateTransform", "animateMotion", "set")},
}

_GEOMETRY = ("x", "y", "cx", "cy", "r", "rx", "ry")  # Resvg reads these only as attributes.

# These are sought in style sheets and in attributes, which are written as "name:value".
_STYLES = {
    r"\bvar\(": ("a CSS variable (var)", "Write the value itself."),
    r"\bcalc\(": ("a CSS calculation (calc)", "Write the value itself."),
    r"@font-face": ("an embedded font (@font-face)", _OUTLINE),
    r"@import": ("an imported style sheet (@import)", "Export it with inline styles."),
    r"@media": ("a media query (@media)", "Export it with inline styles."),
    r"@keyframes": ("animation (@keyframes)", _STILL),
    r"\bnon-scaling-stroke": ("a non-scaling stroke (vector-effect)", "Turn the stroke into a shape."),
    r"\bbackdrop-filter\s*:": ("a background blur (backdrop-filter)", _FLATTEN),
    r"\b(?:conic|linear|radial)-gradient\(": ("a CSS gradient", _FLATTEN),
    r"\btext-shadow\s*:\s*(?!none)\S": ("a text-shadow", _OUTLINE),
    r"\btext-transform\s*:\s*(?!none)\w": ("a text-transform", _OUTLINE),
    r"\btransform-box\s*:\s*(?!view-box)\w": ("a transform-box", "Apply the transform before exporting."),
    r"(?<![\w-])(?:rotate|scale|translate)\s*:\s*(?!none)": (
        "a CSS rotate, scale or translate",
        "Apply it before exporting.",
    ),
    r"\b(?:perspective|rotate[XY]|rotate3d|matrix3d)\(": ("a 3D transform", _FLATTEN),
    r"\bmix-blend-mode\s*:\s*plus-": ("the plus-lighter or plus-darker blend mode", "Use screen or multiply."),
    r"\bclip-path\s*:\s*(?:circle|ellipse|inset|polygon|path)\(": ("a CSS shape as a clip-path", _FLATTEN),
    r"\bmask-image\s*:\s*(?!none)\S": ("a CSS mask (mask-image)", _FLATTEN),
    r"(?<![\w-])d\s*:\s*path\(": ("a path that is given in CSS (d)", "Export it with presentation attributes."),
    rf"(?<![\w.#-])(?:{'|'.join(_GEOMETRY)})\s*:\s*[-\d.]": (
        "a position or radius that is given in CSS",
        "Export it with presentation attributes.",
    ),
    r"-webkit-(?:filter|mask|clip-path|transform)\s*:\s*(?!none)\S": ("an effect with a -webkit- prefix", _FLATTEN),
    r"\b(?:oklch|oklab|lab|lch|hwb|color-mix|color(?!\(\s*display-p3))\(": (
        "a colour in a space other than RGB or Display P3",
        "Export it in sRGB.",
    ),
    r"url\(\s*['\"]?(?!#|data:)[^\s'\")]": ("a reference to another file (url)", "Copy that part into this file."),
}
_FILTER_IN_USE = re.compile(r"\bfilter\s*:\s*url\(\s*['\"]?#([^\s'\")]+)")
_NOT_STYLES = (
    "d",
    "points",
    "id",
    "class",
    "rotate",
    "scale",
    *_GEOMETRY,
)  # Text and filters have attributes called rotate and scale.


def undrawn_features(root: ElementTree.Element) -> list[str]:
    return [f"it uses {feature}, which cannot be drawn. {cure}" for feature, cure in _features_in(root)]


def _features_in(root: ElementTree.Element) -> Iterator[tuple[str, str]]:
    styles = []
    for element in root.iter():
        name = _local_name(element.tag)
        # Illustrator keeps its own editing data in a foreignObject that browsers pass over too.
        if name in _ELEMENTS and "requiredExtensions" not in element.attrib:
            yield _ELEMENTS[name]
        if "pathLength" in element.attrib:
            yield "dashes that are measured by pathLength", "Turn the stroke into a shape."
        if name == "style":
            styles.append(element.text or "")
        for attribute, value in element.attrib.items():
            if _local_name(attribute) == "href":
                if name not in ("image", "feImage", "a") and not value.strip().startswith("#"):
                    yield f"a part of another file ({name})", "Copy that part into this file."
            elif attribute not in _NOT_STYLES and not attribute.startswith(("{", "data-", "aria-")):
                styles.append(f"{attribute}:{value}")
    all_styles = ";".join(styles)
    ids = {element.get("id") for element in root.iter()}
    if not ids.issuperset(_FILTER_IN_USE.findall(all_styles)):
        yield "a filter that is not in the file", "Take it off the shape, which is otherwise left out."
    for pattern, feature in _STYLES.items():
        if re.search(pattern, all_styles):
            yield feature


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]
