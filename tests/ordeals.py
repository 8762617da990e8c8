"""Seeded fault runs on real processes. The tests run each briefly, and the benchmarks at length."""

import contextlib
import json
import random
import select
import threading
import time
from collections import Counter
from dataclasses import replace

from studio.rehearsal.simulated_device import LASTING_FAULTS, PASSING_FAULTS, SimulatedDevice
from tests.processes import LOCAL, address_of, running
from tests.support import STUDIO, Peer, entries_in, until

GAMES = ("boardwalk", "chest")


def next_command(state, dice):
    """What a contestant and an operator would do next, as an OSC message."""
    if state["hold"]:
        return ("/studio/resume",)
    if state["phase"] in ("idle", "over"):
        return (f"/studio/start/{GAMES[state['game'] == GAMES[0]]}", f"Example {state['seq']}")
    if state["phase"] == "reveal" or state["pending"]:
        return ("/studio/take-at", state["seq"])
    if state["phase"] == "offer":
        return ("/studio/stop" if dice.random() < 0.25 else "/studio/continue",)
    if state["game"] == "boardwalk":
        return ("/studio/roll", dice.randint(1, 6))
    return ("/studio/pick", dice.choice([n for n, chest in enumerate(state["chests"], 1) if chest["value"] is None]))


def obeyed(peer, console, state, message):
    """The state after a command, for a peer that the console sends to."""
    peer.send(console, *message)
    return peer.next_json("/studio/state", lambda new: new["seq"] > state["seq"])


def kill_at_random(folder, rounds, seed):
    """Returns how many commands were acknowledged. Each must be in the journal as it was aired."""
    dice, aired, acknowledged = random.Random(seed), {}, set()
    timing = random.Random(seed)  # The dice are thrown more often on a faster machine, so they cannot be shared.
    for kills in range(rounds):
        if kills and kills % 50 == 0:
            print(f"  {kills} kills so far", flush=True)
        with contextlib.closing(Peer()) as peer:
            flags = (
                "--headless",
                "--live",
                "--show",
                folder,
                "--mirror",
                folder / "mirror",
                *LOCAL,
                "--send",
                peer.address,
            )
            with running(*STUDIO, "console", *flags) as console:
                if timing.random() < 0.2:  # while it is starting, or soon after
                    time.sleep(timing.uniform(0, 0.5))
                    continue
                address, state = address_of(console), peer.next_json("/studio/state")
                assert state["seq"] >= max(acknowledged, default=0)
                # The fuse is lit after some commands, so that a slow machine too is killed in the middle of play.
                fuse, lit_after = (
                    threading.Timer(timing.uniform(0, 0.06), console.kill),
                    len(acknowledged) + timing.randint(0, 4),
                )
                peer.send(address, *next_command(state, dice))
                while select.select([peer.socket], [], [], 0.02)[0] or console.poll() is None:
                    if len(acknowledged) >= lit_after and fuse.ident is None:
                        fuse.start()
                    for name, body in (
                        message for message in peer.waiting() if not message[0].startswith("/studio/cue")
                    ):
                        if name == "/studio/state":
                            state = json.loads(body)
                            aired[state["seq"]] = state
                        else:
                            reply = json.loads(body)
                            assert reply["status"] == "ok", reply
                            acknowledged.add(reply["seq"])
                            peer.send(address, *next_command(state, dice))
    recorded = {entry["result"]["seq"]: entry["result"] for entry in entries_in(folder / "live.sqlite")}
    assert acknowledged <= recorded.keys()
    assert all(recorded[seq].items() <= state.items() for seq, state in aired.items() if seq)
    return len(acknowledged)


class BadNetwork:
    """Stands for a board. It drops 30% of what it is sent, repeats some, and lets others be overtaken."""

    def __init__(self, board, seed):
        self.front, self._back, self._board = Peer(), Peer(), (board.host, board.port)
        self.shown, self.counts = [], Counter()
        self._dice, self._closing = random.Random(seed), threading.Event()
        self._thread = threading.Thread(target=self._carry)
        self._thread.start()

    def close(self):
        self._closing.set()
        self._thread.join()
        self.front.close()
        self._back.close()

    def _carry(self):
        held = []
        while not self._closing.is_set():
            if select.select([self.front.socket], [], [], 0.01)[0]:
                fates = ["dropped"] * 3 + ["repeated"] * 2 + ["delayed"] * 2 + ["passed"] * 3
                raw, fate = self.front.socket.recv(65536), self._dice.choice(fates)
                self.counts[fate] += 1
                going = [raw] * (fate in ("passed", "repeated"))
                if going and held and self._dice.random() < 0.8:
                    going.append(held.pop(self._dice.randrange(len(held))))
                held += [raw] * (fate in ("delayed", "repeated"))
                for packet in going:
                    self._back.socket.sendto(packet, self._board)
            self.shown += [json.loads(body)["seq"] for _, body in self._back.waiting()]


