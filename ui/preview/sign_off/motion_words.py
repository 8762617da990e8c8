"""Says what a way in or out does, in a few plain words."""

from ui.graphics.theme.motions import Motion, Way
from ui.preview.controls.ease_curves import ease_label


def motion_in_words(motion: Motion | None, way: Way) -> str:
    """Gives words such as "0.5 s after 0.2 s, from 0% opacity, 40 px below, ease out"."""
    if motion is None:
        return "the usual one"
    across, down = motion.move
    pose = [
        f"{motion.opacity:.0%} opacity" if motion.opacity != 1 else "",
        f"{abs(across):g} px to the {'right' if across > 0 else 'left'}" if across else "",
        f"{abs(down):g} px {'below' if down > 0 else 'above'}" if down else "",
        f"{motion.scale:.0%} size" if motion.scale != 1 else "",
        f"{abs(motion.turn):g}° {'clockwise' if motion.turn > 0 else 'anticlockwise'}" if motion.turn else "",
    ]
    after = f" after {round(motion.delay, 3):g} s" if motion.delay else ""
    change = f"{'from' if way == 'enter' else 'to'} {', '.join(filter(None, pose))}" if any(pose) else "holds still"
    if not motion.seconds:
        return f"cuts {change}{after}" if any(pose) else f"cuts{after}"
    return f"{round(motion.seconds, 3):g} s{after}, {change}, {ease_label(motion.ease).lower()}"
