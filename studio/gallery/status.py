"""How a console's gallery's page is doing, for its line check and for the other console."""

from typing import NamedTuple

from studio.common.health import Health
from studio.gallery.messages import MAX_VIEWERS, Report

GALLERY_PAGE = "Gallery's page"


class PageStatus(NamedTuple):
    addresses: tuple[str, ...] = ()  # at which viewers reach it, as HOST:PORT
    health: tuple[Health, ...] = ()  # It has no row unless it is set up.


def status_from(report: Report) -> PageStatus:
    return PageStatus(report.addresses, (_health(report),))


def _health(report: Report) -> Health:
    if report.fault:
        return Health(GALLERY_PAGE, "warning", "not served", f"{report.fault} Play is not affected.")
    if not report.addresses:
        return Health(GALLERY_PAGE, "unknown", "starting")
    detail = f"http://{report.addresses[0]}, {report.watching} watching"
    if report.watching >= MAX_VIEWERS:
        advice = f"The gallery's page has {MAX_VIEWERS} viewers, and takes no more. Close it where it is not needed."
        return Health(GALLERY_PAGE, "warning", detail, advice)
    return Health(GALLERY_PAGE, "good" if report.watching else "unknown", detail)
