"""What is not ready for going live, as seen from a running show. preflight.py does the like with no show running."""

from collections.abc import Iterator

from studio.app.preflight import disk_health
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.sealing.keys import SealKeys
from studio.settings.show_settings import rule_files_needed


def not_ready(show: RunningShow) -> list[str]:
    """One sentence or two for each fault. This reads files, and makes this machine's key if it has none."""
    return list(dict.fromkeys([*_equipment_faults(show), *_paperwork_faults(show)]))


def _equipment_faults(show: RunningShow) -> Iterator[str]:
    yield from (row.advice for row in [*show.health(), disk_health(show.folder)] if row.advice)
    if not any(row.light == "good" for row in show.publisher.health()):
        yield "No board is in step. Start one, or list it under [[board]] in show.toml."
    if not show.drivers:
        yield "No die or buttons are connected, so every move must be typed."
    for driver in show.drivers:
        name = driver.dialect.context.name
        if driver.dialect.simulated:
            yield f"{name} is a simulator, which a live show refuses. Connect the real device."
        elif driver.dialect.off:
            yield f"{name} is switched off. Going live switches it on again."
    if not show.settings.mirror:
        yield "There is no mirror, so no spare could take over. Name one on this page."
    try:
        SealKeys().own()
    except Refused as fault:
        yield f"Chests cannot be sealed. {fault}"


def _paperwork_faults(show: RunningShow) -> Iterator[str]:
    snapshot = show.snapshot
    if not snapshot.rundown:
        yield "The rundown is empty. Import or type it on the Rundown page."
    for game, own_file in rule_files_needed(snapshot.rundown):
        try:
            snapshot.rule_files.load(game, own_file)
        except Refused as fault:
            yield str(fault)
    if not show.settings.producer:
        yield "No producer is named, so each ruling will need a name typed. Name one on this page."
