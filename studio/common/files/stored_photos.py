"""Contestants' photos as a show keeps them: small square JPEGs, each named by a hash of its content.

So an id can never stand for the wrong person's photo, and a copy that is damaged is known to be.
"""

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_bytes
from studio.common.files.user_files import read_bytes

PHOTO_SIDE = 720  # pixels, at most
MAX_PHOTO_BYTES = 128 * 1024
PHOTO_ID_PATTERN = "[0-9a-f]{12}"


def photo_id_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:12]


def photos_folder(show: Path) -> Path:
    return show / "photos"


def load_photo(folder: Path, photo_id: str) -> bytes:
    """Reads a photo's JPEG. The bytes are empty if the photo is missing or damaged."""
    with contextlib.suppress(Refused):
        jpeg = read_bytes(folder / f"{photo_id}.jpg", MAX_PHOTO_BYTES)
        if photo_id_of(jpeg) == photo_id:
            return jpeg
    return b""


def save_photo(folder: Path, jpeg: bytes) -> None:
    photo_id = photo_id_of(jpeg)
    if not load_photo(folder, photo_id):
        save_bytes(folder / f"{photo_id}.jpg", jpeg)


def copy_photos(photo_ids: Iterable[str], source: Path, target: Path) -> set[str]:
    """Copies from `source` the photos that `target` lacks. Returns the ids that neither folder has."""
    missing = set()
    for photo_id in photo_ids:
        if not (target / f"{photo_id}.jpg").exists():
            jpeg = load_photo(source, photo_id)
            if jpeg:
                save_photo(target, jpeg)
            else:
                missing.add(photo_id)
    return missing
