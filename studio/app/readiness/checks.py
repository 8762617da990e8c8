"""What is ready for going live and what is not, as seen from a running show. preflight.py does the like without one.

Nothing counts as ready because nothing is known against it. A check is proved by an answer now, or by a test today.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from studio.app.readiness.probing import check_mirror, disk_health
from studio.app.readiness.proofs import proof_key
from studio.app.running_show import RunningShow
from studio.app.timecode_input import SIMULATOR_REFUSED
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.processes.threads import run_in_daemon_thread
from studio.common.text import counted
from studio.failover.take_over import is_a_copy
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import journal_path
from studio.sealing.keys import SealKeys
from studio.settings.show_settings import Settings, rule_files_needed

_MIRROR_SECONDS = 1.0


class Check(NamedTuple):
    key: str
    name: str
    state: Literal["proved", "not proved", "waived"]
    text: str  # what proved it, or what to do


def sound_proof(settings: Settings) -> str:
    return proof_key("sound", [(board.sound, board.level) for board in settings.board if board.sound])


def destination_proof(settings: Settings, name: str) -> str:
    return proof_key("destination", settings.destination[name].address)


def lights_proof(settings: Settings, name: str) -> str:
    return proof_key(
        "lights", (settings.destination[name].address, [row for row in settings.fixture if row.to == name])
    )


def checks_of(show: RunningShow, is_file_in_use: bool = True, others: Sequence[Check] = ()) -> list[Check]:
    """This reads files, and makes this machine's key if it has none."""
    today = show.proofs.today()
    checks = [
        *_boards(show, today.proved_at),
        *_devices(show, today.proved_at),
        *_timecode(show),
        *_destinations(show.settings, today.proved_at),
        *_mirror_and_spare(show),
        *_copy(show.folder),
        *_papers(show),
        *others,
    ]
    if not is_file_in_use:
        checks.append(_not_proved("file", "Settings", "show.toml has changed on disk. Use it, on the Set-up page."))
    said = {check.text for check in checks}
    troubles = [row for row in (*show.health(), disk_health(show.folder)) if row.advice and row.advice not in said]
    listed = {"Mirror", "Spare", *(row.name for row in show.timecode_input.health())}
    checks += [_from_health(f"other {row.name}", row) for row in troubles if row.name not in listed]
    return [
        check._replace(state="waived", text=f"{today.waivers[check.key].describe()}. {check.text}")
        if check.state == "not proved" and check.key in today.waivers
        else check
        for check in checks
    ]


def check_mirror_in_time(show: RunningShow) -> str:
    """A share can hang for minutes."""
    mirror = show.settings.mirror
    if mirror is None:
        raise Refused("There is no mirror, so no spare could take over. Name one on the Set-up page.")
    with contextlib.suppress(TimeoutError):
        return run_in_daemon_thread(lambda: check_mirror(show.folder / mirror, show.folder)).result(_MIRROR_SECONDS)
    raise Refused(f"{mirror} does not answer. Check the share.")


def _not_proved(key: str, name: str, cure: str) -> Check:
    return Check(key, name, "not proved", cure)


def _from_health(key: str, row: Health) -> Check:
    if row.light == "good":
        return Check(key, row.name, "proved", row.detail.capitalize())
    return _not_proved(key, row.name, row.advice or f"It has not answered ({row.detail}).")


def _from_attempt(key: str, name: str, attempt: Callable[[], str]) -> Check:
    try:
        return Check(key, name, "proved", attempt())
    except Refused as fault:
        return _not_proved(key, name, str(fault))


def _from_proof(key: str, name: str, proved_at: dict[str, str], done: str, cure: str) -> Check:
    return (
        Check(key, name, "proved", f"{done} at {proved_at[key]}") if key in proved_at else _not_proved(key, name, cure)
    )


def _boards(show: RunningShow, proved_at: dict[str, str]) -> Iterator[Check]:
    """Gear that only listens never answers, so an address is left out unless it has, or is a board of ours."""
    own = {board.on_this_machine: board.name for board in show.settings.board}
    rows = {address: show.publisher.health_of(address) for address in dict.fromkeys(show.settings.destinations)}
    listed = {address: row for address, row in rows.items() if row and (address in own or row.light != "unknown")}
    for address, row in listed.items():
        yield _from_health(f"board {address}", row)._replace(name=own.get(address, row.name))
    if not listed:
        yield _not_proved("boards", "Boards", "No board is in step. Add one on the Set-up page.")
    cure = "No sound has been played today. Give a board a sound device, and click a sound on the Line check page."
    yield _from_proof(sound_proof(show.settings), "Sound", proved_at, "A board played a sound", cure)


