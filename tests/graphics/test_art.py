"""Pictures as design tools save them."""

import base64
import os
import shutil
import signal
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image
from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QColor, QColorSpace, QImage, QPainter

from studio.common.errors import Refused
from studio.settings.theme_files import DEFAULT
from tests.browser import Browser
from tests.pictures import differing, picture
from tests.support import played, studio
from ui.graphics.art import picture as picture_module
from ui.graphics.art.images import blank, png_of
from ui.graphics.art.svg_features import undrawn_features
from ui.graphics.disk_cache import cached_file
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.engine.sprites import LoadedTheme

SAMPLES = Path(__file__).parents[1] / "fixtures" / "themes"
SQUARE = '<rect x="20" y="20" width="160" height="160" '
FEATURES = {
    "rgba": SQUARE + 'fill="rgba(255,0,0,.5)"/>',
    "display-p3": SQUARE + 'style="fill:#E61E28;fill:color(display-p3 0.827 0.216 0.204)"/>',
    "pattern": '<pattern id="p" width="40" height="40" patternUnits="userSpaceOnUse"><rect width="20" height="40" '
    'fill="teal"/></pattern>' + SQUARE + 'fill="url(#p)"/>',
    "blend": SQUARE + 'fill="orange"/><circle cx="100" cy="100" r="60" fill="cyan" style="mix-blend-mode:multiply"/>',
    "shadow": '<filter id="f"><feDropShadow dx="6" dy="6" stdDeviation="3" flood-color="red"/></filter>'
    + SQUARE
    + 'fill="white" filter="url(#f)"/>',
    "css shadow": SQUARE + 'fill="white" style="filter: drop-shadow(rgba(255, 0, 0, 0.9) 15px 15px 1px)"/>',
    "colours with spaces": SQUARE + 'fill="rgb(255 0 0 / 50%)" stroke="hsl(120deg 100% 40%)" stroke-width="20"/>',
    "light-dark": SQUARE + 'style="FILL: light-dark(rgb(255, 0, 0), rgb(0, 0, 255)); stroke: rebeccapurple; '
    'stroke-width: 20"/>',
    "css transform": "<style>rect{transform:translateX(60px) rotate(0.05turn) translate(5px, -20px) scaleY(.8)}</style>"
    + SQUARE
    + 'fill="red"/>',
    "style sheet": "<style>.st0{fill:#0a0;stroke:#fff;stroke-width:10}</style>" + SQUARE + 'class="st0"/>',
}


def svg(body, root='viewBox="0 0 200 200"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'


def filled(width, height, colour):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    return image


def baked(folder, name, width, height=0):
    return LoadedTheme(folder).artwork.bake(Art(name, width, height or width), 1)


def assert_colour(image, x, y, wanted):
    assert image.pixelColor(x, y).getRgb()[:3] == pytest.approx(wanted, abs=3)


@pytest.mark.linux("Debian's Chromium")
def test_svg_is_drawn_as_chromium_draws_it(theme, tmp_path, closing):
    browser = closing(Browser(tmp_path / "profile"))
    folders = sorted(SAMPLES.glob("svg-*"))
    folders += [shutil.copytree(theme(token=svg(body)), tmp_path / name) for name, body in FEATURES.items()]
    for folder in folders:
        page = tmp_path / "page.html"
        address = (folder / "art" / "token.svg").as_uri()
        page.write_text(
            f'<body style="margin:0"><object data="{address}" width="200" height="200"></object>'
            "<script>counts = {}; onload = () => { counts.drawn = 1 }</script>"
        )
        side = 200
        browser.open(f"{page.as_uri()}?{folders.index(folder)}")
        ours = LoadedTheme(folder)
        in_chromium = browser.picture().copy(0, 0, side, side)
        assert differing(in_chromium, blank(side, side)) > 5000
        assert differing(ours.artwork.bake(Art("token", side, side), 1), in_chromium, 48) < side * side * 0.03, folder
        assert ours.warnings == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<foreignObject width="9" height="9"/>', "foreignObject"),
        ('<rect width="9" height="9"><animate attributeName="x"/></rect>', "animation"),
        (SQUARE + 'style="fill:var(--brand)"/>', "CSS variable"),
        (SQUARE + 'fill="oklch(0.6 0.2 30)"/>', "a colour in a space"),
        (SQUARE + 'vector-effect="non-scaling-stroke"/>', "non-scaling stroke"),
        (SQUARE + 'style="rotate:20deg"/>', "a CSS rotate"),
        (SQUARE + 'style="mask-image:url(#m)"/>', "mask-image"),
        (SQUARE + 'pathLength="9" stroke="red" stroke-dasharray="1"/>', "pathLength"),
        (SQUARE + 'filter="url(#gone)"/>', "a filter that is not in the file"),
        ("""<path style="d:path('M0 0H9V9z')"/>""", "a path that is given in CSS"),
        (SQUARE + 'style="rx:40px"/>', "radius that is given in CSS"),
        (SQUARE + 'style="-webkit-filter:grayscale(1)"/>', "-webkit-"),
        ('<use href="other.svg#a"/>', "a part of another file"),
        ('<text y="50" font-family="Nowhere Grotesk">Hi</text>', "Nowhere Grotesk"),
        ('<image href="missing.png" width="9" height="9"/>', "'missing.png' is not in the theme's folder"),
    ],
)
def test_what_cannot_be_drawn_is_named(theme, body, words):
    folder = theme(token=svg(body))
    for _ in ("new", "from the cache"):
        warning = LoadedTheme(folder).warnings[0]
        assert "token.svg" in warning and words in warning


