"""Makes the answers to plain HTTP requests."""

from collections.abc import Mapping
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Response


def response(status: HTTPStatus, headers: Mapping[str, str], body: bytes = b"") -> Response:
    all_headers = Headers({**headers, "Content-Length": str(len(body)), "Connection": "close"})
    return Response(status.value, status.phrase, all_headers, body)


def text_response(text: str, content_type: str = "text/plain", status: HTTPStatus = HTTPStatus.OK) -> Response:
    """Answers with text that a browser must not keep, so that a reload always gets the present release's."""
    headers = {"Content-Type": f"{content_type}; charset=utf-8", "Cache-Control": "no-store"}
    return response(status, headers, text.encode())


def refusal(status: HTTPStatus, why: str) -> Response:
    return text_response(f"{why}\n", status=status)
