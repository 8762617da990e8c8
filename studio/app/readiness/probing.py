"""`studio check`: is this machine ready for this show? It looks at everything, and changes nothing."""

import contextlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from studio.app.timecode_input import SIMULATOR_REFUSED
from studio.common.errors import Refused
from studio.common.files.network_shares import is_on_a_share
from studio.common.health import Health
from studio.common.log import Log
from studio.common.text import counted
from studio.failover.mirror_format import read_header
from studio.games.registry import GAMES
from studio.hardware.dialects.interface import DeviceContext
from studio.hardware.dialects.native import RESET_SECONDS
from studio.hardware.driver import Driver
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.replay import replay
from studio.journal.show_folder import is_in_use, journal_path
from studio.ltc.inputs import find_input
from studio.osc.board.poller import BoardPoller
from studio.osc.console.remote_limits import LEAST_FREE_MB
from studio.osc.transport.port import listen_on
from studio.rundown.store import load_rundown
from studio.settings.show_settings import Settings, rule_files_needed
from studio.show.for_operator.prompts import prompts_for
from studio.show.state import ShowState

_ANSWER_SECONDS = 1.0


def preflight(folder: Path, settings: Settings, live: bool) -> Iterator[Health]:
    for game in GAMES:
        yield _try(f"Rules for {game}", _rules, folder, settings, game)
    yield _try("Live journal", _journal, folder)
    yield _try("Rundown", _rundown, folder, settings)
    if settings.mirror:
        yield _try("Mirror", check_mirror, folder / settings.mirror, folder)
    yield disk_health(folder)
    if is_in_use(folder):  # Opening its ports could reset a device in mid-game.
        yield Health("Ports and devices", "unknown", "a console has them; see its line check")
    else:
        yield _try("OSC port", _can_listen, settings)
        yield from _devices(settings, live)
    if settings.ltc.input:
        yield _timecode_input(settings, live)
    yield from _boards(settings)


def _try(name: str, check: Callable[..., str], *arguments: object) -> Health:
    """`check` returns a few words on what it found, or raises Refused."""
    try:
        return Health(name, "good", check(*arguments))
    except Refused as refusal:
        return Health(name, "bad", "fault", str(refusal))


def _timecode_input(settings: Settings, live: bool) -> Health:
    ltc = settings.ltc
    try:
        if not ltc.is_simulated:
            find_input(ltc.input, ltc.channel)
        elif live:
            raise Refused(SIMULATOR_REFUSED)
    except Refused as refusal:
        return Health("Timecode", "bad", "fault", str(refusal))
    return Health("Timecode", "unknown", "its input is there; the console shows whether it locks")


def _wait_until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.perf_counter() + seconds
    while not condition() and time.perf_counter() < deadline:
        time.sleep(0.02)


def _rules(folder: Path, settings: Settings, game: str) -> str:
    return settings.rule_files(folder).load(game).version


def _journal(folder: Path) -> str:
    path = journal_path(folder, live=True)
    if not journal_exists(path):
        return "none yet"
    with contextlib.closing(JournalReader(path)) as live:
        live.check_latest_rows()
        return f"{live.last().n:,} entries" + (", with a game to resume" if replay(live).unfinished else "")


def _rundown(folder: Path, settings: Settings) -> str:
    bookings = load_rundown(folder)
    for game, own_file in rule_files_needed(bookings):
        if own_file:
            settings.rule_files(folder).load(game, own_file)
    return counted(len(bookings), "game")


class MirrorOfAnotherShow(Refused):
    pass


def check_mirror(path: Path, folder: Path) -> str:
    """A rehearsal's mirror is replaced when the show goes live. Another live show's never is."""
    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file in it as the mirror.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Refused(f"{path} cannot be written. Connect the share or the stick, or name another mirror.")
    own = journal_path(folder, live=True)
    with contextlib.ExitStack() as opened, contextlib.suppress(OSError):
        journal = opened.enter_context(contextlib.closing(JournalReader(own))) if journal_exists(own) else None
        header = read_header(opened.enter_context(path.open("rb")), path, journal)
        if header and header.live and (journal is None or header.show != journal.show):
            raise MirrorOfAnotherShow(f"{path} is another show's mirror, so this one would have none. Name a new file.")
    return f"{path} can be written"


def disk_health(folder: Path) -> Health:
    existing = next(path for path in (folder, *folder.resolve().parents) if path.exists())
    free = shutil.disk_usage(existing).free // 2**20
    if free < LEAST_FREE_MB:
        return Health("Disk", "bad", f"{free:,} MB free", f"Free some space: a show wants {LEAST_FREE_MB} MB.")
    if is_on_a_share(existing):
        advice = (
            "This show's folder is on a network share, where its journal can be damaged. "
            "Move it to this machine's own disk, and put only the mirror on the share."
        )
        return Health("Disk", "warning", "a network share", advice)
    return Health("Disk", "good", f"{free:,} MB free")


def _can_listen(settings: Settings) -> str:
    listen_on(settings.osc.listen, settings.osc.allow, tcp=True).close()
    return f"{settings.osc.listen} is free"


def _devices(settings: Settings, live: bool) -> list[Health]:
    idle = prompts_for(ShowState(), live)
    with contextlib.ExitStack() as stack:
        drivers = []
        for device in settings.device:
            dialect = device.dialect(
                DeviceContext(device.label, live, lambda command, source: None, Log()), lambda: idle
            )
            drivers.append(stack.enter_context(contextlib.closing(Driver(device.url, device.baud, dialect))))
            drivers[-1].start()
        _wait_until(lambda: all(driver.health().light != "unknown" for driver in drivers), RESET_SECONDS + 0.2)
        return [driver.health() for driver in drivers]


def _boards(settings: Settings) -> Iterator[Health]:
    with contextlib.closing(BoardPoller(settings.destinations)) as poller:
        acks = dict.fromkeys(settings.destinations) | poller.wait(_ANSWER_SECONDS)
    for address, ack in acks.items():
        if ack:
            yield Health(ack.name, "bad" if ack.fault else "good", ack.trouble or f"answering on {address}", ack.fault)
        else:
            own = any(board.listen.port == address.port for board in settings.board)
            yield Health(str(address), "unknown", "the console will start this board" if own else "no reply")
    if acks and not any(acks.values()) and not settings.board:
        yield Health("Boards", "bad", "none answered", "Start one with `studio board`, or check `send`.")