@pytest.mark.posix("symbolic links")
@pytest.mark.parametrize("link", ["../../outside.png", "{outside}", "file://{outside}", "through.png"])
def test_a_link_cannot_leave_the_themes_folder(theme, tmp_path, link):
    outside = tmp_path / "outside.png"
    filled(4, 4, "red").save(str(outside))
    folder = theme(token=svg(f'<image href="{link.format(outside=outside)}" width="200" height="200"/>'))
    (folder / "art" / "through.png").symlink_to(outside)
    assert baked(folder, "token", 20) == blank(20, 20)
    assert "is not in the theme's folder" in LoadedTheme(folder).warnings[-1]


def test_a_linked_picture_that_changes_is_drawn_again_and_may_have_the_designers_own_path(theme):
    folder = theme(token=svg('<image href="C:\\Users\\Example\\my%20logo.png" width="200" height="200"/>'))
    for colour in ((255, 0, 0), (0, 0, 255)):
        filled(4, 4, QColor(*colour)).save(str(folder / "art" / "my logo.png"))
        assert_colour(baked(folder, "token", 20), 10, 10, colour)
    assert LoadedTheme(folder).warnings == []


@pytest.mark.parametrize(
    "text",
    [
        '<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="red"/></svg>',
        svg('<rect width="9" height="9" fill="red"/>', ""),
        svg('<rect width="100%" height="100%" fill="red"/>', 'width="2in" height="144pt"'),
        svg('<rect x="5" y="5" width="9" height="9" fill="red"/>', 'width="100%" height="100%" viewBox="5,5,9,9"'),
        '<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>'
        '<svg xmlns="&ns;" viewBox="0 0 9 9"><rect width="9" height="9" fill="red"/></svg>',
    ],
)
def test_every_way_of_giving_a_size(theme, text):
    assert differing(baked(theme(token=text), "token", 40), filled(40, 40, "red")) == 0


def test_a_colour_profile_is_honoured_in_a_file_and_inside_an_svg(theme):
    assert_colour(baked(SAMPLES / "png-p3", "backdrop", 32, 18), 9, 9, (230, 30, 40))
    embedded = base64.b64encode((SAMPLES / "png-p3/art/backdrop.png").read_bytes()).decode()
    body = f'<image width="200" height="200" href="data:image/png;base64,{embedded}"/>'
    assert_colour(baked(theme(token=svg(body)), "token", 20), 10, 10, (230, 30, 40))


def test_a_grey_picture_with_a_profile_stays_grey(theme):
    image = filled(16, 9, "#404040").convertToFormat(QImage.Format.Format_Grayscale8)
    image.setColorSpace(QColorSpace(QPointF(0.3127, 0.3290), QColorSpace.TransferFunction.Linear))
    image.save(str(theme() / "art" / "backdrop.png"))
    assert_colour(baked(theme(), "backdrop", 32, 18), 9, 9, (137, 137, 137))  # a quarter of white's light


def test_photoshops_embedded_pictures_and_sketchs_page_colour_are_drawn(theme):
    embedded = base64.b64encode(png_of(filled(4, 4, "red"), transparent=False)).decode()
    body = f'<image width="100" height="100" href="data:img/png;base64,{embedded}"/>'
    drawn = baked(theme(token=svg(body, 'viewBox="0 0 200 200" style="background: #0000FF;"')), "token", 20)
    assert_colour(drawn, 5, 5, (255, 0, 0))
    assert_colour(drawn, 15, 15, (0, 0, 255))


