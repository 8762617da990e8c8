"""Serves the light copies of a theme's videos to the browser source's page."""

import os
import re
from http import HTTPStatus

from websockets.http11 import Response

from studio.web.responses import response
from ui.graphics.video.model import Video

_PART_BYTES = 2 * 1024 * 1024  # A response is held in memory, so a browser gets a long video a part at a time.


def address_of(video: Video) -> str:
    """Gives a video's URL path. It changes whenever the video does, so a browser may keep what it has fetched."""
    return f"/videos/{video.path.name}"


def part_of(video: Video, wanted_range: str) -> Response:
    """Answers a request for part of a video, and waits for the disk to do so.

    `wanted_range` is the request's Range header, such as "bytes=1000-".
    """
    match = re.fullmatch(r"bytes=(\d{1,15})-(\d{0,15})", wanted_range or "bytes=0-")
    try:
        with video.path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            first = int(match[1]) if match else size
            last = min(int(match[2]) if match and match[2] else size, size - 1, first + _PART_BYTES - 1)
            if first > last:
                return response(HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, {"Content-Range": f"bytes */{size}"})
            file.seek(first)
            part = file.read(last - first + 1)
    except OSError:
        return response(HTTPStatus.NOT_FOUND, {})
    headers = {
        "Content-Type": "video/webm",
        "Content-Range": f"bytes {first}-{last}/{size}",
        "Accept-Ranges": "bytes",
        "Cache-Control": "max-age=86400",
        "ETag": f'"{video.path.stem}"',
    }
    return response(HTTPStatus.PARTIAL_CONTENT, headers, part)
