"""Plays seeded games on the board, and finds any frame that is not true.

What is true comes from the rules' own pieces, and not from the view that the board is sent.
"""

import functools
import itertools
import random
import re
from dataclasses import replace

from studio.games.chest import MAX_CHESTS
from studio.games.game import Game, Phase
from studio.show.public_view import offline_view
from tests.support import rules
from ui.graphics.clip import Clip
from ui.graphics.engine.sprite_kinds import Composite, Text
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.shared.stage import Framing
from ui.graphics.soundtrack import sound_of

LAYOUTS = ("full", "strip", "wall", "tall", "host")
FRAME_SECONDS = 1 / 59.94

_AMOUNT = re.compile(r"\$(\d[\d,]*)")


def seeded_game(seed):
    """Gives every step of a game. Even seeds play Boardwalk, and every third has changed rules."""
    dice = random.Random(seed)
    name = ("boardwalk", "chest")[seed % 2]
    game_rules = rules(name, **(_changed_rules(name, dice) if seed % 3 == 0 else {}))
    steps = [Game.start(game_rules, game_rules.draw_loading(dice.shuffle))]
    luck = dice.choice((0, 0.5, 1))
    while not (game := steps[-1]).finished:
        if game.can_demonstrate:
            steps.append(game.demonstrate())
        elif game.phase is Phase.REVEAL:
            steps.append(game.settle())
        elif game.phase is Phase.OFFER:
            steps.append(game.play("stop" if dice.random() < 0.15 else "continue"))
        else:
            steps.append(game.play(_lucky_move(game, dice, luck)))
    return steps


def _changed_rules(name, dice):
    amounts = [hundreds * 100 for hundreds in dice.sample(range(1, 200), 25)]
    if name == "chest":
        values = amounts[: dice.randint(2, MAX_CHESTS)]
        return {
            "values": values,
            "jump_at": dice.choice((20_000, 33_300, 50_000)),
            "ties_continue": dice.random() < 0.5,
        }
    return {"street": [*amounts[: dice.randint(5, 18)], "BOARDWALK", *amounts[-dice.randint(5, 7) :]]}


def _lucky_move(game, dice, luck):
    """With luck, chooses a safe move, and often the lowest safe chest, so that games reach the jump and the win."""
    moves = [choice.move for choice in game.pieces.choices() if choice.available]
    safe = [move for move in moves if game.play(move).pieces.bank]
    if not safe or dice.random() > luck:
        return dice.choice(moves)
    if game.rules.game == "chest" and dice.random() < 0.7:
        return min(safe, key=lambda move: game.play(move).pieces.bank)
    return dice.choice(safe)


def _held_by(game):
    pieces, game_rules = game.pieces, game.rules
    held = {pieces.bank, game_rules.top_prize, game.winnings}
    if game_rules.game == "boardwalk":
        return held | set(game_rules.amounts.values())
    picks = {chest: pick for pick, chest in enumerate(pieces.opened, 1)}
    return held | {
        game_rules.worth(value, picks.get(chest, pieces.multiplier)) for chest, value in enumerate(pieces.loading, 1)
    }


class Viewer:
    """Reads the amounts in the frames of one layout."""

    def __init__(self, loaded_theme, layout):
        self.renderer = Renderer(loaded_theme, Framing(layout), 18)
        self._parts_of = functools.cache(lambda composite: self._texts(loaded_theme.parts_of(composite)))

    def _texts(self, draws):
        texts = []
        for draw in draws:
            if isinstance(draw.sprite, Text):
                texts.append(draw.sprite)
            elif isinstance(draw.sprite, Composite):
                texts += self._parts_of(draw.sprite)
        return texts

    def amounts_in(self, moment):
        """Gives the amounts that are drawn whole, and those that are drawn a character at a time, as the bank is."""
        texts = self._texts(self.renderer.draw_list(moment))
        whole = " ".join(text.text for text in texts if len(text.text) > 1)
        spelt = "".join(text.text if text.is_amount and len(text.text) == 1 else " " for text in texts)
        return tuple({int(figures.replace(",", "")) for figures in _AMOUNT.findall(words)} for words in (whole, spelt))


