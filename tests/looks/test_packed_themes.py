"""A theme goes into one file and comes out with its hash. A bad file is refused, and leaves nothing behind."""

import os
import shutil
import zipfile
from types import SimpleNamespace

import pytest

from studio.common.errors import Refused
from studio.common.progress import Progress
from studio.looks.hashes import look_id
from studio.looks.packed_themes import name_of_theme_in, open_packed_theme, write_packed_theme
from studio.settings import theme_zips

FILES = {
    "theme.toml": b"format = 1\n",
    "art/logo.svg": b'<svg><image href="../photos/pier.png"/></svg>',
    "photos/pier.png": b"a linked picture",
    "fonts/Größe.ttf": b"a font" * 500,
}
LAST_SPRING = 1_777_000_000


@pytest.fixture
def theme(tmp_path):
    for name, content in FILES.items():
        file = tmp_path / "desk/brand" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        os.utime(file, (LAST_SPRING, LAST_SPRING))
    return tmp_path / "desk/brand"


@pytest.fixture
def packed(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick/brand.mmctheme"


@pytest.fixture
def place(tmp_path):
    return tmp_path / "show/themes"


def pack(theme, packed, trial=lambda folder: None, progress=None):
    return write_packed_theme(theme, packed, trial, progress or Progress())


def zip_by_hand(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_theme_comes_out_with_its_files_its_date_and_its_hash(theme, packed, place):
    look = pack(theme, packed, progress=(progress := Progress()))
    folder = open_packed_theme(packed, place, Progress())
    assert list(place.iterdir()) == [folder] == [place / "brand"]
    assert files_in(folder) == FILES
    assert look == look_id(folder) == look_id(theme)
    assert (folder / "theme.toml").stat().st_mtime == LAST_SPRING
    assert progress.done_bytes == progress.total_bytes > 0


def test_a_font_from_outside_the_folder_goes_too(theme, packed, place):
    (theme.parent / "House.otf").write_bytes(b"the house's font")
    (theme / "theme.toml").write_text('fonts.plain.family = "../House.otf"')
    pack(theme, packed)
    folder = open_packed_theme(packed, place, Progress())
    assert b"the house's font" in files_in(folder).values()
    assert look_id(folder) == look_id(theme)


def test_another_theme_of_that_name_is_never_written_over_and_the_same_one_is_found_again(theme, packed, place):
    pack(theme, packed)
    first = shutil.copy(packed, packed.with_name("brand (1).mmctheme"))
    open_packed_theme(packed, place, Progress())
    (theme / "theme.toml").write_text("format = 1\nidle_motion = false")
    pack(theme, packed)
    opened = [open_packed_theme(file, place, Progress()).name for file in (packed, first, packed)]
    assert opened == ["brand-2", "brand", "brand-2"]
    assert files_in(place / "brand") == FILES


@pytest.mark.parametrize(
    ("file", "name"), [("..mmctheme", "theme"), (".hidden.mmctheme", "hidden"), ("a:b.mmctheme.zip", "a-b")]
)
def test_the_folder_has_a_name_that_every_system_allows(tmp_path, file, name):
    assert name_of_theme_in(tmp_path / file) == name


@pytest.mark.parametrize(
    "files",
    [
        {"Our brand/": b"", **{f"Our brand/{name}": content for name, content in FILES.items()}}
        | {"__MACOSX/Our brand/._theme.toml": b"\0", "Our brand/.DS_Store": b"\0", "read me.txt": b"Hello"},
        {f"final/brand/{name}".replace("/", "\\"): content for name, content in FILES.items()},
        {f"./{name}": content for name, content in FILES.items()} | {"old/theme.toml": b"# An earlier one"},
    ],
    ids=["macOS", "PowerShell", "with an old one inside"],
)
def test_a_folder_that_was_zipped_by_hand_is_the_same_theme(theme, packed, place, files):
    zip_by_hand(packed, files)
    assert look_id(open_packed_theme(packed, place, Progress())) == look_id(theme)


def test_a_name_that_macos_wrote_is_read_as_it_was_meant(theme, packed, place):
    written = "Gro\N{COMBINING DIAERESIS}ße".encode()
    zip_by_hand(packed, {name.replace("Größe", "x" * len(written)): content for name, content in FILES.items()})
    packed.write_bytes(packed.read_bytes().replace(b"x" * len(written), written))
    assert files_in(open_packed_theme(packed, place, Progress())) == FILES


def with_byte_of_directory(stored, offset, value):
    at = stored.index(b"PK\1\2") + offset
    return stored[:at] + bytes([value]) + stored[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda stored: stored[: len(stored) * 2 // 3], "damaged, cut short"),
        (lambda stored: stored[:-5], "damaged, cut short"),
        (lambda stored: b"", "damaged, cut short"),
        (lambda stored: stored.replace(b"a linked", b"a kinked"), "damaged, cut short"),
        (lambda stored: with_byte_of_directory(stored, 33, 9), "damaged, cut short"),  # It hides the other entries.
        (lambda stored: b"pier.pn/".join(stored.rsplit(b"pier.png", 1)), "damaged, cut short"),
        (lambda stored: with_byte_of_directory(stored, 8, 1), "has a password"),
        (lambda stored: with_byte_of_directory(stored, 10, 9), "compressed in a way"),
        (lambda stored: with_byte_of_directory(stored, 10, 8), "damaged, cut short"),
    ],
)
def test_a_spoilt_file_is_refused(theme, packed, place, spoil, said):
    pack(theme, packed)
    packed.write_bytes(spoil(packed.read_bytes()))
    with pytest.raises(Refused, match=f"brand.mmctheme .*{said}.*Pack the theme again"):
        open_packed_theme(packed, place, Progress())
    assert list(place.iterdir()) == []


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"holiday.jpg": b""}, "has no theme.toml"),
        ({"day/theme.toml": b"", "night/theme.toml": b""}, "more than one theme: 'day' and 'night'"),
        (FILES | {"art/logo.svg/x.png": b""}, "two files with one name"),
        *(
            (FILES | {name: b""}, "lies outside its folder")
            for name in ("../../show.toml", "art/../../x.png", "/x.png", "C:/x.png", "..\\x.png", "art/C:x.png")
        ),
    ],
)
def test_a_zip_that_is_not_one_theme_is_refused(packed, place, files, said):
    zip_by_hand(packed, files)
    with pytest.raises(Refused, match=said):
        open_packed_theme(packed, place, Progress())
    assert list(place.parent.rglob("*")) == [place]


@pytest.mark.parametrize("said", ["Take out what it does not use", "MB free"])
def test_a_theme_that_is_too_large_is_refused_before_it_is_unpacked(packed, place, monkeypatch, said):
    zip_by_hand(packed, FILES)
    if said == "MB free":
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2**20))
    else:
        monkeypatch.setattr(theme_zips, "MAX_THEME_BYTES", 2000)
    with pytest.raises(Refused, match=said):
        open_packed_theme(packed, place, progress := Progress())
    assert progress.done_bytes == 0


@pytest.mark.parametrize("trouble", ["cancelled", "changed while it was being packed"])
def test_a_packing_that_does_not_finish_leaves_the_earlier_file(theme, packed, trouble):
    class Troubled(Progress):
        def advance(self, byte_count):
            if trouble == "cancelled":
                self.cancel()
            else:
                (theme / "art/backdrop.png").touch()
            super().advance(byte_count)

    packed.write_bytes(b"earlier")
    with pytest.raises(Refused, match=trouble):
        pack(theme, packed, progress=Troubled())
    assert files_in(packed.parent) == {packed.name: b"earlier"}
