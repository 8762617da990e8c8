"""The steps of notes, incidents, corrected names and checks of a chest's card. They are as pure as reducer.py's."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.show.asides import Aside, CheckChestCard, CorrectName, Incident, Note, NoteWords
from studio.show.state import ShowState, Step


def reduce_aside(state: ShowState, aside: Aside) -> Step:
    match aside:
        case Note(text):
            return Step(state, f"Note: {text}" if text else "Time stamped for a note")
        case NoteWords(text):
            return Step(state, f"Words for that note: {text}")
        case Incident(text, holds):
            if holds:
                return Step(state.with_carried_over(hold=True), f"Incident: {text}. On hold")
            return Step(state, f"Incident: {text}")
        case CorrectName():
            return _correct_name(state, aside)
        case CheckChestCard(matched):
            return _check_chest_card(state, matched)


def _correct_name(state: ShowState, correction: CorrectName) -> Step:
    if state.history and state.history.number == correction.game:
        state = replace(state, history=state.history.renamed(correction.name))
    was = correction.was or "no name"
    return Step(state, f"The name in game {correction.game} was corrected from {was} to {correction.name}")


def _check_chest_card(state: ShowState, matched: bool) -> Step:
    history = state.in_hand()
    opening = history.latest_opening
    if not history.physical or opening is None:
        raise Refused("No physical chest has been opened, so there is no card to check.")
    checked = replace(
        history,
        chest_cards_matched={**history.chest_cards_matched, opening.seq: matched},
        differing_card=history.differing_card if matched else state.seq,
    )
    verdict = "The card matched the board" if matched else "The card DID NOT MATCH the board"
    return Step(replace(state, history=checked), f"{verdict}. {opening.game.pieces.describe_played()}")