def play_over_a_bad_network(folder, bursts, seed):
    """The board never steps back, and after each burst of commands it catches up. Returns the waits."""
    dice, waits = random.Random(seed), []
    with contextlib.ExitStack() as stack:
        board = address_of(stack.enter_context(running(*STUDIO, "board", *LOCAL, "--screen", "none")))
        network, peer = (stack.enter_context(contextlib.closing(part)) for part in (BadNetwork(board, seed), Peer()))
        flags = (
            "--headless",
            "--live",
            "--show",
            folder,
            *LOCAL,
            "--send",
            peer.address,
            "--send",
            network.front.address,
        )
        console = address_of(stack.enter_context(running(*STUDIO, "console", *flags)))
        state = peer.next_json("/studio/state")
        for _ in range(bursts):
            for _ in range(dice.randint(1, 12)):
                state = obeyed(peer, console, state, next_command(state, dice))
            began = time.monotonic()
            until(lambda seq=state["seq"]: network.shown and network.shown[-1] == seq)
            waits.append(time.monotonic() - began)
    assert network.shown == sorted(network.shown)
    return waits, network.counts


class Referee:
    """The rule sheets over again, sharing no code with the product."""

    STREET = (*range(1000, 12_001, 1000), None, 12_500, 11_500, 10_500, 9500, 8500)

    def __init__(self):
        self.bank = self.at = 0
        self.gone, self.closed, self.winnings = [], set(range(1000, 10_001, 1000)), None

    def roll(self, face):
        self.at += -face if self.at > 13 else face
        if self.at == 13 or self.at in self.gone:
            self.bank = self.winnings = 100_000 * (self.at == 13)
            return
        self.bank += self.STREET[self.at - 1]
        left = [n for n in range(1, 19) if n not in (13, self.at, *self.gone)]
        self.gone.append(max(left, key=lambda n: self.STREET[n - 1]))

    def open(self, amount):
        worth = {value: value * (11 - len(self.closed)) for value in self.closed}
        self.closed.remove(
            next(value for value, each in worth.items() if (100_000 if each >= 50_000 else each) == amount)
        )
        self.bank = amount if amount >= self.bank else 0
        self.winnings = self.bank if self.bank in (0, 100_000) else None


class RealLookingDevice(SimulatedDevice):
    """The simulator, but calling itself real, so that the run leaves a live record to audit."""

    def _power_up(self):
        super()._power_up()
        self._hello = replace(self._hello, simulated=False)


class Floor:
    """Plays games from a device that keeps breaking, and checks each amount against the referee."""

    def __init__(self, device, peer, console, seed, fault_rate):
        self._device, self._peer, self._console = device, peer, console
        self._dice, self._fault_rate = random.Random(seed), fault_rate
        self.counts, self.paid = Counter(), 0
        self.state = peer.next_json("/studio/state")

    def play_a_game(self):
        referee = Referee()
        self._ask(*next_command(self.state, self._dice))
        while self.state["phase"] != "over":
            address, *move = next_command(self.state | {"pending": None}, self._dice)
            self._propose(address, move[0] if move else address.rpartition("/")[2])
            if address == "/studio/roll":
                referee.roll(*move)
            elif address == "/studio/pick":
                referee.open(self.state["chests"][move[0] - 1]["value"])
            elif address == "/studio/stop":
                referee.winnings = referee.bank
            while self.state["phase"] == "reveal":
                self._ask("/studio/take-at", self.state["seq"])
            assert (self.state["bank"], self.state["winnings"]) == (referee.bank, referee.winnings), self.state
            assert self.state.get("removed", []) == referee.gone
        self.paid += referee.winnings
        self._peer.heard.clear()

    def _ask(self, *message):
        self._peer.send(self._console, *message)
        status = self._peer.next_json("/studio/reply")["status"]
        self._catch_up()
        return status == "ok"

    def _catch_up(self):
        self._peer.waiting()
        states = (json.loads(heard[1]) for heard in reversed(self._peer.heard) if heard[0] == "/studio/state")
        self.state = next(states, self.state)

    def _propose(self, address, move):
        device, fault = self._device, None
        if self._dice.random() < self._fault_rate:
            device.set_fault(fault := self._dice.choice((*LASTING_FAULTS, *PASSING_FAULTS)))
            self.counts[fault] += 1
        if address == "/studio/roll":
            device.die(move)
        else:
            for down in (True, False):
                device.button({"stop": 11, "continue": 12}.get(move, move), down)
        patience = time.monotonic() + (0.7 if fault == "delay" else 0.25)
        while (
            self.state["pending"] is None
            and select.select([self._peer.socket], [], [], max(0, patience - time.monotonic()))[0]
        ):
            self._catch_up()
        self.counts["from the device" if self.state["pending"] == move else "typed by the operator"] += 1
        while self.state["pending"] != move or not self._ask("/studio/take-at", self.state["seq"]):
            self._ask(address, *[move] * isinstance(move, int))
        if fault:
            device.set_fault(fault, False)