@pytest.mark.parametrize("name", ["token.png", "token.webp"])
def test_an_animated_picture_is_named_and_shows_its_first_frame(theme, name):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    first.save(theme() / "art" / name, save_all=True, append_images=[second], lossless=True)
    assert_colour(baked(theme(), "token", 20), 10, 10, (255, 0, 0))
    assert f"{name}: it uses animation" in LoadedTheme(theme()).warnings[0]


def test_a_ribbon_that_is_exported_as_pixels_still_takes_the_scenes_colour(theme, loaded_theme):
    ribbon = Art("ribbon", 600, 80, "safe")
    exported = resvg_py.svg_to_bytes(svg_path=str(DEFAULT / "art/ribbon.svg"), zoom=4)
    (theme() / "art/ribbon.png").write_bytes(bytes(exported))
    wanted = loaded_theme.artwork.bake(ribbon, 1)
    assert differing(LoadedTheme(theme()).artwork.bake(ribbon, 1), wanted, 40) < 600 * 80 * 0.03
    filled(600, 80, "#e020b0").save(str(theme() / "art/ribbon.png"))
    assert_colour(LoadedTheme(theme()).artwork.bake(ribbon, 1), 300, 40, (0xE0, 0x20, 0xB0))


def test_our_own_art_uses_nothing_that_cannot_be_drawn():
    features = {path.name: undrawn_features(ElementTree.parse(path).getroot()) for path in DEFAULT.glob("art/*.svg")}
    assert features and not any(features.values()), features


def test_a_plain_png_that_calls_itself_gamma_2_2_keeps_its_shadows(theme):
    image = filled(16, 9, "#101010")
    image.setColorSpace(QColorSpace(QColorSpace.Primaries.SRgb, 2.2))
    image.save(str(theme() / "art" / "backdrop.png"))
    assert baked(theme(), "backdrop", 32, 18).pixelColor(9, 9).name() == "#101010"


@pytest.mark.parametrize("name", ["backdrop.jpg", "Backdrop.JPEG", "backdrop.webp"])
def test_jpeg_and_webp(theme, name):
    filled(160, 90, "#336699").save(str(theme() / "art" / name), quality=100)
    assert_colour(picture(LoadedTheme(theme()), played("boardwalk", "6")), 2, 2, (0x33, 0x66, 0x99))


def test_a_photograph_is_turned_as_its_camera_says(theme):
    lying = filled(80, 40, "red")
    with QPainter(lying) as painter:
        painter.fillRect(40, 0, 40, 40, QColor("blue"))
    jpeg = QBuffer()
    lying.save(jpeg, "JPEG", 100)
    turn_right = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    content = bytes(jpeg.data().data())
    exif = b"\xff\xe1" + struct.pack(">H", len(turn_right) + 2) + turn_right
    (theme() / "art" / "token.jpg").write_bytes(content[:2] + exif + content[2:])
    token = baked(theme(), "token", 80)
    assert (token.width(), token.height()) == (40, 80)
    assert_colour(token, 20, 70, (0, 0, 255))


@pytest.mark.parametrize("kind", ["svg", "png"])
def test_another_shape_is_fitted_or_cropped_and_never_squashed(theme, kind):
    disc = svg('<rect width="200" height="200" fill="blue"/><circle cx="100" cy="100" r="40" fill="red"/>')
    folder = theme(token=disc, backdrop=disc)
    if kind == "png":
        pixels = baked(folder, "token", 400)
        for name in ("token", "backdrop"):
            pixels.save(str(folder / "art" / f"{name}.png"))
    token = baked(folder, "token", 80, 100)
    assert (token.width(), token.height()) == (80, 80)
    backdrop = baked(folder, "backdrop", 320, 180)
    across = sum(backdrop.pixelColor(x, 90).red() > 127 for x in range(320))
    down = sum(backdrop.pixelColor(160, y).red() > 127 for y in range(180))
    assert (across, down, backdrop.pixelColor(0, 0).name(QColor.NameFormat.HexArgb)) == (128, 128, "#ff0000ff")


@pytest.mark.parametrize(
    ("file", "times", "settings"),
    [
        ("panel.png", 2, ""),
        ("panel.png", 4, ""),
        ("panel@2x.png", 2, ""),
        ("panel.png", 2, "[frames]\npanel = { corner = 192, bleed = 32 }"),
    ],
)
def test_a_frame_exported_larger_is_the_same_frame(theme, loaded_theme, file, times, settings):
    loaded_theme.artwork.pictures["panel"].image(432 * times, 232 * times, False, "").save(str(theme() / "art" / file))
    ours = baked(theme(settings), "panel", 1200, 500)
    default = loaded_theme.artwork.bake(Art("panel", 1200, 500), 1)
    assert (ours.size(), differing(ours, default, 60)) == (default.size(), 0)


