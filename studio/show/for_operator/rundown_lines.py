"""The running order as the operator is shown it: where each line stands, and who may be in the show twice."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from studio.common.text import listed
from studio.show.booking import Booking
from studio.show.people.names import NameBook, name_key
from studio.show.people.players import may_be_from_one_town
from studio.show.people.running_order import running_order
from studio.show.snapshot import Snapshot


class Standing(Enum):
    """The value is what the Rundown page calls it."""

    PLAYING = "playing"
    STANDING_BY = "STANDING BY"
    PLAYED = "played"
    NEXT = "NEXT"
    TO_PLAY = ""
    REPLACED = "replaced"
    DID_NOT_PLAY = "did not play"
    ALTERNATE = "alternate"


@dataclass(frozen=True)
class Line:
    booking: Booking  # as it is played. An alternate who has been given a place has that place's game and episode.
    standing: Standing
    place: str  # the id of the file's line whose place it has, which is mostly its own
    replaced_by: str = ""  # a name
    in_place_of: str = ""  # a name
    game: int = 0  # the number of its game, if it has had one that counts
    warning: str = ""
    is_marked: bool = False  # The file says "did not play".

    @property
    def has_own_place(self) -> bool:
        return self.place == self.booking.id

    @property
    def can_be_replaced(self) -> bool:
        if self.standing is Standing.DID_NOT_PLAY:
            return not self.booking.alternate
        return self.standing in (Standing.PLAYING, Standing.STANDING_BY, Standing.NEXT, Standing.TO_PLAY)

    @property
    def can_be_marked(self) -> bool:
        """Says whether "did not play" may be put on it, or taken off."""
        return self.is_marked or self.standing in (Standing.NEXT, Standing.TO_PLAY, Standing.ALTERNATE)


def rundown_lines(snapshot: Snapshot) -> dict[str, Line]:
    """Gives each line by its id, in the order of play, and then the alternates who have no place."""
    places, successors = _follow_replacements(snapshot)
    by_id = {booking.id: booking for booking in snapshot.running_order}
    predecessors = {successor: replaced for replaced, successor in successors.items()}
    standings = standings_on_the_floor(snapshot)
    warnings = _warnings_of_second_prizes(snapshot)
    marked = {booking.id for booking in snapshot.rundown if booking.did_not_play}
    lines = {}
    for booking in sorted(snapshot.running_order, key=lambda booking: booking.alternate):
        game = snapshot.played_index.played.get(booking.id, 0)
        successor, predecessor = (by_id.get(others.get(booking.id, "")) for others in (successors, predecessors))
        lines[booking.id] = Line(
            booking,
            standings.get(booking.id) or _standing_of(booking, game, is_replaced=successor is not None),
            places.get(booking.id, booking.id),
            successor.contestant if successor else "",
            predecessor.contestant if predecessor else "",
            game,
            warnings.get(booking.id, ""),
            booking.id in marked,
        )
    return lines


def prizes_to_allow(booking: Booking, snapshot: Snapshot) -> int:
    """Gives how many prizes in all a ruling that this person plays twice should allow, or 0 if they may already.

    It is one more than they have had, unless those that they have had are still in question.
    """
    people = snapshot.played_index.people
    games = people.games_like(booking)
    allowed = people.allowed_to((booking.person_id, *(people.players[game].person for game in games)))
    is_in_question = len(games) > allowed and booking.id in people.played
    prizes = max(2, len(games) if is_in_question else len(games) + 1)
    return prizes if prizes > allowed else 0


def _follow_replacements(snapshot: Snapshot) -> tuple[dict[str, str], dict[str, str]]:
    """Gives whose place each alternate has, and who came after each line that was replaced, all by their ids."""
    places: dict[str, str] = {}
    successors: dict[str, str] = {}
    order = snapshot.rundown
    for replacement in snapshot.played_index.replacements:
        order = running_order(order, [replacement])
        replaced, alternate = replacement.replaced.id, replacement.alternate.id
        if any(line.id == replaced and line.did_not_play for line in order):  # Otherwise the office has moved it.
            places[alternate] = places.get(replaced, replaced)
            successors.pop(alternate, None)
            successors[replaced] = alternate
    return places, successors


def standings_on_the_floor(snapshot: Snapshot) -> Mapping[str, Standing]:
    standings = {booking.id: Standing.NEXT for booking in snapshot.still_to_play[:1]}
    if snapshot.standing_by:
        standings[snapshot.standing_by.id] = Standing.STANDING_BY
    if snapshot.state.unfinished:
        standings[snapshot.state.in_hand().booking.id] = Standing.PLAYING
    return standings


def _standing_of(booking: Booking, game: int, is_replaced: bool) -> Standing:
    if game:
        return Standing.PLAYED
    if is_replaced:
        return Standing.REPLACED
    if booking.did_not_play:
        return Standing.DID_NOT_PLAY
    return Standing.ALTERNATE if booking.alternate else Standing.TO_PLAY


def _warnings_of_second_prizes(snapshot: Snapshot) -> dict[str, str]:
    """Gives a warning, by the line's id, for each that is still to play and whose person may have another game."""
    people = snapshot.played_index.people
    waiting = [line for line in snapshot.running_order if not line.did_not_play and line.id not in people.played]
    players = people.counting.values() if snapshot.live else ()
    lines = [line for line in snapshot.running_order if not line.did_not_play]
    names_played = [name for player in players for name in (player.name, player.first_spelling)]
    book = NameBook([*names_played, *(line.contestant for line in lines)])
    marks_played = {*(player.person for player in players), *map(name_key, names_played)}
    lines_with: dict[str, list[Booking]] = defaultdict(list)
    for line in lines:
        for mark in (line.person_id, name_key(line.contestant)):
            lines_with[mark].append(line)
    warnings = {}
    for line in waiting:
        marks = {line.person_id, *book.keys_like(line.contestant)}
        games = people.games_in_the_way(line) if marks & marks_played else []
        theirs = {
            other.id: other
            for mark in marks
            for other in lines_with[mark]
            if other.person_id == line.person_id or may_be_from_one_town(other, line)
        }
        if games:
            warnings[line.id] = f"{line.contestant} seems to have had game {listed(games)} already."
        elif len(theirs) > people.allowed_to(other.person_id for other in theirs.values()):
            others = sorted({_where(other) for other in theirs.values() if other.id != line.id})
            warnings[line.id] = f"{line.contestant} is also in the rundown {listed(others, most=3)}."
    return warnings


def _where(booking: Booking) -> str:
    if booking.alternate:
        return "as an alternate"
    return f"in episode {booking.episode}" if booking.episode else f"for {booking.game_title}"
