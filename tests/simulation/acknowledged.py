"""An independent ledger of what the consoles acknowledged, and the laws that it holds their records to.

It shares no code with the product's audit, its index of who has played, or its comparison of copies. It knows a person
by their name, to which the history only ever adds an "s".
"""

import csv
import itertools
from collections import Counter, defaultdict
from typing import NamedTuple

from studio.failover.comparing import compare_with_copies
from studio.journal.played import read_played_index
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.tables import plain_files
from ui.cli.shared.whole_record import lines_about


class LawBroken(AssertionError):
    def __init__(self, law, what):
        super().__init__(f"Law {law}: {what}")
        self.law = law


def require(condition, law, what):
    if not condition:
        raise LawBroken(law, what)


class Prize(NamedTuple):
    """A console said that a game had ended like this."""

    person: str
    outcome: str
    amount: int
    start: str  # the hash of the game's first entry, and
    entry: str  # of the entry that ended it
    rank: tuple  # that entry's epoch and seq


def person_of(booking):
    return booking["contestant"].removesuffix("s")


def games_in(entries):
    """Each game's first entry and its last, by number."""
    games = {}
    for entry in entries:
        if entry.game:
            games[entry.game] = (games.get(entry.game, (entry,))[0], entry)
    return games


class Acknowledged:
    def __init__(self):
        self.prizes = set()
        self.known_to = defaultdict(set)  # the prizes that each console's folder has had, or been shown, by its name
        self.take_overs = defaultdict(set)  # the hashes of those that gave each epoch
        self.doubled = set()  # the people whom the history has tried to give a second game
        self._made = set()  # the hash of every entry that a console has made

    def note(self, console):
        """Call this after a console has answered. What is new in its journal has been acknowledged. Gives it all."""
        entries = console.entries()
        hashes = {entry.hash for entry in entries}
        firsts, endings = {}, {}
        for entry in entries:
            first = firsts.setdefault(entry.game, entry)
            ending = (entry.result["outcome"], entry.result["winnings"])
            if entry.game and entry.hash not in self._made and ending != endings.get(entry.game):
                # A ruling that was made in sight of a prize takes its place.
                self.prizes -= {prize for prize in self.prizes if prize.start == first.hash and prize.entry in hashes}
                if entry.result["winnings"] is not None:
                    rank = (entry.result["epoch"], entry.result["seq"])
                    self.prizes.add(Prize(person_of(first.detail["booking"]), *ending, first.hash, entry.hash, rank))
            endings[entry.game] = ending
            if entry.kind == "takeover":
                self.take_overs[entry.result["epoch"]].add(entry.hash)
        self._made |= hashes
        self.known_to[console.name] |= {prize for prize in self.prizes if prize.entry in hashes}
        return entries

    def check_folder(self, console, entries, on_share):
        """Laws 1 and 2, for the papers that would be written from this console's folder now."""
        if not entries:
            return
        games = games_in(entries)
        self._check_one_prize(console, entries, games)

        known = self.known_to[console.name] | {
            prize for prize in self.prizes if console.has_share and prize.entry in on_share
        }
        unaccounted = [prize for prize in known & self.prizes if not _is_accounted_for(prize, entries, games)]
        if unaccounted:
            require(doubts_of(console), 1, f"{console.name} verifies, and says nothing of {unaccounted[0]}")
            self.known_to[console.name] |= known  # What `verify` has found, the folder must remember.

    def _check_one_prize(self, console, entries, games):
        counting = {
            n: first.detail["booking"] for n, (first, last) in games.items() if last.result["outcome"] != "void"
        }
        allowed = defaultdict(lambda: 1)
        for entry in entries:
            if entry.kind == "twice":
                allowed[entry.detail["name"].removesuffix("s")] = entry.detail["prizes"]
        for (line, person), count in Counter((one["id"], person_of(one)) for one in counting.values()).items():
            require(not line or count <= allowed[person], 2, f"{console.name} counts {count} games for {person}'s line")
        played = Counter(map(person_of, counting.values()))
        if any(count > allowed[person] for person, count in played.items()):
            with open_live_journal(console.folder) as journal:
                index = read_played_index(journal)
            paid = Counter(person_of(booking) for n, booking in counting.items() if not index.questions_on(n))
            for person, count in paid.items():
                require(count <= allowed[person], 2, f"{console.name} would pay {person} {count} times")
        if console.is_on_air:
            queued = {person_of(booking.model_dump()) for booking in console.role.snapshot.still_to_play}
            again = (queued & set(played)) - self.doubled
            require(not again, 2, f"{console.name} has queued {again} again")

    def check_papers(self, console):
        """The product's own papers pay what this ledger's reading of the journal does."""
        with open_live_journal(console.folder) as journal:
            ledger = read_ledger(journal)
        expected = {number: last.result["winnings"] or 0 for number, (_, last) in games_in(console.entries()).items()}
        require({game.history.number: game.prize for game in ledger.games} == expected, 1, "the papers pay otherwise")
        prizes = csv.DictReader(dict(plain_files(ledger))["prizes.csv"].removeprefix("\ufeff").splitlines())
        payable = {int(row["game_number"]) for row in prizes if row["game_number"] and row["payable"] == "yes"}
        told = {number for number in expected if console.role.snapshot.played_index.questions_on(number)}
        require(not payable & told, 2, f"the papers would pay game {payable & told}, which the console doubts")
        _check_throws(console.entries(), ledger, payable)