def test_files_that_are_not_used_are_named_with_the_nearest_right_name(theme):
    folder = theme(tokken=svg(""), medal=svg(""))
    (folder / "art" / "old").mkdir()
    for name in ("art/token.psd", "art/old/arrow.svg", "backdrop.png", "sounds/winn.wav", "sounds/win.m4a"):
        (folder / name).write_text("x")
    for name in ("art/.DS_Store", "art/Thumbs.db", "notes.txt"):
        (folder / name).write_text("x")
    (folder / "art" / "cross.jpg").write_text("not a picture")
    filled(4, 4, "red").save(str(folder / "art" / "medal.png"))
    warnings = [
        warning.removeprefix(f"{folder}{os.sep}").replace(os.sep, "/") for warning in LoadedTheme(folder).warnings
    ]
    wanted = {
        "art/tokken.svg": "Did you mean 'token'?",
        "art/token.psd": "such as token.png",
        "art/old/arrow.svg": "Move it up into art/",
        "art/medal.svg": "medal.png is used instead",
        "art/cross.jpg": "Until then it is not used",
        "backdrop.png": "Move it into art/",
        "sounds/winn.wav": "Did you mean 'win'?",
        "sounds/win.m4a": "such as win.wav",
    }
    assert sorted(warning.split()[0] for warning in warnings) == sorted(wanted)
    assert all(wanted[warning.split()[0]] in warning for warning in warnings)
    result = studio("render", "boardwalk", "--theme", folder, "--size", "720p", "--out", folder.parent / "a.png")
    assert (result.returncode, result.stderr.count("Warning: ")) == (0, len(wanted))


def test_a_picture_that_is_cut_short_is_refused_when_the_theme_loads(theme):
    whole = (SAMPLES / "png-p3/art/backdrop.png").read_bytes()
    (theme() / "art" / "backdrop.png").write_bytes(whole[: whole.index(b"IDAT") + 12])
    with pytest.raises(Refused, match=r"backdrop\.png is not a picture"):
        LoadedTheme(theme())


@pytest.mark.posix("signals")
def test_a_drawing_process_that_dies_is_started_again(theme):
    baked(theme(token=svg('<circle r="71" fill="#123457"/>')), "token", 20)
    os.kill(picture_module._drawing_process._child.pid, signal.SIGKILL)
    assert_colour(baked(theme(), "token", 22), 1, 1, (0x12, 0x34, 0x57))


def test_with_a_warm_cache_nothing_is_drawn_and_a_damaged_entry_is_made_again(qapp, monkeypatch, tmp_path):
    monkeypatch.setenv("MMC_STUDIO_CACHE_FOLDER", str(tmp_path))
    first = baked(DEFAULT, "token", 80, 100)
    (entry,) = (tmp_path / "themes").iterdir()
    entry.write_bytes(b"damaged")
    assert baked(DEFAULT, "token", 80, 100) == first
    monkeypatch.setattr(picture_module, "_drawing_process", None)
    assert baked(DEFAULT, "token", 80, 100) == first


def test_the_cache_works_with_no_folder_and_drops_what_is_old_when_it_is_full(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MMC_STUDIO_CACHE_FOLDER", str(tmp_path / "file"))
    assert cached_file((1,), ".txt", lambda path: path.write_text("one")).read_text() == "one"
    monkeypatch.setenv("MMC_STUDIO_CACHE_FOLDER", str(tmp_path))
    monkeypatch.setattr("ui.graphics.disk_cache.MAX_CACHE_BYTES", 5)
    folder = tmp_path / "themes"
    folder.mkdir(parents=True)
    for name in ("old", "in-use"):
        (folder / name).write_text("12345")
    os.utime(folder / "old", (0, 0))
    new = cached_file((2,), ".txt", lambda path: path.write_text("two"))
    assert set(folder.iterdir()) == {folder / "in-use", new}


def test_text_in_no_particular_font_is_drawn_without_a_warning(theme):
    folder = theme(token=svg('<text y="90" font-size="90">Hi</text><text y="190" font-family="sans-serif">Hi</text>'))
    assert (LoadedTheme(folder).warnings, baked(folder, "token", 40) != blank(40, 40)) == ([], True)
