"""What is not ready for going live, as seen from a running rehearsal."""

from collections.abc import Iterator

from studio.app.preflight import disk_health
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.sealing.keys import SealKeys
from studio.settings.show_settings import rule_files
from studio.show.booking import Booking


def not_ready(running_show: RunningShow) -> list[str]:
    return list(dict.fromkeys([*_gear(running_show), *_paper(running_show)]))


def _gear(running_show: RunningShow) -> Iterator[str]:
    yield from (row.advice for row in [*running_show.health(), disk_health(running_show.folder)] if row.advice)
    if not any(row.light == "good" for row in running_show.publisher.health()):
        yield "No board is in step. Start one, or list it under [[board]] in show.toml."
    if not running_show.drivers:
        yield "No die or buttons are connected, so every move must be typed."
    for dialect in (driver.dialect for driver in running_show.drivers):
        if dialect.simulated:
            yield f"{dialect.context.name} is a simulator, which a live show refuses. Connect the real device."
        elif dialect.off:
            yield f"{dialect.context.name} is switched off. Going live switches it on again."
    if not running_show.settings.mirror:
        yield "There is no mirror, so no spare could take over. Name one on this page."
    try:
        SealKeys().own()
    except Refused as fault:
        yield f"Chests cannot be sealed. {fault}"


def _paper(running_show: RunningShow) -> Iterator[str]:
    if not (rundown := running_show.controller.rundown):
        yield "The rundown is empty. Import or type it on the Rundown page."
    for game, rules in rule_files(rundown):
        try:
            running_show.rules_for(Booking(game=game, rules=rules))
        except Refused as fault:
            yield str(fault)
    if not running_show.settings.producer:
        yield "No producer is named, so each ruling will need a name typed. Name one on this page."
