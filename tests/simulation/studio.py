"""A whole studio, and what can happen in it during a day. Each step is a method that takes its own source of chance.

A step that cannot happen as things stand does nothing, so any step can be left out of a history.
"""

import json
import re
from dataclasses import replace

from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.failover.spare.spare_console import SpareConsole
from studio.games.game import Phase
from studio.rundown.importing import import_rundown
from studio.show.commands import Confirmed, LoadNextGame, Press, Propose, Start, Take
from studio.show.console_commands import CloseGame, EndPickUp, GiveReason, PickUp
from studio.show.for_operator.same_person import EVERYONE, Answers, SamePersonQuestion, SecondLineAnswer
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, SetPieces, ThrowOut, Undo
from tests.simulation.acknowledged import Acknowledged, doubts_of, games_in, person_of, require
from tests.simulation.equipment import BOARD_PORTS, DESK_PORT, Board, Console, Listener, Tray
from tests.simulation.machines import ROLES_THREAD

_PEOPLE = 8
RULED = {"by": "Pat Example", "why": "An example"}


class Studio:
    def __init__(self, world, root):
        self.world, self.root = world, root
        (root / "share").mkdir()
        self.consoles = [Console(world, "main", 9300, root), Console(world, "spare", 9310, root)]
        self.boards = [Board(world, port) for port in BOARD_PORTS]
        self.remote, self.desk = Listener(world, "remote"), Listener(world, "desk", DESK_PORT)
        self.older_show = Listener(world, "older show")
        self.older_show_runs = False
        self.tray = Tray(world)
        self.ledger = Acknowledged()
        self.story = []
        self.walk_ons = 0
        self.died_live = set()
        self.must_be_silent = set()  # consoles that are waking after a take-over that they can find out about
        self.sent_too_soon = []
        self.prizes_on_boards = {}
        self.office = [
            [f"10{n // 2}", ("boardwalk", "chest")[n % 2], f"Contestant {'ABCDEFGH'[n] * 5} Example", f"Town {n}"]
            for n in range(_PEOPLE)
        ]
        world.on_packet = self._watch_packet
        main, spare = self.consoles
        import_rundown(self._office_file(), main.folder)
        main.start(live=True)
        spare.start(as_spare=True)
        self.pass_time()

    def close(self):
        for console in self.consoles:
            if console.switcher:
                console.stop()

    # Time, and what is checked as it passes

    def pass_time(self, turns=2, seconds=0.6):
        for _ in range(turns):
            self.world.now += seconds
            self.tray.say_alive()
            for console in self.consoles:
                self.world.run_show_thread(console) if self._is_awake(console) else None
                self.world.run_tasks(console)
            if self.older_show_runs:
                state = {"v": 1, "show": "older", "epoch": 1, "seq": 9, "mode": "live", "outcome": "playing"}
                for port in BOARD_PORTS:
                    self.older_show.send(port, "/studio/state", json.dumps(state | {"began": "2030-01-07T08:00:00Z"}))

    def check(self):
        on_share = self._hashes_on_share()
        journals = {console: self.ledger.note(console) for console in self.consoles}
        for console, entries in journals.items():
            self.ledger.check_folder(console, entries, on_share)
            offsets = {entry.at[-6:] for entry in entries}
            require(len(offsets) <= 1, 6, f"{console.name}'s record is in the zones {sorted(offsets)}")
            failures = (
                [line.text for line in console.role.log.after(0) if " failed (" in line.text] if console.role else []
            )
            assert not failures, failures
        for board in self.boards:
            require(board.shown is None or board.shown.mode == "live", 5, f"{board.name} is showing a rehearsal")

    def _is_awake(self, console):
        return not console.is_frozen and not console.frozen_at

    def _hashes_on_share(self):
        return {
            found.decode()
            for path in (self.root / "share").glob(f"{self._mirror_on_share.name}*")
            for found in re.findall(rb'"hash":"(\w{64})"', path.read_bytes())
        }

    def _watch_packet(self, sender, receiver, message):
        if sender in self.must_be_silent and message.address not in ("/studio/query", "/studio/reply"):
            self.sent_too_soon.append(f"{sender.name} sent {message.address}")

    def _say(self, text):
        self.story.append(text)

    def _on_air(self, chance):
        """Usually there is one. If there are two, their operators do not know of each other."""
        consoles = [console for console in self.consoles if console.is_on_air and not console.is_frozen]
        return chance.choice(consoles) if consoles else None

    def _do(self, console, command):
        """Whether the command was acknowledged."""
        self.world.now += 0.01
        with self.world.on(console):
            future = console.role.submit(command)
        self.world.run_show_thread(console)
        return future.exception(0) is None

    def ask(self, console, change):
        """Lets a change of role happen, and gives its refusal if it has one."""
        self.world.run_thread(console, ROLES_THREAD)
        refusal = change.exception(0)
        assert refusal is None or isinstance(refusal, Refused), refusal
        return refusal

    # What week.py adds

    def note_start(self, console):
        pass

    def note_new_disk(self, console):
        pass

    def settle_choices(self, console, chance):
        pass

    # Play

    def play(self, chance, to_the_end=True, console=None):
        console = console or self._on_air(chance)
        if console is None:
            return
        self.tray.plug_into(console)
        state = console.role.snapshot.state
        if state.pickup:
            self._do(console, EndPickUp())
        if state.carried_over.hold:
            self._do(console, Press.RESUME)
        if not state.unfinished and not (chance.random() < 0.8 and self._start_the_next(console, state.seq % 2)):
            self.walk_ons += 1
            self._do(console, Start(chance.choice(("boardwalk", "chest")), f"Walk-on {self.walk_ons} Example"))
        if console.role.snapshot.state.carried_over.games > state.carried_over.games:
            self.note_start(console)
        for _ in range(12 if to_the_end else chance.randint(0, 2)):
            if console.is_on_air and console.role.snapshot.state.unfinished:
                self._make_a_move(console, chance)
        history = console.role.snapshot.state.history
        self._say(f"{console.name} plays: {history.describe() if history else 'nothing'}")

    def _start_the_next(self, console, stands_by):
        if stands_by:
            return self._do(console, LoadNextGame()) and self._do(console, Take())
        return self._do(console, Press.NEXT)

    def play_a_little(self, chance):
        self.play(chance, to_the_end=False)

    def _make_a_move(self, console, chance, keeps_pending=False):
        snapshot = console.role.snapshot
        game = snapshot.state.game
        if game.phase is not Phase.REVEAL and not (keeps_pending and snapshot.state.pending):
            if game.phase is Phase.OFFER:
                self._do(console, Propose("stop" if chance.random() < 0.7 else "continue"))
            else:
                move = chance.choice([choice.move for choice in snapshot.prompts.choices if choice.available])
                if game.rules.game == "boardwalk" and not self.tray.is_stalled and chance.random() < 0.5:
                    self.tray.roll(move)
                    self.world.run_show_thread(console)
                else:
                    self._do(console, Propose(move))
        self.remote.send(console.port, "/studio/take-at", console.role.snapshot.state.seq)
        self.world.run_show_thread(console)

    def demonstrate(self, chance):
        console = self._on_air(chance)
        if console and self._do(console, Press.DEMO):
            self._make_a_move(console, chance)
            self._say(f"{console.name} demonstrates")

    def rule(self, chance):
        console = self._on_air(chance)
        games = games_in(console.entries()) if console else {}
        if not games:
            return
        number = chance.choice(list(games)[-3:])
        beats = [entry.result["seq"] for entry in console.entries() if entry.game == number and entry.kind == "take"]
        beat = chance.choice(beats[-2:] or [1])
        ruling = chance.choice(
            [
                *(Undo(), Rewind(beat), Rewind(beat), SetPieces({}), Redraw(), Disqualify()),
                *(ThrowOut(), ThrowOut(restart=True), ThrowOut(restart=True), Award(chance.randrange(1, 99) * 1000)),
                *(PickUp(beat), CloseGame(), GiveReason(beat, **RULED)),
            ]
        )
        if hasattr(ruling, "game"):
            ruling = replace(ruling, game=number, **RULED)
        done = self._do(console, ruling)
        self._say(f"{console.name} {'rules' if done else 'refuses'} {ruling}")

    def start_a_played_booking(self, chance):
        console = self._on_air(chance)
        if console and console.role.snapshot.rundown:
            booking = chance.choice(console.role.snapshot.rundown[:3])
            done = self._do(console, Start(booking.game, booking=booking))
            self._say(f"{console.name} {'starts' if done else 'refuses'} {booking.hometown}")

    def confirm_an_award(self, chance):
        """A remote may act between the two presses."""
        console = self._on_air(chance)
        armed = console.role.snapshot.state if console else None
        if armed is None or armed.history is None:
            return
        self.remote.send(console.port, chance.choice(("/studio/next", "/studio/ping", "/studio/take")))
        self.world.run_show_thread(console)
        has_moved_on = console.role.snapshot.state.history is not armed.history
        done = self._do(console, Confirmed(Award(50_000, **RULED), armed.beat_id))
        self._say(
            f"{console.name} {'confirms' if done else 'refuses'} an award that was armed on {armed.history.describe()}"
        )
        require(not (done and has_moved_on), 3, "the award fell on something other than what was armed")

    def import_again(self, chance):
        console = self._on_air(chance)
        if console is None:
            return
        one, other = chance.sample(self.office[:4], 2)
        if chance.random() < 0.5:
            one[0], other[0] = other[0], one[0]
        else:
            one[2] = one[2].removesuffix("s") if one[2].endswith("s") else f"{one[2]}s"
        self._say(f"{console.name} imports {one} and {other}")
        importer = Services(console.role).rundown_editor().importer
        with self.world.on(console):
            preview = importer.preview(self._office_file()).result(0)
            question = importer.confirm(preview).exception(0)
            if isinstance(question, SamePersonQuestion):
                same = {
                    old: new for old in question.dropped for new in question.added if old.rstrip("s") == new.rstrip("s")
                }
                second_lines = {EVERYONE: SecondLineAnswer.PLAYS_TWICE}
                self.ledger.doubled |= {name.removesuffix("s") for name in question.second_lines}
                importer.confirm(preview, Answers(same, True, second_lines)).result(0)

    def _office_file(self, rows=None):
        path = self.root / "office.csv"
        path.write_text("\n".join(["Episode,Game,Contestant,Hometown", *map(",".join, rows or self.office)]))
        return path

    def settle_a_doubt(self, chance):
        """Whether there was one that could be settled."""
        console = self._on_air(chance)
        doubts = sorted(console.role.doubts, key=lambda doubt: (doubt.subject, doubt.there)) if console else []
        if not doubts:
            return False
        doubt = chance.choice(doubts)
        ruling = replace(doubt.settle, **RULED)
        if doubt.adopt:
            adoption = doubt.adopt
            person = person_of(adoption.booking.model_dump())
            ruling = replace(ruling, why=f"{person} {adoption.outcome} {adoption.prize}")
            if chance.random() < 0.6 and self._do(console, replace(adoption, **RULED)):
                last = console.entries()[-1]
                require(last.result["winnings"] == adoption.prize and not last.result["visible"], 5, "it went on air")
                self._say(f"{console.name} counts {doubt.subject}: {doubt.there}")
                return True
        self._do(console, ruling)
        self._say(f"{console.name} rules: {ruling.summary}")
        return True

    # Faults

    def kill(self, chance):
        """Sometimes it dies with a game that the mirror has not had yet."""
        console = chance.choice(self.consoles)
        if console.switcher:
            if console.is_on_air and chance.random() < 0.4:
                self.play(chance)
                self.ledger.note(console)
            self._kill(console)

    def _kill(self, console):
        if console.is_on_air:
            self.died_live.add(console)
        console.stop()
        console.frozen_at = 0.0
        self._say(f"{console.name} is killed")

    def close_for_the_night(self, chance):
        for console in self.consoles:
            if console.switcher and not console.is_frozen:
                console.stop("operator")
                self.died_live.discard(console)
        for board in self.boards:
            board.restart()
        self._say("the studio closes for the night")

    def lose_a_disk(self, chance):
        console = chance.choice(self.consoles)
        other = next(other for other in self.consoles if other is not console)
        if other.entries() and (other.folder / "rundown.toml").exists() and not console.switcher:
            console.install(with_mirror=False)
            self.note_new_disk(console)
            self.died_live.discard(console)
            self.ledger.known_to[console.name].clear()
            self._say(f"{console.name} gets a new disk")

    def start(self, chance, console=None):
        stopped = [console for console in self.consoles if not console.switcher]
        console = console or (chance.choice(stopped) if stopped else None)
        if console is None:
            return
        as_spare = not console.entries() or chance.random() < 0.25
        died_live, has_games = console in self.died_live, bool(games_in(console.entries()))
        self.died_live.discard(console)
        live = None if died_live or (has_games and chance.random() < 0.5) else True
        later_in_mirror = self._later_in_mirror(console)
        console.start(live=live, as_spare=as_spare and (console.name == "spare" or self._has_ever_played()))
        self._say(f"{console.name} starts{' as the spare' if as_spare else ''}")
        require(console.role.live, 5, f"{console.name} has a live show, and came back in rehearsal")
        require(not (died_live and console.role.console_state.is_off_air), 7, f"{console.name} came back off air")
        require(not (console.is_on_air and later_in_mirror), 1, f"{console.name} put an old position on air")

    def go_live(self, chance):
        for console in self.consoles:
            if console.role and console.role.console_state.is_off_air:
                self.ask(console, console.switcher.open_show(console.folder, True))
                self._say(f"{console.name} goes live")

    def _has_ever_played(self):
        return any(console.entries() for console in self.consoles)

    def _later_in_mirror(self, console):
        """The hash of the mirror's last entry, if the console can reach it, lacks it, and has no later epoch."""
        entries = console.entries()
        if not console.has_share or not console.mirror.exists() or self._mirror_is_damaged():
            return None
        last = json.loads(console.mirror.read_bytes().splitlines()[-1])
        epoch = entries[-1].result["epoch"] if entries else 1
        if "entry" in last and last["entry"]["result"]["epoch"] >= epoch:
            return last["hash"] if last["hash"] not in {entry.hash for entry in entries} else None
        return None

    @property
    def _mirror_on_share(self):
        return self.root / "share" / self.consoles[0].mirror.name

    def _mirror_is_damaged(self):
        return b"\0" in self._mirror_on_share.read_bytes()

    def take_over(self, chance, console=None):
        spares = [
            console for console in self.consoles if isinstance(console.role, SpareConsole) and not console.is_frozen
        ]
        console = console or (chance.choice(spares) if spares else None)
        if console is None or console.role.view is None:
            return
        later_in_mirror = self._later_in_mirror(console)
        for board in self.boards:
            if self.world.can_reach(console, board) and board.shown and board.shown.show != "older":
                self.ledger.known_to[console.name] |= self._prizes_behind(board)
        for _ in range(3):  # Catching up may bring a choice that it did not have before.
            self.ask(console, console.switcher.take_over())
            if isinstance(console.role, SpareConsole):
                self.world.run_tasks(console)
                self.world.run_thread(console, "spare's set-up")
                self.settle_choices(console, chance)
        self._say(f"{console.name} takes over")
        assert isinstance(console.role, RunningShow), console.role.log.after(0)
        if later_in_mirror:
            require(later_in_mirror in {entry.hash for entry in console.entries()}, 1, "it did not catch up first")

    def _prizes_behind(self, board):
        """Those that a board's epoch and seq tell of. They cannot if two consoles have each taken that epoch."""
        epoch = board.shown.epoch
        if len(self.ledger.take_overs[epoch]) > 1:
            return set()
        return {prize for prize in self.ledger.prizes if prize.rank[0] == epoch and prize.rank[1] <= board.shown.seq}

    def freeze(self, chance):
        """Keys, packets and rolls pile up."""
        console = self._on_air(chance)
        if console is None:
            return
        self.tray.plug_into(console)
        if chance.random() < 0.5 and console.role.snapshot.state.unfinished:
            self._make_a_move(console, chance)  # so that a cue is waiting for the reveal
        console.is_frozen, console.frozen_at = True, self.world.now
        show = console.role
        for _ in range(3):
            self.world.hand_to(console, lambda: show.submit(Propose(chance.randint(1, 6))))
            self.world.hand_to(console, lambda: show.submit(Take()))
            self.remote.send(console.port, chance.choice(("/studio/next", "/studio/take", "/studio/clear")))
            self.tray.roll(chance.randint(1, 6))
        self._say(f"{console.name} freezes")
        self.pass_time(turns=3, seconds=1.0)

    def thaw(self, chance):
        for console in self.consoles:
            if console.is_frozen:
                self._wake(console, chance)

    def _wake(self, console, chance):
        before = console.role.snapshot.state
        made = len(console.entries())
        cues = len(self.desk.heard)
        ours = (before.carried_over.epoch, before.seq)
        boards = [board for board in self.boards if self.world.can_reach(console, board) and board.shown]
        is_ousted = self._later_in_mirror(console) or any(
            board.shown.show != "older" and (board.shown.epoch, board.shown.seq) > ours for board in boards
        )
        self.must_be_silent = {console} if is_ousted else set()
        show = console.role
        console.is_frozen, console.frozen_at = False, 0.0
        self._say(f"{console.name} wakes")
        if chance.random() < 0.5:
            self.world.empty_inbox(console)
        self.world.run_tasks(console)
        self.world.empty_inbox(console)
        self.world.run_tasks(console)
        self.must_be_silent = set()
        require(not self.sent_too_soon, 4, "; ".join(self.sent_too_soon))
        require(len(self.desk.heard) == cues, 4, "a cue that was waiting went out")
        state = show.snapshot.state
        steps = [entry for entry in console.entries()[before.seq : state.seq] if entry.kind != "throw"]
        require(
            len(steps) <= 1 and state.pending == before.pending and state.beat_id == before.beat_id,
            4,
            "what waited was played",
        )
        require(not is_ousted or state.seq == made, 4, "it wrote without checking that it is in charge")
        require(is_ousted or state.carried_over.hold or not state.unfinished, 4, "the game is not on hold")

    def stall_in_a_take(self, chance):
        """The disk takes three seconds over one TAKE, and the other console may take over meanwhile."""
        console = self._on_air(chance)
        if console is None or not console.role.snapshot.state.unfinished:
            return
        journal = console.role._journal
        real_append = journal.append
        cues = len(self.desk.heard)
        has_stalled = False

        def slow_append(entries):
            nonlocal cues, has_stalled
            real_append(entries)
            if entries and entries[0]["kind"] == "take" and not has_stalled:
                has_stalled = console.is_frozen = True
                self.pass_time(turns=3, seconds=1.0)
                if chance.random() < 0.5:
                    self.take_over(chance)
                console.is_frozen = False
                cues = len(self.desk.heard)

        self._say(f"{console.name}'s disk stalls in a TAKE")
        journal.append = slow_append
        self._make_a_move(console, chance)
        del journal.append
        self.ledger.note(console)
        if has_stalled:
            self.pass_time(turns=4)
            require(len(self.desk.heard) == cues, 4, "the stalled TAKE fired its cue")

    def stall_the_tray(self, chance):
        """The operator types the roll that did not come, and then the link recovers."""
        console = self._on_air(chance)
        game = console.role.snapshot.state.game if console else None
        if game is None or game.rules.game != "boardwalk" or game.phase is not Phase.INPUT:
            return
        self.tray.plug_into(console)
        self.tray.is_stalled = True
        self.tray.roll(chance.randint(1, 6))
        self.pass_time(turns=chance.randint(2, 4))
        if console.is_on_air and chance.random() < 0.5:
            for _ in range(2):
                self._make_a_move(console, chance)
        made = len(console.entries())
        self.tray.is_stalled = False
        self._say("the tray's link stalls, and recovers")
        self.pass_time(turns=1)
        late = [entry for entry in console.entries()[made:] if (entry.source, entry.kind) == ("hardware", "propose")]
        require(not (console.is_on_air and late), 4, "an old roll was offered as a new one")

    def partition(self, chance):
        console = chance.choice(self.consoles)
        for board in chance.sample(self.boards, chance.randint(1, 2)):
            self.world.cut_links.add(frozenset((console.name, board.name)))
            self._say(f"{console.name} is cut off from {board.name}")

    def lose_the_share(self, chance):
        for console in chance.sample(self.consoles, chance.randint(1, 2)):
            console.link.unlink(missing_ok=True)
            self._say(f"{console.name} loses the share")

    def mend_the_network(self, chance):
        self.world.cut_links.clear()
        for console in self.consoles:
            if not console.has_share:
                console.link.symlink_to(console.share)
        self._say("the network and the share are back")

    def damage_the_mirror(self, chance):
        """In place, so its size and its inode stay the same."""
        path = self._mirror_on_share
        size = path.stat().st_size if path.exists() else 0
        console = self._on_air(chance)
        if size < 3000 or console is None or not console.has_share:
            return
        with path.open("r+b") as file:
            file.seek(chance.choice((0, chance.randrange(size - 1500))))
            file.write(bytes(chance.choice((1, 20, 900))))
        self._say("the mirror is damaged in place")
        self.pass_time(turns=3 + len(console.entries()) // 200)
        if all(other.is_on_air == (other is console) for other in self.consoles):
            require(not self._mirror_is_damaged(), 1, "the mirror was not mended")

    def restart_a_board(self, chance):
        chance.choice(self.boards).restart()
        self._say("a board restarts")

    def start_an_older_show(self, chance):
        self.older_show_runs = not self.older_show_runs
        self._say(f"an older unfinished show {'starts' if self.older_show_runs else 'stops'}")

    def check_boards(self):
        """Once things have settled, a board that has had today's show is not on the older one."""
        for console in self.consoles:
            if console.is_on_air and not console.is_frozen and "began" in console.role.snapshot.view:
                for board in self.boards:
                    if self.world.can_reach(console, board) and console.role.snapshot.view["show"] in board.shows_had:
                        require(board.shown.show != "older", 5, f"{board.name} was lost to an older show")

    # The end of the day

    def _spare_is_told_to_take_over(self):
        spares = [console.role for console in self.consoles if isinstance(console.role, SpareConsole)]
        return any("take over here" in row.advice for spare in spares for row in spare.health())

    def wrap(self, chance):
        """Everything is mended and every doubt is ruled on. Then both folders must have whole, equal papers."""
        self.mend_the_network(chance)
        self.thaw(chance)
        for console in self.consoles:
            if not console.switcher:
                self.start(chance, console)
        self.go_live(chance)
        self.pass_time(turns=4)
        if not self._has_ever_played():
            return
        for _ in range(3):
            if not self._on_air(chance) or self._spare_is_told_to_take_over():
                self.take_over(chance)
            self.pass_time(turns=4)
        on_air = [console for console in self.consoles if console.is_on_air]
        require(len(on_air) == 1, 1, f"{len(on_air)} consoles are on air at the end")
        for console in self.consoles:
            self.ledger.note(console)
        known = set().union(*self.ledger.known_to.values())
        for _ in range(50):
            if not self.settle_a_doubt(chance):
                break
            self.pass_time(turns=1)
        self.pass_time()
        for console in self.consoles:
            self.ledger.known_to[console.name] |= known
        self.check()
        for console in self.consoles:
            require(not doubts_of(console), 1, f"{console.name} is left with {doubts_of(console)}")
            require(console.entries() == on_air[0].entries(), 1, f"{console.name} has not caught up")
        self.ledger.check_papers(on_air[0])
