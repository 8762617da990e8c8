"""What is not ready for going live, as seen from a running rehearsal."""

from collections.abc import Iterator

from studio.app.preflight import disk_health
from studio.app.running_show import Rig
from studio.common.errors import Refused
from studio.sealing.keys import Keys
from studio.settings.show_settings import rule_files
from studio.show.booking import Booking


def not_ready(rig: Rig) -> list[str]:
    return list(dict.fromkeys([*_gear(rig), *_paper(rig)]))


def _gear(rig: Rig) -> Iterator[str]:
    yield from (row.advice for row in [*rig.health(), disk_health(rig.folder)] if row.advice)
    if not any(row.light == "good" for row in rig.publisher.health()):
        yield "No board is in step. Start one, or list it under [[board]] in show.toml."
    if not rig.drivers:
        yield "No die or buttons are connected, so every move must be typed."
    for dialect in (driver.dialect for driver in rig.drivers):
        if dialect.simulated:
            yield f"{dialect.wiring.name} is a simulator, which a live show refuses. Connect the real device."
        elif dialect.off:
            yield f"{dialect.wiring.name} is switched off. Going live switches it on again."
    if not rig.settings.mirror:
        yield "There is no mirror, so no spare could take over. Name one on this page."
    try:
        Keys().own()
    except Refused as fault:
        yield f"Chests cannot be sealed. {fault}"


def _paper(rig: Rig) -> Iterator[str]:
    if not (rundown := rig.controller.rundown):
        yield "The rundown is empty. Import or type it on the Rundown page."
    for game, rules in rule_files(rundown):
        try:
            rig.rules_for(Booking(game=game, rules=rules))
        except Refused as fault:
            yield str(fault)
    if not rig.settings.producer:
        yield "No producer is named, so each ruling will need a name typed. Name one on this page."
