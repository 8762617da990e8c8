"""Makes one way in or out from another, and says how it is written in theme.toml."""

from typing import Any

from studio.common.files.toml_editor import Key, KeyChanges, value_at
from studio.settings.board_settings import MAX_CANVAS_SIDE
from ui.graphics.theme.motions import Motion, Way

WAY_WORDS: dict[Way, str] = {"enter": "entrance", "leave": "exit"}
MAX_MOVE = MAX_CANVAS_SIDE  # that can be typed
STARTING_POINTS = ("Fade", "Rise", "Slide", "Pop", "Cut")

_RISE = 60  # pixels
_SLIDE = 320
_POP_SCALE = 0.4
_USUAL_SECONDS = Motion.model_fields["seconds"].default


def starting_point(name: str, way: Way, old: Motion, is_on_the_left: bool) -> Motion:
    """Gives one of the `STARTING_POINTS` with the old motion's timing. A slide is by the nearer side of the canvas."""
    is_in = way == "enter"
    poses: dict[str, dict[str, Any]] = {
        "Fade": {"ease": "in-out"},
        "Rise": {"move": (0, _RISE if is_in else -_RISE)},
        "Slide": {"move": (-_SLIDE if is_on_the_left else _SLIDE, 0)},
        "Pop": {"scale": _POP_SCALE, "ease": "overshoot" if is_in else "anticipate"},
        "Cut": {"seconds": 0, "ease": "linear"},
    }
    shared = {"opacity": 0, "delay": old.delay, "seconds": old.seconds or _USUAL_SECONDS}
    return Motion(**shared | {"ease": "out" if is_in else "in"} | poses[name])


def mirrored_motion(motion: Motion | None) -> Motion | None:
    return motion and motion.model_copy(update={"move": (-motion.move[0], motion.move[1]), "turn": -motion.turn})


def allowed_move(*distances: float) -> tuple[int, ...]:
    return tuple(max(-MAX_MOVE, min(MAX_MOVE, round(distance))) for distance in distances)


def scaled_motion(motion: Motion, scale: float) -> Motion:
    return motion.model_copy(update={"move": allowed_move(*(distance * scale for distance in motion.move))})


def table_of(motion: Motion) -> dict[str, Any]:
    """Gives a motion's keys as a person would write them: its length, and whatever else does something."""

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return [plain(one) for one in value]
        return value if isinstance(value, str) else int(value) if value == int(value) else round(value, 3)

    fields = Motion.model_fields
    return {key: plain(value) for key, value in motion if key == "seconds" or value != fields[key].default}


def writing_motion(own: dict[str, Any], key: Key, motion: Motion) -> KeyChanges:
    """Gives the changes that put a motion at `key`. One that is there is changed key by key, to keep comments."""
    table, written = table_of(motion), value_at(own, key)
    if not written:
        return {key: table}
    old = table_of(Motion(**written))
    changed = [name for name in table | old if table.get(name) != old.get(name)]
    # The length is always there, and comes first, because a table that was emptied would be taken out.
    return {(*key, name): table.get(name) for name in ("seconds", *changed)}
