import io
import os
import struct
import unicodedata
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms
from PySide6.QtGui import QColorSpace

from studio.common.errors import Refused
from studio.common.files.stored_photos import MAX_PHOTO_BYTES, load_photo, photos_folder
from studio.rundown.differences import changes_by_id
from studio.rundown.importing import import_rundown
from studio.rundown.photo_encoding import encode_photo
from studio.rundown.photos import add_photo
from studio.rundown.reading import read_rundown
from studio.rundown.store import load_rundown
from tests.photo_files import import_with_photos, noise, rundown_naming
from tests.support import studio

RED = Image.new("RGB", (120, 120), "red")


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored(image, kind="PNG", **options):
    return Image.open(io.BytesIO(encode_photo(saved(image, kind, **options))))


def png_claiming(width, height):
    real = saved(RED, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + real[24:29]
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def test_a_phones_photo_is_turned_upright_and_loses_all_but_its_pixels():
    sideways = Image.new("RGB", (1600, 1200), "blue")
    sideways.paste("red", (0, 0, 600, 1200))  # Its left is the top, once it is turned.
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "A secret"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    jpeg = encode_photo(saved(sideways, "JPEG", exif=exif, comment="A secret", xmp=b"A secret", icc_profile=profile))
    photo = Image.open(io.BytesIO(jpeg))
    assert (photo.size, [marker for marker, _ in photo.applist], b"secret" in jpeg) == ((720, 720), ["APP0"], False)
    assert photo.getpixel((700, 280)) == pytest.approx((255, 0, 0), abs=4)
    assert photo.getpixel((20, 320)) == pytest.approx((0, 0, 255), abs=4)


def test_a_colour_profile_is_applied():
    display_p3 = bytes(QColorSpace(QColorSpace.NamedColorSpace.DisplayP3).iccProfile().data())
    red_in_p3 = Image.new("RGB", (120, 120), (234, 51, 35))
    assert stored(red_in_p3, icc_profile=display_p3).getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (RED.convert("CMYK"), "JPEG", (255, 0, 0)),
        (RED.convert("P"), "PNG", (255, 0, 0)),
        (RED, "WEBP", (255, 0, 0)),
        (Image.new("L", (120, 120), 90), "JPEG", (90, 90, 90)),
        (Image.new("I;16", (120, 120), 32896), "PNG", (128, 128, 128)),
        (Image.new("RGBA", (120, 120), (255, 0, 0, 0)), "PNG", (196, 205, 218)),
    ],
)
def test_each_kind_of_picture_keeps_its_colour(image, kind, colour):
    assert stored(image, kind).getpixel((9, 9)) == pytest.approx(colour, abs=4)


def test_the_busiest_picture_is_within_the_limit():
    assert len(encode_photo(saved(noise(720), "PNG", compress_level=0))) <= MAX_PHOTO_BYTES


@pytest.mark.posix("symbolic links")
def test_a_photo_that_cannot_be_used_is_named_and_nothing_outside_the_folder_is_taken(tmp_path):
    office = tmp_path / "office"
    office.mkdir()
    RED.save(tmp_path / "outside.png")
    (office / "link.png").symlink_to(tmp_path / "outside.png")
    (office / "linked").symlink_to(tmp_path)
    (office / "loop.png").symlink_to(office / "loop.png")
    os.mkfifo(office / "pipe.png")
    files = {
        "cut.jpg": saved(noise(), "JPEG")[:5000],
        "words.jpg": b"Not a picture",
        "tiny.png": saved(RED.resize((50, 400)), "PNG"),
        "large.png": png_claiming(8000, 8000),
        "vast.png": png_claiming(60_000, 60_000),
        "profile.png": saved(RED, "PNG", icc_profile=b"damaged"),
        "twin.png": b"",
        "twin.jpg": b"",
    }
    for name, content in files.items():
        (office / name).write_bytes(content)
    causes = {
        **dict.fromkeys(["../outside.png", "..\\outside.png", tmp_path / "outside.png", "C:\\a.png"], "is outside"),
        **dict.fromkeys(["link.png", "linked/outside.png"], "a link to somewhere outside"),
        **dict.fromkeys(["https://example.invalid/a.jpg", "file:///a.jpg"], "web address"),
        **dict.fromkeys(["cut.jpg", "words.jpg"], "damaged, or is not a JPEG"),
        **dict.fromkeys(["large.png", "vast.png"], "over 51 million pixels"),
        **dict.fromkeys(["pipe.png", "."], "not a file"),
        **dict.fromkeys(["loop.png", "cut.jpg/a"], "cannot be read"),
        "tiny.png": "only 50 by 400",
        "profile.png": "colour profile",
        "twin": "twin.jpg or twin.png",
        "absent.jpg": "no such file",
        "#VALUE!": "placed in a cell",
        "x" * 300: "Shorten it",
    }
    reading = import_rundown(rundown_naming(office, *causes), tmp_path / "show")
    for row, (note, cause) in enumerate(zip(reading.notes, causes.values(), strict=True), 2):
        assert note.startswith(f"Row {row}: Person {chr(63 + row)} will have no photo.")
        assert cause in note
    assert {(booking.photo, booking.photo_id) for booking in load_rundown(tmp_path / "show")} == {("", "")}
    assert not photos_folder(tmp_path / "show").exists()


def test_a_name_is_found_as_the_offices_own_computer_would_find_it(tmp_path):
    (tmp_path / "Heads").mkdir()
    RED.save(tmp_path / "Heads" / unicodedata.normalize("NFD", "Zoë.PNG"))
    reading = read_rundown(rundown_naming(tmp_path, "heads\\zoë.png", " ./Heads/Zoë ", ""))
    assert [booking.photo_id for booking in reading.bookings] == [*reading.photos, *reading.photos, ""]
    assert reading.notes == ["Row 3: Person B has the same photo as Person A. Check whose it is."]


def test_an_import_keeps_its_own_copy_and_notices_a_new_photo_under_the_old_name(tmp_path):
    first = import_with_photos(tmp_path / "office", tmp_path / "show", RED)
    second = import_with_photos(tmp_path / "office", tmp_path / "show", noise())
    assert list(changes_by_id(first.bookings, second.bookings).values()) == [
        "The photo is a new one, under the same name."
    ]
    for photo_id, jpeg in (first.photos | second.photos).items():  # A game that was taped may have the first.
        assert load_photo(photos_folder(tmp_path / "show"), photo_id) == jpeg
    assert import_rundown(tmp_path / "show/rundown.toml", tmp_path / "next").photos == second.photos


def test_a_photo_that_the_operator_chooses_is_kept_or_refused_as_an_imports_is(tmp_path):
    RED.save(tmp_path / "red.png")
    RED.resize((50, 50)).save(tmp_path / "tiny.png")
    photo_id = add_photo(tmp_path / "red.png", tmp_path / "show")
    assert load_photo(photos_folder(tmp_path / "show"), photo_id) == encode_photo(saved(RED, "PNG"))
    for name, cause in {"tiny.png": "'tiny.png': it is only 50 by 50", "gone": "cannot be read", "": "not a f"}.items():
        with pytest.raises(Refused, match=cause):
            add_photo(tmp_path / name, tmp_path / "show")


def test_the_command_lists_photos_and_their_problems(tmp_path):
    RED.save(tmp_path / "a.png")
    result = studio("rundown", rundown_naming(tmp_path, "a.png", "b.png"))
    assert (result.returncode, "a.png" in result.stdout) == (0, True)
    assert "Row 3: Person B will have no photo" in result.stderr
