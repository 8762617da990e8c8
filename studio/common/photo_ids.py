"""How a contestant's photo is named, and how large it may be, wherever it is kept or sent."""

import hashlib

PHOTO_SIDE = 720  # pixels. A stored photo is a square JPEG, no larger than this.
MAX_PHOTO_BYTES = 128 * 1024
PHOTO_ID_PATTERN = "[0-9a-f]{12}"


def photo_id_of(jpeg: bytes) -> str:
    """The id comes from the content, so an id can never stand for the wrong person's photo."""
    return hashlib.sha256(jpeg).hexdigest()[:12]
