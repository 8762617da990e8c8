"""Says what a way in or out does, in a few plain words."""

from ui.graphics.theme.motions import Motion, Way
from ui.preview.controls.ease_curves import ease_label
from ui.preview.editing.motions import WAY_WORDS


def motion_in_words(motion: Motion | None, way: Way) -> dict[str, str]:
    """Gives a motion's pose, its timing and its ease, each under the name by which a comparison lists it."""
    names = [f"{WAY_WORDS[way]} {part}" for part in ("pose", "timing", "ease")]
    if motion is None:
        return dict.fromkeys(names, "the usual one")
    return dict(zip(names, (_pose(motion, way), _timing(motion), ease_label(motion.ease).lower()), strict=True))


def _pose(motion: Motion, way: Way) -> str:
    across, down = motion.move
    parts = [
        f"{100 * motion.opacity:g}% opacity" if motion.opacity != 1 else "",
        f"{abs(across):g} px {'right' if across > 0 else 'left'}" if across else "",
        f"{abs(down):g} px {'down' if down > 0 else 'up'}" if down else "",
        f"{100 * motion.scale:g}% size" if motion.scale != 1 else "",
        f"{abs(motion.turn):g}° {'clockwise' if motion.turn > 0 else 'anticlockwise'}" if motion.turn else "",
    ]
    return f"{'from' if way == 'enter' else 'to'} {', '.join(filter(None, parts))}" if any(parts) else "holds still"


def _timing(motion: Motion) -> str:
    length = f"takes {round(motion.seconds, 3):g} s" if motion.seconds else "cuts"
    return f"waits {round(motion.delay, 3):g} s, then {length}" if motion.delay else length
