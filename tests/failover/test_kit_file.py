"""A kit's file: what is refused, and that a refusal leaves nothing behind."""

import errno
import hashlib
import os
import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from studio.common.errors import Refused
from studio.common.files.user_folders import variable_for
from studio.common.progress import Progress
from studio.failover.kits import kit_disk, kit_file
from studio.failover.kits.kit import install_kit, open_kit, write_kit
from studio.failover.kits.kit_parts import PIECE_BYTES, TAG_BYTES, PartReader, PartWriter, PieceCipher
from studio.looks.source import theme_or_its_look
from studio.sealing.keys import SealKeys
from studio.settings import theme_zips
from studio.settings.show_settings import load_settings

PASSPHRASE = "an example phrase"
SETTINGS = 'theme = "brand"\nmirror = "../mirror"\n[[board]]\ntheme = "daytime"'
VIDEO_BYTES = 5 * PIECE_BYTES
STORED_PIECE = PIECE_BYTES + TAG_BYTES
FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1-backup-and-kit/monday.spare-kit"


@pytest.fixture(autouse=True)
def quick_stretching(monkeypatch):
    """Scrypt is slow on purpose. test_kit.py runs the real one."""
    monkeypatch.setattr(kit_file, "stretch_passphrase", lambda *texts: hashlib.sha256(repr(texts).encode()).digest())


@pytest.fixture
def show(tmp_path):
    for name in ("brand", "daytime"):
        (tmp_path / "monday" / name / "art").mkdir(parents=True)
        (tmp_path / "monday" / name / "theme.toml").write_text(f"# {name}")
        (tmp_path / "monday" / name / "art/backdrop.mov").write_bytes(random.Random(name).randbytes(VIDEO_BYTES))
    (tmp_path / "monday/show.toml").write_text(SETTINGS)
    return tmp_path / "monday"


def write(path, show, progress=None):
    write_kit(path, PASSPHRASE, show, load_settings(show), [], progress)


@pytest.fixture
def path(show, tmp_path):
    (tmp_path / "stick").mkdir()
    write(tmp_path / "stick/kit", show)
    return tmp_path / "stick/kit"


@pytest.fixture
def spare(path, tmp_path, monkeypatch):
    """The other machine's folder of shows. Its keys would be kept there too."""
    (tmp_path / "spare").mkdir()
    monkeypatch.setenv(variable_for("config"), str(tmp_path / "spare/keys"))
    return tmp_path / "spare"


