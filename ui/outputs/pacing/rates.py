"""Says how a monitor's refresh rate fits the show's frame rate."""

from studio.settings.board_settings import RATES

_SAME_RATE = 0.0001  # Two crystals that are meant to be the same differ by up to this share.
_CLOSE_RATE = 0.002  # 60 Hz is this close to 59.94, which only a switcher can tell apart.


def refreshes_per_frame(hertz: float, show_fps: float) -> int:
    """Gives for how many refreshes each picture stays. Only a whole number makes even motion."""
    return max(1, round(hertz / show_fps))


def frame_rate_on(hertz: float, show_fps: float) -> float:
    """Gives the rate at which frames are made for a monitor. It is exactly the show's, if the monitor allows that."""
    if _mismatch(hertz, show_fps) <= _SAME_RATE:
        return show_fps
    return hertz / refreshes_per_frame(hertz, show_fps)


def warning_of_rate(monitor: str, hertz: float, show_fps: float, feeds_a_switcher: bool) -> str:
    """Gives a warning if the monitor's rate does not suit the show's, or else ""."""
    tolerance = _SAME_RATE if feeds_a_switcher else _CLOSE_RATE
    if _mismatch(hertz, show_fps) <= tolerance:
        return ""
    wanted_hertz = show_fps if show_fps >= RATES["50"] else show_fps * 2
    suited = [name for name, rate in RATES.items() if _mismatch(hertz, float(rate)) <= tolerance]
    other_cure = f", or the board's fps to {suited[-1]} if the studio runs at that" if suited else ""
    return (
        f"Monitor {monitor} runs at {_rounded(hertz)} Hz and the show at {_rounded(show_fps)} frames a second, so "
        f"motion will judder on air. Set the monitor to {_rounded(wanted_hertz)} Hz in the system's display "
        f"settings{other_cure}."
    )


def _mismatch(hertz: float, show_fps: float) -> float:
    return abs(hertz / refreshes_per_frame(hertz, show_fps) / show_fps - 1)


def _rounded(rate: float) -> str:
    return f"{round(rate, 2):g}"
