"""The steps by which a person could be paid twice, or a throw be lost, and those that settle the questions."""

import re

from studio.rundown.importing import import_rundown
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start
from studio.show.console_commands import GiveReason
from studio.show.for_operator.same_person import EVERYONE, Answers, SamePersonQuestion, SecondLineAnswer
from studio.show.people.commands import ReplaceContestant
from studio.show.questions import ruling_that_allows
from studio.show.rulings import Award, Rewind, ThrowOut
from studio.show.throws import MAX_WAITING, SetAside, UseThrow
from tests.simulation.acknowledged import person_of, require
from tests.simulation.studio import RULED, Studio


class Contestants(Studio):
    def _between_games(self, chance):
        console = self._on_air(chance)
        if console and console.role.snapshot.state.unfinished:
            self.play(chance, console=console)
        return console if console and console.is_on_air and not console.role.snapshot.state.unfinished else None

    def _finish_the_game(self, console, chance):
        if console.is_on_air and console.role.snapshot.state.unfinished:
            self.play(chance, console=console)

    def _choose_to_double(self, console, chance):
        line = chance.choice(console.role.snapshot.rundown[:2])
        self.ledger.doubled.add(person_of(line.model_dump()))
        return line

    # One person, one payable prize

    def start_by_name(self, chance):
        """From the keyboard or a remote, whether or not they have played."""
        console = self._between_games(chance)
        if console is None or not console.role.snapshot.rundown:
            return
        line = chance.choice(console.role.snapshot.rundown[:3])
        if line.id in console.role.snapshot.played_index.played:
            self.ledger.doubled.add(person_of(line.model_dump()))
        if chance.random() < 0.5:
            self._do(console, Start(line.game, line.contestant))
        else:
            self.remote.send(console.port, "/studio/start", line.game, line.contestant)
            self.world.run_show_thread(console)
        self._say(f"{console.name} starts {line.contestant} by name")
        self._finish_the_game(console, chance)

    def double_a_row(self, chance):
        """The office copies a row to another episode, and it is imported beside the running console."""
        console = self._on_air(chance)
        if console is None:
            return
        row = chance.choice(self.office[:2])
        self.ledger.doubled.add(row[2].removesuffix("s"))
        path = self._office_file([["100", *row[1:]], *self.office])
        answer = chance.choice((SecondLineAnswer.LEAVE_OUT, SecondLineAnswer.PLAYS_TWICE))
        try:
            imported = import_rundown(path, console.folder, Answers(second_lines={EVERYONE: answer}))
        except SamePersonQuestion:  # A name has been respelt on the other console.
            return
        self._say(f"{row[2]}'s row is doubled beside {console.name}, with {answer.value}")
        self.pass_time(turns=3)
        if console.is_on_air:
            require(list(console.role.snapshot.rundown) == imported.bookings, 2, "the console ignores the import")
            self.play(chance, console=console)

    def copy_a_block(self, chance):
        console = self._on_air(chance)
        if console is None or not console.role.snapshot.rundown:
            return
        line = self._choose_to_double(console, chance)
        path = console.folder / "rundown.toml"
        parts = re.split(r"(?=\[\[booking\]\])", path.read_text())
        place = next((place for place, part in enumerate(parts) if f'"{line.id}"' in part), None)
        if place:
            path.write_text("".join([*parts[: place + 1], "\n", *parts[place:]]))
            self._say(f"{line.contestant}'s block is copied in {console.name}'s rundown.toml")
            self.pass_time(turns=3)
            self.play(chance)

    def start_a_walk_on_again(self, chance):
        """Their first game is thrown out, and is brought back once they have had another."""
        console = self._between_games(chance)
        self.walk_ons += 1
        start = Start("boardwalk", f"Walk-on {self.walk_ons} Example")
        if console and self._do(console, start) and self._do(console, Award(9000, **RULED)):
            first = console.role.snapshot.state.history
            for command in (ThrowOut(**RULED), start, Award(8000, **RULED)):
                self._do(console, command)
            self._do(console, Rewind(first.beats[-1].seq, game=first.number, **RULED))
            self._say(f"{console.name} starts {start.contestant} again, and rewinds their first game")

    def revive_beside_a_restart(self, chance):
        console = self._between_games(chance)
        if console and self._do(console, Press.NEXT) and self._do(console, Award(7000, **RULED)):
            first = console.role.snapshot.state.history
            self._do(console, ThrowOut(restart=True, **RULED))
            self._do(console, Award(6000, **RULED))
            self._do(console, Rewind(first.beats[-1].seq, game=first.number, **RULED))
            self._say(f"{console.name} restarts {first.describe()}, and tries to rewind the first game")

    def send_an_alternate(self, chance):
        console = self._on_air(chance)
        if console and console.role.snapshot.still_to_play:
            line = console.role.snapshot.still_to_play[0]
            self.walk_ons += 1
            alternate = Booking(game=line.game, contestant=f"Alternate {self.walk_ons} Example")
            if self._do(console, ReplaceContestant(line, alternate)):
                self._say(f"{alternate.contestant} replaces {line.contestant} on {console.name}")

    def settle_a_question(self, chance):
        console = self._on_air(chance)
        snapshot = console.role.snapshot if console else None
        if snapshot and snapshot.questions:
            question = chance.choice(snapshot.questions)
            reasons = [GiveReason(seq, **RULED) for seq in question.entries]
            for command in reasons or [ruling_that_allows(question, snapshot.played_index.people, **RULED)]:
                self._do(console, command)
            self._say(f"{console.name} settles: {question.subject}")

    # Every throw is on paper

    def throw_out_of_turn(self, chance):
        """The die is thrown at any moment, and the operator and a remote do whatever they like about it."""
        console = self._between_games(chance)
        self.walk_ons += 1
        if console is None or not self._do(console, Start("boardwalk", f"Walk-on {self.walk_ons} Example")):
            return
        self.tray.plug_into(console)
        for _ in range(chance.randint(1, 4)):
            if not (console.is_on_air and console.role.snapshot.state.unfinished):
                break
            for _ in range(chance.randint(1, 2)):
                self._throw(console, chance.randint(1, 6))
            match chance.choice(("types", "remote", UseThrow(), SetAside(), Press.REJECT, None)):
                case "types":
                    self._do(console, Propose(chance.randint(1, 6)))
                case "remote":
                    self.remote.send(console.port, "/studio/roll", chance.randint(1, 6))
                    self.world.run_show_thread(console)
                case command if command:
                    self._do(console, command)
            self._make_a_move(console, chance, keeps_pending=True)
        self._finish_the_game(console, chance)
        if console.is_on_air and chance.random() < 0.5:  # Then a throw that raised no question would be paid.
            for seq in [seq for question in console.role.snapshot.questions for seq in question.entries]:
                self._do(console, GiveReason(seq, **RULED))

    def _throw(self, console, face):
        state = console.role.snapshot.state
        self.tray.roll(face)
        self.world.run_show_thread(console)
        self._say(f"the die shows {face}")
        is_recorded = console.role.snapshot.state.seq > state.seq
        require(is_recorded or len(state.waiting_throws) >= MAX_WAITING, 8, f"a throw of {face} is not in the record")
