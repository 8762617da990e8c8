"""Makes a line check for a show that no console is running, for `studio check`. It changes nothing."""

import contextlib
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from studio.app.devices import Devices
from studio.app.line_check_keys import Part
from studio.app.readiness.checks import Check, Observed, checks_of
from studio.app.readiness.proofs import Proofs
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log, local_now
from studio.hardware.dialects.native import RESET_SECONDS
from studio.journal.show_folder import is_in_use
from studio.ltc.inputs import find_input
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.port import listen_on
from studio.rundown.store import load_rundown
from studio.settings.show_settings import Settings
from studio.show.for_operator.prompts import prompts_for
from studio.show.state import ShowState

_ANSWER_SECONDS = 1.0


def check_without_a_console(
    folder: Path, settings: Settings, live: bool, font_warnings: Mapping[str, str]
) -> list[Check]:
    idle = prompts_for(ShowState(), live)
    with contextlib.closing(Devices(live, lambda command, source: None, lambda: idle, Log())) as devices:
        if is_in_use(folder):  # Opening its ports could reset a device in mid-game.
            port = Health("Ports and devices", "unknown", "a console has them, so see its line check")
        else:
            port = _port(settings)
            devices.use(settings.device)
            _wait_for_answers(devices)
        spare = Health("Spare", "unknown", "only a running console hears from one")
        rows = [
            *Part.PORT.rows([port]),
            *Part.DEVICE.rows(devices.health()),
            *Part.TIMECODE.rows(_timecode_input(settings)),
            *Part.LISTENER.rows(_boards(settings)),
            *Part.SPARE.rows([spare] if settings.mirror else []),
        ]
        proofs = Proofs(folder, local_now)
        return checks_of(
            Observed(
                folder, settings, live, proofs, rows, devices.connected, lambda: load_rundown(folder), font_warnings
            )
        )


def _port(settings: Settings) -> Health:
    try:
        listen_on(settings.osc.listen, settings.osc.allow, tcp=True).close()
    except Refused as refusal:
        return Health("OSC port", "bad", "fault", str(refusal))
    return Health("OSC port", "good", f"{settings.osc.listen} is free")


def _wait_for_answers(devices: Devices) -> None:
    deadline = time.perf_counter() + RESET_SECONDS + 0.2
    while any(row.light == "unknown" for row in devices.health()) and time.perf_counter() < deadline:
        time.sleep(0.02)


def _timecode_input(settings: Settings) -> list[Health]:
    ltc = settings.ltc
    if not ltc.input:
        return []
    try:
        if not ltc.is_simulated:
            find_input(ltc.input, ltc.channel)
    except Refused as refusal:
        return [Health("Timecode", "bad", "fault", str(refusal))]
    return [Health("Timecode", "unknown", "its input is there, and the console shows whether it locks")]


def _boards(settings: Settings) -> Iterator[Health]:
    with contextlib.closing(BoardPoller(settings.destinations)) as poller:
        acks = dict.fromkeys(settings.destinations) | poller.wait(_ANSWER_SECONDS)
    for address, ack in acks.items():
        if ack:
            row = Health(ack.name, "bad" if ack.fault else "good", ack.trouble or f"answering on {address}", ack.fault)
        else:
            row = Health(str(address), "unknown", "the console will start this board")
        yield replace(row, key=str(address))
