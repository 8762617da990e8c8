"""Is this machine ready for this show? It looks at everything, and changes nothing."""

import contextlib
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from studio.errors import Refused
from studio.games.rulefiles import GAMES
from studio.hardware.dialect import Wiring
from studio.hardware.driver import Driver
from studio.hardware.native import RESET_SECONDS
from studio.osc import routes
from studio.osc.boards import Ack
from studio.osc.network import Address, is_loopback
from studio.osc.packets import Message, build
from studio.osc.port import Port, listen_on
from studio.settings import Settings
from studio.show.desk import desk_for
from studio.show.entries import replay
from studio.show.folder import LIVE_JOURNAL, LOCK
from studio.show.health import Health
from studio.show.journal import read_tail
from studio.show.log import Log
from studio.show.state import ShowState

LEAST_FREE_MB = 200
_ANSWER_SECONDS = 1.0


def preflight(folder: Path, settings: Settings, live: bool) -> Iterator[Health]:
    for game in GAMES:
        yield _try(f"Rules for {game}", lambda game=game: settings.rules_for(game, folder).version)  # type: ignore[misc]
    yield _try("Live journal", lambda: _journal(folder))
    yield _disk(folder)
    if _console_is_running(folder):  # opening its ports could reset a device in mid-game
        yield Health("Ports and devices", "unknown", "a console has them; see its line check")
    else:
        yield _try("OSC port", lambda: _can_listen(settings))
        yield from _devices(settings, live)
    yield from _boards(settings)


def _try(name: str, look: Callable[[], str]) -> Health:
    try:
        return Health(name, "good", look())
    except Refused as refusal:
        return Health(name, "bad", "fault", str(refusal))


def _wait_until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)


def _journal(folder: Path) -> str:
    if (tail := read_tail(folder / LIVE_JOURNAL)) is None:
        return "none yet"
    return f"{tail.count:,} entries" + (", with a game to resume" if replay(tail).unfinished else "")


def _disk(folder: Path) -> Health:
    free = shutil.disk_usage(next(each for each in (folder, *folder.resolve().parents) if each.exists())).free // 2**20
    if free < LEAST_FREE_MB:
        return Health("Disk", "bad", f"{free:,} MB free", f"Free some space: a show wants {LEAST_FREE_MB} MB.")
    return Health("Disk", "good", f"{free:,} MB free")


def _console_is_running(folder: Path) -> bool:
    try:
        if (folder / LOCK).exists():
            with FileLock(folder / LOCK, timeout=0):
                pass
    except Timeout:
        return True
    except OSError:
        return False
    return False


def _can_listen(settings: Settings) -> str:
    listen_on(settings.osc.listen, settings.osc.allow).close()
    return f"{settings.osc.listen} is free"


def _devices(settings: Settings, live: bool) -> list[Health]:
    idle = desk_for(ShowState(), live)
    with contextlib.ExitStack() as stack:
        drivers = []
        for device in settings.device:
            dialect = device.dialect(Wiring(device.label, live, lambda command, source: None, Log()), lambda: idle)
            drivers.append(stack.enter_context(contextlib.closing(Driver(device.url, device.baud, dialect))))
            drivers[-1].start()
        _wait_until(lambda: all(driver.health().light != "unknown" for driver in drivers), RESET_SECONDS + 0.2)
        return [driver.health() for driver in drivers]


def _ask(address: Address) -> Ack | None:
    answers: list[Message] = []
    with contextlib.suppress(OSError, UnicodeError, ValueError, IndexError):
        host = socket.gethostbyname(address.host)
        with contextlib.closing(Port(Address("127.0.0.1" if is_loopback(host) else "0.0.0.0", 0))) as port:
            port.start(lambda message, peer: answers.append(message))
            port.send(build(routes.QUERY), (host, address.port))
            _wait_until(lambda: bool(answers), _ANSWER_SECONDS)
        return Ack.model_validate_json(str(answers[0].arguments[0]))
    return None


def _boards(settings: Settings) -> Iterator[Health]:
    acks = {address: _ask(address) for address in dict.fromkeys(settings.destinations)}
    for address, ack in acks.items():
        if ack:
            yield Health(ack.name, "bad" if ack.fault else "good", ack.trouble or f"answering on {address}", ack.fault)
        else:
            own = any(board.listen.port == address.port for board in settings.board)
            yield Health(str(address), "unknown", "the console will start this board" if own else "no reply")
    if acks and not any(acks.values()) and not settings.board:
        yield Health("Boards", "bad", "none answered", "Start one with `studio board`, or check `send`.")
