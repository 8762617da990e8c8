"""The steps that happen around the games: changes of rules and zone, copies, shutdowns, dead hosts and the next day."""

import json
import shutil
from zoneinfo import ZoneInfo

from studio.app.opening import would_resume
from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.failover.comparing import compare_with_copies
from studio.failover.setup.history import FILE_NAME as HISTORY_FILE
from studio.failover.spare.show_series import make_next_show
from studio.failover.spare.spare_console import SpareConsole
from studio.osc.transport.network import Address
from studio.paperwork.audit import open_live_journal
from studio.paperwork.backup import back_up, restore
from studio.rundown.importing import import_rundown
from studio.settings.settings_file import editing, save_settings
from studio.settings.show_settings import load_settings
from studio.show.rulings import ThrowOut
from tests.simulation.acknowledged import Acknowledged, doubts_of, require
from tests.simulation.contestants import Contestants
from tests.simulation.equipment import BOARD_PORTS, Console, Listener
from tests.simulation.in_force import (
    FIRST_VALUES,
    LIGHTS,
    REVEAL,
    TOP_PRIZE,
    InForce,
    rule_file_of,
    values_in,
    write_top_prize,
)

_ZONES = ("America/Los_Angeles", "Europe/London", "Asia/Kolkata")
_DEAD_TABLET = Address("127.0.0.77", 9500)
_NIGHT_SECONDS = 15 * 3600


