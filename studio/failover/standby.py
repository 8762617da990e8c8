"""A console that is not in charge: it watches, publishes nothing, and waits for its operator to take over."""

import contextlib
import threading
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.text import counted
from studio.control.controller import recall_log
from studio.control.show_thread import Answer
from studio.failover.handover import unpack
from studio.failover.mirror_format import MirrorHeader
from studio.failover.mirror_reader import MirrorReader
from studio.failover.take_over import NotInCharge
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.replay import replay
from studio.journal.show_folder import ShowFolder, journal_path
from studio.osc.board.poller import BoardPoller
from studio.osc.console.command_listener import CommandListener
from studio.osc.console.remote_limits import RemoteLimits
from studio.osc.console.sender import OscSender
from studio.osc.transport.port import listen_on
from studio.sealing.keys import fingerprint, keys_for
from studio.settings.show_settings import Settings
from studio.show.commands import Command, Press, Reply, Source, TakeOver
from studio.show.public_view import ShowIdentity, View, public_view

_ASK_SECONDS = 0.2
_SILENT_SECONDS = 1.0


class Standby:
    def __init__(self, folder: Path, settings: Settings, mirror: Path | None, cause: NotInCharge | None = None) -> None:
        self.folder, self.settings, self.log = folder, settings, Log()
        self.why = cause.why if cause else "This is the spare. It publishes nothing until you take over."
        self.live, self._epoch_known = (cause.live, cause.epoch) if cause else (True, 0)
        self.view: View | None = None
        self._key = ""
        advice = "The main console's rundown and rules have not come yet, so this folder's own would be used."
        self._papers = Health("Rundown and rules", "warning", "not copied", advice)
        self._closing = threading.Event()
        with contextlib.ExitStack() as self._parts:
            self._start(mirror)
            self._parts = self._parts.pop_all()

    def _start(self, mirror: Path | None) -> None:
        parts, osc = self._parts, self.settings.osc
        folder = parts.enter_context(contextlib.closing(ShowFolder(self.folder)))
        if journal_exists(path := journal_path(self.folder, self.live)):
            with contextlib.closing(JournalReader(path)) as own:
                self._show(own, MirrorHeader(own.show, self.live, ""))
        sender = parts.enter_context(
            contextlib.closing(OscSender(listen_on(osc.listen, osc.allow, tcp=True)))
        )  # a clash shows now
        self.address = sender.port.address
        CommandListener(sender, RemoteLimits(osc.allow, self.folder), self._refuse, lambda: self._seq, self.log).start()
        self._poller = parts.enter_context(contextlib.closing(BoardPoller(self.settings.destinations)))
        self._reader = mirror and parts.enter_context(
            contextlib.closing(MirrorReader(mirror, folder, self._show, self._adopt))
        )
        asking = threading.Thread(target=self._keep_asking, name="inquiry", daemon=True)
        asking.start()
        parts.callback(asking.join)
        parts.callback(self._closing.set)

    def close(self) -> None:
        self._parts.close()

    def health(self) -> list[Health]:
        mirror = [self._reader.health, self._papers] if self._reader else []
        return [*mirror, *self._key_health(), *self._board_health()]

    def take_over(self) -> TakeOver:
        """Closes this standby. Give the result to a new Rig."""
        if self.view is None:
            raise Refused("There is no record here to take over from. Check the mirror's name, and that it is written.")
        self.close()
        acks = [ack for ack in self._poller.answers().values() if ack.show == self.view["show"]]
        epoch, seq = max(((ack.epoch, ack.seq) for ack in acks), default=(0, 0))
        return TakeOver(max(epoch, self._epoch_known), max(0, seq - self._seq))

    @property
    def _seq(self) -> int:
        return int(self.view["seq"]) if self.view else 0

    def _show(self, own: JournalReader, heading: MirrorHeader) -> None:
        view = public_view(replay(own), ShowIdentity(own.show, heading.live, self.settings.reveal_ms))
        seen = self._seq if self.view and self.view["show"] == own.show else 0
        recall_log(own, self.log, max(0, view["seq"] - seen))
        self.view, self.live, self._key = view, heading.live, heading.key

    def _adopt(self, papers: dict[str, Any]) -> None:
        try:
            self.settings, self._papers = (
                unpack(papers, self.folder, self.settings),
                Health("Rundown and rules", "good", "copied"),
            )
        except Refused as fault:
            self._papers = Health("Rundown and rules", "warning", "not copied", str(fault))

    def _keep_asking(self) -> None:
        self._poller.ask()
        while not self._closing.wait(_ASK_SECONDS):
            self._poller.ask()

    def _refuse(self, command: Command, source: Source, answer: Answer) -> None:
        if command is not Press.PING:
            raise Refused(self.why)
        answer(Reply("ok", self._seq))

    def _key_health(self) -> list[Health]:
        with contextlib.suppress(Refused):
            if not self._key or self._key in map(fingerprint, keys_for(self.live).held()):
                return [Health("Chests' key", "good", "held")] if self._key else []
        advice = "This machine lacks the main console's key, so it could not open sealed chests. See `studio key`."
        return [Health("Chests' key", "warning", "missing", advice)]

    def _board_health(self) -> list[Health]:
        rows, view = [], self.view
        acks = self._poller.answers(_SILENT_SECONDS).values()
        for ack in acks:
            if view is None or ack.show != view["show"]:
                advice = (
                    f"{ack.name} is not showing this record. Check that the mirror is today's before you take over."
                )
                rows.append(Health(ack.name, "warning", "on another show", advice))
            elif ack.epoch > view["epoch"]:
                advice = "The boards follow a console that took over later. Take over only if that one has failed."
                rows.append(Health(ack.name, "warning", "follows another", advice))
            elif (ack.epoch, ack.seq) > (view["epoch"], view["seq"]):
                lacks = counted(ack.seq - view["seq"], "entry", "entries")
                advice = f"This console is {lacks} behind the boards. If you take over, enter what was missed again."
                rows.append(Health(ack.name, "warning", f"ahead by {lacks}", advice))
            elif ack.quiet and any(other.show == ack.show and other.epoch > ack.epoch for other in acks):
                advice = f"{ack.name} does not hear the console that took over. Add it to that console's `send`."
                rows.append(Health(ack.name, "bad", "left behind", advice))
            elif ack.quiet:
                advice = "The boards have stopped hearing the main console. This one is level, and ready to take over."
                rows.append(Health(ack.name, "bad", f"no console for {ack.quiet} s", advice))
            else:
                rows.append(Health(ack.name, "good", "level with this console"))
        advice = "No board is answering, so this console cannot tell whether it is behind. Check `send`."
        return rows or [Health("Boards", "warning", "no reply", advice)]