def _views(steps, reveal_ms):
    return [offline_view(game, count, "Alex Example") | {"reveal_ms": reveal_ms} for count, game in enumerate(steps, 1)]


def _frames_of_beats(steps, timings, dice):
    """Yields the index of a step with the moment of each of its frames. Now and then the next TAKE cuts one short."""
    views = _views(steps, dice.choice((1800, 1800, 600, 2500)))
    unhurried = Clip(views, timings)
    lengths = [rest - start + 0.1 for start, rest in zip(unhurried.starts, unhurried.rests, strict=True)]
    lengths = [length * dice.uniform(0.05, 1) if dice.random() < 0.2 else length for length in lengths]
    clip = Clip(views, timings, times=[0, *itertools.accumulate(lengths[:-1])])
    for index, length in enumerate(lengths):
        for frame in range(int(length / FRAME_SECONDS)):
            yield index, clip.moment(clip.starts[index] + frame * FRAME_SECONDS)


def untrue_amounts(viewer, seed):
    """Gives how many frames a seeded game has, and a line for each beat that shows an amount that it does not hold."""
    steps = seeded_game(seed)
    held = [_held_by(game) for game in steps]
    frames, found = 0, {}
    for index, moment in _frames_of_beats(steps, viewer.renderer.timings, random.Random(seed)):
        frames += 1
        before, after = steps[max(0, index - 1)], steps[index]
        true = held[max(0, index - 1)] | (held[index] if moment.since_reveal >= 0 else set())
        if _jumps(before, after):
            true.add(after.rules.jump_at)
        whole, spelt = viewer.amounts_in(moment)
        counting = [
            amount for amount in spelt if before.pieces.bank < amount < after.pieces.bank and amount not in true
        ]
        if untrue := (whole | spelt - set(counting[:1] if moment.since_reveal >= 0 else ())) - true:
            found.setdefault(index, f"Seed {seed}, {after.beats[-1]} at {moment.time:.2f} s shows {sorted(untrue)}")
    return frames, list(found.values())


def _jumps(before, after):
    if after.rules.game != "chest":
        return False
    tops = [game.pieces.public_fields()["board"].count(after.rules.top_prize) for game in (before, after)]
    return tops[1] > tops[0]


def chests_given_away(viewer, seed):
    """Gives a line for each opening that would look or sound different if the chest held something else."""
    steps = seeded_game(seed)
    timings = viewer.renderer.timings
    dice = random.Random(seed)
    found = []
    for index, (before, after) in enumerate(itertools.pairwise(steps)):
        if len(after.pieces.opened) == len(before.pieces.opened):
            continue
        chest = after.pieces.opened[-1]
        hidden = [value for number, value in enumerate(before.pieces.loading, 1) if number not in before.pieces.opened]
        reveal_ms = dice.choice((1800, 600))
        witnessed = []
        for value in sorted({min(hidden), max(hidden), dice.choice(hidden)}):
            reloaded = replace(before, pieces=before.pieces.with_value_behind(chest, value))
            clip = Clip(_views([*steps[:index], reloaded, reloaded.play(chest)], reveal_ms), timings)
            witnessed.append(_before_the_reveal(viewer, clip, reveal_ms / 1000))
        if any(other != witnessed[0] for other in witnessed):
            found.append(f"Seed {seed}, pick {len(after.pieces.opened)} depends on the chest before its lid opens")
    return found


def _before_the_reveal(viewer, clip, reveal):
    times = [frame * FRAME_SECONDS for frame in range(int(reveal / FRAME_SECONDS) + 1)]
    moments = [clip.moment(clip.starts[-1] + time) for time in (*times, reveal - 0.001)]
    sound = sound_of(moments[0], clip.timings)
    heard = [cue for cue in sound.cues if cue[0] < reveal], sound.bed, sound.gain
    return [viewer.renderer.draw_list(moment) for moment in moments], heard
