"""Gives an id to each block that was typed or copied into rundown.toml by hand, and so has none of its own.

The id comes from what the block says and from who has played, and never from where the block stands. So moving blocks
cannot change who has played.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from studio.rundown.pairing import Pairing, name, names_somebody, new_id, slot
from studio.show.booking import Booking
from studio.show.people.players import may_be_from_one_town, may_be_same_person

_PREFIX = "h-"
_MADE_HERE = (_PREFIX, "line ")  # Stored journals have ids such as "line 3", from the block's place in the file.


def with_own_ids(blocks: Sequence[Booking], read_played: Callable[[], Sequence[Booking]]) -> tuple[Booking, ...]:
    """Gives the blocks, each with an id that no other has. `read_played` is called only if one needs an id."""
    counts = Counter(block.id for block in blocks)
    unclear = {place: block for place, block in enumerate(blocks) if not block.id or counts[block.id] > 1}
    if not unclear:
        return tuple(blocks)
    played = read_played()
    played_by_hand = [booking for booking in played if booking.id.startswith(_MADE_HERE) and booking.id not in counts]

    pairing = Pairing(unclear)
    pairing.by(played_by_hand, name, slot, fits=may_be_from_one_town)
    for place in _originals(pairing.unpaired, blocks, played, played_by_hand):
        pairing.pair(place, blocks[place])
    pairing.by(
        played_by_hand, name, fits=lambda booking, block: names_somebody(block) and may_be_from_one_town(booking, block)
    )
    pairing.by(played_by_hand, slot, fits=may_be_same_person)

    ids = {place: booking.id for place, booking in pairing.paired.items()}
    ids_in_use = {*counts, *(booking.id for booking in played)}
    for place, block in pairing.unpaired.items():
        ids[place] = new_id(block, ids_in_use, _PREFIX)
        ids_in_use.add(ids[place])
    return _with_people(blocks, {place: new for place, new in ids.items() if new != blocks[place].id})


def _originals(
    unclear: Mapping[int, Booking],
    blocks: Sequence[Booking],
    played: Sequence[Booking],
    played_by_hand: Sequence[Booking],
) -> list[int]:
    """Gives the place of the block that keeps each shared id. If nothing tells them apart, it is the first."""
    games_played = {(booking.id, name(booking), slot(booking)) for booking in played}
    people_played = {(booking.id, name(booking)) for booking in played}
    names_played_by_hand = set(map(name, played_by_hand))
    people = {(block.id, name(block)) for block in blocks}

    def claim(place: int) -> tuple[bool, ...]:
        block = unclear[place]
        return (
            (block.id, name(block), slot(block)) in games_played,
            (block.id, name(block)) in people_played,
            name(block) not in names_played_by_hand,
            block.id == new_id(block),  # as an import made it
            (block.person, name(block)) in people,
        )

    sharing: dict[str, list[int]] = defaultdict(list)
    for place, block in unclear.items():
        if block.id:
            sharing[block.id].append(place)
    return [max(places, key=claim) for places in sharing.values()]


def _with_people(blocks: Sequence[Booking], new_ids: Mapping[int, str]) -> tuple[Booking, ...]:
    """Gives the added blocks their ids, and decides whose they are.

    One with the name of another block is the same person's. Any other is a new person's, so it loses the person and the
    photo of the block that it was copied from.
    """
    settled = {place: block for place, block in enumerate(blocks) if place not in new_ids}
    photos_in_use = {block.photo_id for block in settled.values() if block.photo_id}
    called: dict[str, list[Booking]] = defaultdict(list)
    for block in filter(names_somebody, settled.values()):
        called[name(block)].append(block)
    for place in sorted(new_ids, key=lambda place: new_ids[place]):
        block = blocks[place]
        first = next((other for other in called[name(block)] if may_be_from_one_town(other, block)), None)
        block = block.model_copy(update={"id": new_ids[place], "person": first.person_id if first else ""})
        settled[place] = block.without_photo() if not first and block.photo_id in photos_in_use else block
        if names_somebody(block):
            called[name(block)].append(block)
    return tuple(settled[place] for place in range(len(blocks)))