class Week(Contestants):
    def __init__(self, world, root):
        self.in_force = InForce()
        super().__init__(world, root)
        self.laptop = Console(world, "laptop", 9320, root)
        self.rehearsal = Listener(world, "rehearsal")
        self.copy = None  # a folder or a backup, which may have grown stale by the time that it is opened
        self.day = 1
        self.files_named = {self.consoles[0].folder: rule_file_of(self.consoles[0].folder)}  # by the operator

    def check(self):
        super().check()
        for console in self.consoles:
            self.in_force.check(console)

    def note_start(self, console):
        game = console.role.snapshot.state.game
        if game.rules.game == "boardwalk":
            held = values_in(console.folder)[TOP_PRIZE]
            require(game.rules.top_prize == held, 6, f"the game is for {game.rules.top_prize}, and not for {held}")

    def note_new_disk(self, console):
        self.in_force.held.pop(console.folder, None)
        self.files_named.pop(console.folder, None)

    # Rules, settings and zones

    def change_the_rules(self, chance):
        """By hand, on a console in any state, or on the Rules page."""
        console = chance.choice(self.consoles)
        if not self._can_be_changed(console):
            return
        value = self.in_force.new_value(console, TOP_PRIZE)
        if isinstance(console.role, RunningShow) and console.is_on_air and chance.random() < 0.3:
            if not self._save_on_the_rules_page(console, value):
                return
            self.files_named[console.folder] = rule_file_of(console.folder)
        elif path := self.files_named.get(console.folder):
            write_top_prize(path, value)
        else:
            write_top_prize(console.folder / f"typed-{value}.toml", value)
            save_settings(console.folder, {"rules": {"boardwalk": f"typed-{value}.toml"}})
            self._apply(console, must=True)
        self._say(f"{console.name}'s top prize becomes {value}")
        require(values_in(console.folder)[TOP_PRIZE] == value, 6, "an edit to the show's rule file did nothing")
        self._see_that_it_travels(console, TOP_PRIZE)

    def _save_on_the_rules_page(self, console, top_prize):
        """Whether it was saved. It is a ruling, so the console may find at that moment that it has been taken over."""
        editor, before = Services(console.role).rules_editor(), values_in(console.folder)
        with self.world.on(console):
            rules = editor.read("boardwalk").result(0).rules
            new = rules.model_copy(update={"top_prize": top_prize, "version": str(top_prize)})
            refusal = editor.save(new, "Pat Example", "An example").exception(0)
        if refusal:
            self._say(f"{console.name} refuses new rules: {refusal}")
            require(not console.is_on_air, 6, "a console that is on air refused new rules")
            require(values_in(console.folder) == before, 6, "rules that were refused are in force")
        return refusal is None

    def change_a_setting(self, chance):
        console, key = chance.choice(self.consoles), chance.choice((REVEAL, LIGHTS))
        if not self._can_be_changed(console):
            return
        value = self.in_force.new_value(console, key)
        with editing(console.folder) as data:
            data.update({"reveal_ms": value} if key == REVEAL else {"lights": {"delay_ms": value}})
        self._say(f"{console.name}'s {key} becomes {value}")
        if self._apply(console):
            self._see_that_it_travels(console, key)

    def _can_be_changed(self, console):
        """A new folder is told to take the show's set-up, and says so. Its changes count only from then on."""
        return not console.is_frozen and (console.folder / HISTORY_FILE).exists()

    def _apply(self, console, must=False):
        """Whether the file is now in use. During a game it is not, unless it `must` be and the game is thrown out."""
        if not isinstance(console.role, RunningShow):
            return True
        if must and console.role.snapshot.live_game_in_play:
            self._do(console, ThrowOut(by="Pat Example", why="An example"))
        return self.ask(console, console.switcher.apply_settings()) is None

    def _see_that_it_travels(self, console, key):
        self.in_force.check(console)
        self.pass_time(turns=4)
        other = self._other_than(console)
        if console.is_on_air and self._is_following(other, console):
            here, there = values_in(console.folder)[key], values_in(other.folder)[key]
            is_asking = any(choice.key == key for choice in other.role.setup_choices)
            require(here == there or is_asking, 6, f"{other.name} would take over with {there}, and not {here}")

    def _other_than(self, console):
        return next(other for other in self.consoles if other is not console)

    def _is_following(self, spare, console):
        is_spare = isinstance(spare.role, SpareConsole) and spare.role.mirror and spare.has_share
        return is_spare and self._is_writing_the_mirror(console) and spare.entries() == console.entries() != []

    def _is_writing_the_mirror(self, console):
        lights = [row.light for row in console.role.health() if row.name == "Mirror"]
        return console.has_share and not console.is_frozen and lights == ["good"]

    def settle_choices(self, console, chance):
        """The operator reads both values off the window, and picks either."""
        for choice in console.role.setup_choices:
            use_theirs = chance.random() < 0.5
            self.in_force.check(console)
            if choice.key in (TOP_PRIZE, REVEAL, LIGHTS):
                ours, theirs = values_in(console.folder)[choice.key], _value_in_words(choice.key, choice.theirs)
                self.in_force.note_replacing(choice.key, *((theirs, ours) if use_theirs else (ours, theirs)))
            self.ask(console, console.switcher.choose(choice.key, use_theirs and choice.key != "rundown"))
            self._say(f"{console.name} {'uses theirs' if use_theirs else 'keeps ours'} of {choice}")

    def choose(self, chance):
        for console in self.consoles:
            if console.role and not console.is_frozen:
                self.settle_choices(console, chance)

    def set_another_zone(self, chance):
        console = chance.choice(self.consoles)
        if console.entries():
            console.zone = ZoneInfo(chance.choice(_ZONES))
            self._say(f"{console.name} is set to {console.zone}")

    # Shutdowns and dead hosts

    def shut_down(self, chance):
        """The system stops the console, and somebody's rehearsal is sent to the boards before it is back."""
        console = self._on_air(chance)
        if console is None:
            return
        self.ledger.note(console)
        console.stop("shutdown")
        self.died_live.add(console)
        self._say(f"{console.name} is shut down")
        held = [board for board in self.boards if board.shown and board.shown.mode == "live" and not board.shown.ended]
        self.pass_time(turns=3, seconds=1.0)
        state = json.dumps({"v": 1, "show": "rehearsal", "epoch": 1, "seq": 3, "mode": "rehearsal"})
        for port in BOARD_PORTS:
            self.rehearsal.send(port, "/studio/state", state)
        for board in self.boards:
            if board.shown.mode == "rehearsal":
                require(board not in held, 5, f"{board.name} gave a live show up for a rehearsal")
                board.restart()
        if chance.random() < 0.7:
            self.start(chance, console)

    def switch_off_a_tablet(self, chance):
        console = self._on_air(chance)
        if console is None or sum(other.is_on_air for other in self.consoles) > 1:
            return
        show, settings = console.role, console.role.settings
        self.world.dead_hosts = {_DEAD_TABLET.host}
        with self.world.on(console):
            show.apply(
                settings.model_copy(update={"osc": settings.osc.model_copy(update={"feedback": (_DEAD_TABLET,)})})
            )
        self._say("a feedback tablet is switched off")
        self.pass_time(turns=2, seconds=1.0)
        seq = show.snapshot.state.seq
        in_step = [board for board in self.boards if self.world.can_reach(console, board) and _shows(board, show)]
        if console.role is show:
            self.play_a_little(chance)
        if console.role is show and console.is_on_air:
            missed = [board.name for board in in_step if not _shows(board, show)]
            require(not missed, 7, f"{missed} had nothing after entry {seq}")
            with self.world.on(console):
                show.apply(settings)
        self.world.dead_hosts = set()

    def hand_over(self, chance):
        console = self._on_air(chance)
        setup = Services(console.role).show_setup(console.switcher) if console else None
        if setup and setup.can_hand_over:
            with self.world.on(console):
                setup.hand_over().exception(0)
            self._say(f"{console.name} hands the show over")
            self.pass_time(turns=3)

    # Copies

    def copy_a_folder(self, chance):
        console = chance.choice(self.consoles)
        if console.entries():
            self.copy = self.root / "copy"
            shutil.rmtree(self.copy, ignore_errors=True)
            shutil.copytree(console.folder, self.copy)
            self._say(f"{console.name}'s folder is copied")
            self._maybe_open_it_now(chance)

    def back_up(self, chance):
        console = chance.choice(self.consoles)
        if console.entries():
            self.copy = self.root / "backup.zip"
            self.copy.unlink(missing_ok=True)
            with open_live_journal(console.folder) as journal:
                comparison = compare_with_copies(console.folder, journal)
            warnings = back_up(console.folder, self.copy, comparison).warnings
            self._say(f"{console.name} is backed up")
            require(warnings or not doubts_of(console), 1, "a backup of a record in doubt does not say so")
            self._maybe_open_it_now(chance)

    def _maybe_open_it_now(self, chance):
        if chance.random() < 0.6:
            self.open_the_copy(chance)

    def open_the_copy(self, chance):
        """On a laptop, which may reach the share and the boards at once, or only when it has been open for a while."""
        if self.copy is None:
            return
        laptop = self.laptop
        shutil.rmtree(laptop.folder)
        shutil.copytree(self.copy, laptop.folder) if self.copy.is_dir() else restore(self.copy, laptop.folder)
        self.pass_time(turns=3)
        on_air = [console for console in self.consoles if console.is_on_air and not console.is_frozen]
        is_alone = chance.random() < 0.5  # It has no gear but its own, and is most often away from the share too.
        laptop.settings_for = lambda folder: _on_the_laptop(load_settings(folder), laptop, is_alone)
        has_share = chance.random() < (0.3 if is_alone else 0.8)
        laptop.reach(share=has_share, boards=self.boards if chance.random() < 0.5 else ())
        can_tell = laptop.has_share and len(on_air) == 1 and self._is_writing_the_mirror(on_air[0])
        with self.world.on(laptop):
            is_offered = would_resume(
                laptop.folder, laptop.settings_for(laptop.folder), self.world.computer_for(laptop)
            )
        require(not is_offered, 7, "the front door offers to put a copy back on air")
        self.must_be_silent = {laptop}
        laptop.start(live=True if can_tell and chance.random() < 0.5 else chance.choice((None, None, False)))
        self._say(f"the laptop opens the copy, and is {laptop.role.console_state.name}")
        try:
            require(not (can_tell and laptop.role.console_state.is_on_air), 7, "a copy went live beside the show")
            self._leave_the_laptop_open()
        finally:
            laptop.stop()
            self.must_be_silent = set()
        require(not self.sent_too_soon, 7, "; ".join(self.sent_too_soon))
        self.sent_too_soon = []

    def _leave_the_laptop_open(self):
        for turn in range(4):
            if turn == 2:
                self.laptop.reach(share=True, boards=self.boards)
            self.pass_time(turns=1)
            before = self._files_on_share()
            self.world.run_tasks(self.laptop)
            require(self._files_on_share() == before, 7, "a copy wrote to the share")

    def _files_on_share(self):
        found = {path.name: path.stat() for path in (self.root / "share").iterdir()}
        return {name: (status.st_ino, status.st_size, status.st_mtime_ns) for name, status in found.items()}

    # Days

    def open_next_morning(self, chance):
        self.close_for_the_night(chance)
        if not any(console.switcher for console in self.consoles):
            self.world.now += _NIGHT_SECONDS
            for console in self.consoles:
                self.start(chance, console)

    def make_the_next_show(self, chance):
        """The day is wrapped. The console on air makes a show like it, and the other must follow by itself."""
        self.wrap(chance)
        console = self._on_air(chance)
        if console is None:
            return
        if console.role.snapshot.live_game_in_play:
            self._do(console, ThrowOut(by="Pat Example", why="An example"))
        self._apply(console)
        self.pass_time()
        self.day += 1
        other, folder = self._other_than(console), self.root / f"day {self.day}"
        held_before = values_in(other.folder)
        make_next_show(folder, console.folder)
        mirror_name = load_settings(folder).mirror.name
        save_settings(folder, {"mirror": str(console.link / mirror_name)})
        import_rundown(self._office_file(), folder)
        assert self.ask(console, console.switcher.open_show(folder, True)) is None
        self._say(f"{console.name} opens {folder.name}")
        self.pass_time(turns=10)
        require(other.role.mirror == other.link / mirror_name, 7, f"{other.name} has not followed to the next show")
        for one in self.consoles:
            one.folder, one.mirror = one.role.folder, one.link / mirror_name
        file = rule_file_of(folder)
        was_named_by_the_operator = file and not file.match("rules/main-*")  # The product replaces its own copies.
        self.ledger, self.copy, self.files_named = Acknowledged(), None, {folder: was_named_by_the_operator and file}
        for key, value in values_in(other.folder).items():
            is_stale = self.in_force.is_later(key, values_in(folder)[key], value) and values_in(folder)[key] != value
            is_asking = any(choice.key == key for choice in other.role.setup_choices)
            require(is_asking or not is_stale, 6, f"{other.name} has an old {key} for the next show")
        self.in_force.held[other.folder] = held_before


def _shows(board, show):
    view = show.snapshot.view
    return board.shown and (board.shown.show, board.shown.epoch, board.shown.seq) == (
        view["show"],
        view["epoch"],
        view["seq"],
    )


def _on_the_laptop(settings, laptop, is_alone):
    osc = settings.osc.model_copy(update={"listen": Address("127.0.0.1", laptop.port)})
    settings = settings.model_copy(update={"osc": osc, "mirror": laptop.link / settings.mirror.name})
    return settings.without_equipment() if is_alone else settings


def _value_in_words(key, words):
    if key == TOP_PRIZE:
        return int(words.split("Top prize $")[1].split(", ")[0].replace(",", "")) if "Top prize" in words else None
    return int(words) if words.isdigit() else FIRST_VALUES[key]
