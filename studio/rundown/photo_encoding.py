"""Turns a photo from the office into the small square JPEG that a show keeps. Only its pixels are carried over."""

import io
import warnings

from PIL import Image, ImageCms, ImageOps

from studio.common.errors import Refused
from studio.common.files.stored_photos import MAX_PHOTO_BYTES, PHOTO_SIDE

MAX_MEGAPIXELS = 51
MIN_SIDE = 100

_FORMATS = ("JPEG", "PNG", "WEBP")
_QUALITIES = (88, 75, 50, 25, 5)  # The first that is small enough is used.
_CROP_AROUND = (0.5, 0.25)  # In an upright portrait the face is above the middle.
_BEHIND_A_CUT_OUT = "#c4cdda"
_MODES_BY_COLOUR_SPACE = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}
_TOO_LARGE = f"it has over {MAX_MEGAPIXELS} million pixels. Save a smaller copy."


def encode_photo(content: bytes) -> bytes:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of odd metadata, and of sizes that we refuse.
            square = _upright_square(Image.open(io.BytesIO(content), formats=_FORMATS))
    except Image.DecompressionBombError:
        raise Refused(_TOO_LARGE) from None
    except ImageCms.PyCMSError:
        raise Refused("its colour profile is damaged. Save it again, as sRGB.") from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises the last for a broken PNG.
        raise Refused("it is damaged, or is not a JPEG, PNG or WebP. Save it again as a JPEG.") from None
    jpegs = (_jpeg_of(square, quality) for quality in _QUALITIES)
    return next(jpeg for jpeg in jpegs if len(jpeg) <= MAX_PHOTO_BYTES)


def _upright_square(photo: Image.Image) -> Image.Image:
    if photo.width * photo.height > MAX_MEGAPIXELS * 1_000_000:
        raise Refused(_TOO_LARGE)
    if min(photo.size) < MIN_SIDE:
        raise Refused(f"it is only {photo.width} by {photo.height} pixels. Use one of {MIN_SIDE} a side, or more.")
    profile = photo.info.get("icc_profile")
    photo.draft(None, (PHOTO_SIDE, PHOTO_SIDE))  # A JPEG can be decoded at a fraction of its size.
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode == "I;16":  # Converting would clip it, and not scale it.
        photo = photo.point(lambda level: level / 257).convert("L")
    elif photo.has_transparency_data:
        photo = photo.convert("RGBA")
    elif photo.mode not in _MODES_BY_COLOUR_SPACE.values():
        photo = photo.convert("RGB")
    side = min(PHOTO_SIDE, *photo.size)
    square = ImageOps.fit(photo, (side, side), Image.Resampling.LANCZOS, centering=_CROP_AROUND)
    flat = Image.new("RGB", square.size, _BEHIND_A_CUT_OUT)  # A new image has no metadata.
    flat.paste(_in_srgb(square, profile), mask=square if square.mode == "RGBA" else None)
    return flat


def _in_srgb(photo: Image.Image, profile: bytes | None) -> Image.Image:
    if not profile:
        return photo.convert("RGB")
    source = ImageCms.getOpenProfile(io.BytesIO(profile))
    mode = _MODES_BY_COLOUR_SPACE.get(source.profile.xcolor_space, "RGB")
    transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    return transform.apply(photo.convert(mode))


def _jpeg_of(photo: Image.Image, quality: int) -> bytes:
    jpeg = io.BytesIO()
    photo.save(jpeg, "JPEG", quality=quality, optimize=True)
    return jpeg.getvalue()