def files_in(folder):
    return {file.relative_to(folder): file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def pieces_start(stored):
    return stored.index(b"\n") + 1 + 16 + TAG_BYTES


def flipped(stored, position):
    return stored[:position] + bytes([stored[position] ^ 1]) + stored[position:][1:]


def swapped(stored, first, second):
    data = bytearray(stored)
    one, other = slice(first, first + STORED_PIECE), slice(second, second + STORED_PIECE)
    data[one], data[other] = data[other], data[one]
    return bytes(data)


@pytest.mark.parametrize("size", [0, 1, PIECE_BYTES - 1, PIECE_BYTES, PIECE_BYTES + 1, 3 * PIECE_BYTES])
def test_a_part_of_any_size_is_read_back(size):
    cipher, stored, data = PieceCipher(bytes(32), b"heading"), bytearray(), random.Random(size).randbytes(size)
    writer = PartWriter(cipher, 2, 0, stored.extend)
    writer.write(data)
    part = writer.finish()
    assert part.end == len(stored)
    assert PartReader(cipher, part, lambda start, count: bytes(stored[start : start + count])).readall() == data


def test_the_same_bytes_are_encrypted_differently_in_each_piece_and_each_part():
    cipher, pieces = PieceCipher(bytes(32), b"heading"), []
    for number in (2, 3):
        PartWriter(cipher, number, 0, pieces.append).write(bytes(2 * PIECE_BYTES))
    assert len(set(pieces)) == 4


def test_themes_arrive_whole_and_are_not_in_the_clear(path, show, spare):
    folder = install_kit(open_kit(path, PASSPHRASE), spare, {}, progress := Progress())
    settings = load_settings(folder)
    assert files_in(theme_or_its_look(settings.theme, folder)) == files_in(show / "brand")
    assert files_in(theme_or_its_look(settings.board[0].theme, folder)) == files_in(show / "daytime")
    assert progress.done_bytes >= progress.total_bytes > 2 * VIDEO_BYTES
    assert b"backdrop.mov" not in path.read_bytes()


def test_opening_reads_no_theme(path):
    stored = path.read_bytes()
    start = pieces_start(stored)
    path.write_bytes(stored[:start] + bytes(2 * VIDEO_BYTES) + stored[start + 2 * VIDEO_BYTES :])
    assert open_kit(path, PASSPHRASE).keys == SealKeys().held()


HARMS = {
    "emptied": (lambda stored: b"", "not a spare's kit"),
    "cut in the heading": (lambda stored: stored[:50], "cut short"),
    "cut in the locator": (lambda stored: stored[: pieces_start(stored) - 1], "cut short"),
    "cut between pieces": (lambda stored: stored[: pieces_start(stored) + STORED_PIECE], "cut short"),
    "cut by a byte": (lambda stored: stored[:-1], "cut short"),
    "lengthened": (lambda stored: stored + b"\n", "altered"),
    "heading altered": (lambda stored: stored.replace(b'"salt":', b'"salt": ', 1), "or the file is damaged"),
    "called format 1": (lambda stored: stored.replace(b'"format":2', b'"format":1', 1), "altered"),
    "locator altered": (lambda stored: flipped(stored, pieces_start(stored) - 1), "or the file is damaged"),
    "first theme altered": (lambda stored: flipped(stored, 2 * PIECE_BYTES), "altered"),
    "second theme altered": (lambda stored: flipped(stored, VIDEO_BYTES + 2 * PIECE_BYTES), "altered"),
    "contents altered": (lambda stored: flipped(stored, -1), "altered"),
    "reordered": (lambda stored: swapped(stored, pieces_start(stored), pieces_start(stored) + STORED_PIECE), "altered"),
    "from a later release": (lambda stored: stored.replace(b'"format":2', b'"format":3', 1), "Upgrade mmc-studio"),
    "format 1, cut short": (lambda stored: FORMAT_1.read_bytes()[:-100], "damaged"),
}


@pytest.mark.parametrize(("harm", "said"), HARMS.values(), ids=HARMS)
def test_a_harmed_kit_is_refused_and_leaves_no_show_theme_or_key(path, spare, harm, said):
    path.write_bytes(harm(path.read_bytes()))
    with pytest.raises(Refused, match=said):
        install_kit(open_kit(path, PASSPHRASE), spare, {})
    assert files_in(spare) == {}


def test_a_damaged_kit_leaves_an_earlier_spare_as_it_was(path, show, spare):
    install_kit(open_kit(path, PASSPHRASE), spare, {})
    before = files_in(spare)
    for name in ("brand", "daytime"):
        (show / name / "theme.toml").write_text("# Restyled since")
    write(path, show)
    path.write_bytes(flipped(path.read_bytes(), VIDEO_BYTES + 2 * PIECE_BYTES))
    with pytest.raises(Refused, match="altered"):
        install_kit(open_kit(path, PASSPHRASE), spare, {"monitor": {"HDMI-1": "DP-2"}})
    assert files_in(spare) == before


def test_a_stick_that_is_pulled_after_opening_can_be_put_back(path, spare):
    kit = open_kit(path, PASSPHRASE)
    pulled = path.parent.rename(path.parent.with_name("pulled"))
    with pytest.raises(Refused, match="stick is plugged in"):
        install_kit(kit, spare, {})
    assert files_in(spare) == {}
    pulled.rename(path.parent)
    install_kit(kit, spare, {})
    assert SealKeys().held() == kit.keys


def test_a_kit_that_is_written_again_after_opening_must_be_opened_again(path, show, tmp_path):
    kit = open_kit(path, PASSPHRASE)
    write(path, show)
    with pytest.raises(Refused, match="changed since it was opened"):
        install_kit(kit, tmp_path, {})


class CancelledHalfway(Progress):
    def advance(self, byte_count):
        if self.done_bytes > 1.5 * VIDEO_BYTES:
            self.cancel()
        super().advance(byte_count)


def test_an_install_that_is_cancelled_leaves_nothing(path, spare):
    with pytest.raises(Refused, match="cancelled"):
        install_kit(open_kit(path, PASSPHRASE), spare, {}, CancelledHalfway())
    assert files_in(spare) == {}


@pytest.mark.parametrize(
    ("number", "said"), [(errno.ENOSPC, "is full"), (errno.EIO, "plugged in"), (errno.EFBIG, "FAT32")]
)
def test_a_stick_that_fails_halfway_keeps_the_earlier_kit(path, show, monkeypatch, number, said):
    def fail(descriptor):
        raise OSError(number, os.strerror(number))

    before = files_in(path.parent)
    monkeypatch.setattr(kit_disk, "_SYNC_BYTES", VIDEO_BYTES)
    monkeypatch.setattr(kit_disk, "_FAT32_MOST_BYTES", VIDEO_BYTES - 1)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Refused, match=said):
        write(path, show)
    assert files_in(path.parent) == before


@pytest.mark.parametrize("said", ["FAT32", "MB free", "Take out what it does not use"])
def test_a_kit_that_cannot_fit_is_refused_before_it_is_written(path, show, monkeypatch, said):
    if said == "FAT32":
        stick = SimpleNamespace(mountpoint=str(path.parent.resolve()), fstype="vfat")
        monkeypatch.setattr(psutil, "disk_partitions", lambda all: [stick])
        monkeypatch.setattr(kit_disk, "_FAT32_MOST_BYTES", VIDEO_BYTES)
    elif said == "MB free":
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=VIDEO_BYTES))
    else:
        monkeypatch.setattr(theme_zips, "MAX_THEME_BYTES", VIDEO_BYTES)
    with pytest.raises(Refused, match=said):
        write(path, show, progress := Progress())
    assert progress.done_bytes == 0