def _devices(show: RunningShow, proved_at: dict[str, str]) -> Iterator[Check]:
    if not show.drivers:
        yield _not_proved("devices", "Die and buttons", "None is set up, so every move must be typed.")
    for device, driver in show.devices.connected:
        key = proof_key("device", device)
        health = driver.health()
        if driver.dialect.simulated:
            yield _not_proved(key, device.label, "It is a simulator, which a live show refuses. Connect the real one.")
        elif driver.dialect.off:
            yield _not_proved(key, device.label, "It is switched off. Going live switches it on again.")
        elif health.advice:
            yield _not_proved(key, device.label, health.advice)
        else:
            cure = "Its line check has not been done today. Work each of its controls on the Line check page."
            yield _from_proof(key, device.label, proved_at, "Every control answered", cure)


def _timecode(show: RunningShow) -> Iterator[Check]:
    for row in show.timecode_input.health():
        if show.settings.ltc.is_simulated:
            yield _not_proved("timecode", row.name, SIMULATOR_REFUSED)
        else:
            yield _from_health("timecode", row)


def _destinations(settings: Settings, proved_at: dict[str, str]) -> Iterator[Check]:
    for name in dict.fromkeys(cue.to for cue in settings.cue):
        cure = "No cue has been tested today. Test one on the Set-up page, and see that it works."
        if not settings.destination[name].rehearsal:
            cure += " It hears only live shows, so do that once you are live."
        yield _from_proof(destination_proof(settings, name), f"Cues to {name}", proved_at, "A test was sent", cure)
    for name in dict.fromkeys(row.to for row in settings.fixture if row.to):
        cure = "They have not been tested today. Walk through them on the Line check page, and watch the set."
        if not settings.destination[name].rehearsal:
            cure += " They follow only live shows, so do that once you are live."
        yield _from_proof(lights_proof(settings, name), f"Lights on {name}", proved_at, "Each was sent a test", cure)


def _mirror_and_spare(show: RunningShow) -> Iterator[Check]:
    mirror = _from_attempt("mirror", "Mirror", lambda: check_mirror_in_time(show))
    trouble = next((row for row in show.health() if row.name == "Mirror" and row.advice), None)
    yield _from_health("mirror", trouble) if trouble and mirror.state == "proved" else mirror
    none = Health("Spare", "unknown", "none", "No spare is following. Write its kit on the Set-up page.")
    yield _from_health("spare", next(iter(show.spare_watch.health()), none))


def _copy(folder: Path) -> Iterator[Check]:
    path = journal_path(folder, live=True)
    if not journal_exists(path):
        return
    with contextlib.suppress(Refused), contextlib.closing(JournalReader(path)) as journal:  # Going live reports damage.
        if journal.meta.get("home") and is_a_copy(journal):
            cure = "Going live here takes the show and its mirror from the original, so be sure that is what you want."
            yield _not_proved("copy", "This folder", f"It has been restored, copied or moved. {cure}")


def _papers(show: RunningShow) -> Iterator[Check]:
    snapshot = show.snapshot

    def read_rules() -> str:
        needed = rule_files_needed(snapshot.rundown)
        return ", ".join(dict.fromkeys(snapshot.rule_files.load(game, own_file).version for game, own_file in needed))

    yield _from_attempt("key", "Chests' key", lambda: SealKeys().own() and "This machine has it")
    yield _from_attempt("rules", "Rules", read_rules)
    if snapshot.rundown:
        yield Check("rundown", "Rundown", "proved", counted(len(snapshot.rundown), "game"))
    else:
        yield _not_proved("rundown", "Rundown", "The rundown is empty. Import or type it on the Rundown page.")
    if show.settings.producer:
        yield Check("producer", "Producer", "proved", show.settings.producer)
    else:
        yield _not_proved("producer", "Producer", "None is named, so each ruling will need a name typed.")