def _check_throws(entries, ledger, payable):
    """Law 8: each face that the tray showed is counted, and was played or has a reason, or its prize is not payable."""
    throws = {}  # by the seq of its entry
    unplayed = defaultdict(Counter)  # the faces, by game
    for before, entry in itertools.pairwise(entries):
        is_at_stake = before.result["outcome"] == "playing" and before.result["game"] == "boardwalk"
        if entry.source == "hardware" and entry.kind in ("propose", "throw"):
            face = entry.detail["value"] if entry.kind == "propose" else entry.detail["throw"]["move"]
            throws[entry.result["seq"]] = (entry.game, face)
            unplayed[entry.game][face] += is_at_stake
        elif entry.kind == "take" and is_at_stake:
            unplayed[entry.game][before.result["pending"]] -= 1
        elif entry.kind == "explain" and entry.detail["ruling"] in throws:
            game, face = throws[entry.detail["ruling"]]
            unplayed[game][face] -= 1
    counted = sum((faces for (die, _), faces in ledger.dice.items() if not die.endswith(("console", "OSC"))), Counter())
    require(
        counted == Counter(face for _, face in throws.values()), 8, f"the papers count the tray's rolls as {counted}"
    )
    for game in payable:
        require(not +unplayed[game], 8, f"game {game} is payable, and says nothing of {+unplayed[game]}")


def doubts_of(console):
    """What `studio verify` would exit 1 with."""
    with open_live_journal(console.folder) as journal:
        return lines_about(compare_with_copies(console.folder, journal).doubts)


def _is_accounted_for(prize, entries, games):
    """The papers show that ending for that person, or a ruling that left it out, or that its copy is lost."""
    for entry in entries:
        has_that_ending = (entry.result["outcome"], entry.result["winnings"]) == (prize.outcome, prize.amount)
        if entry.game and has_that_ending and person_of(games[entry.game][0].detail["booking"]) == prize.person:
            return True
        if entry.kind == "settle" and entry.detail["why"] == f"{prize.person} {prize.outcome} {prize.amount}":
            return True
        if entry.kind == "settle" and entry.detail["doubt"].startswith("missing"):
            epoch, seq = map(int, entry.detail["doubt"].split()[1:])
            if prize.rank <= (epoch, seq):
                return True
    return False
