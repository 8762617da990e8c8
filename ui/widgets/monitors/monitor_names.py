"""Gives each monitor a name that means the same monitor tomorrow.

Windows and macOS name a monitor by its model, and number identical ones in the order in which they were found, as in
"Wall (1)" and "Wall (2)". That order can change, which would swap a key with its fill. So such a monitor is known here
by its serial number. If that does not tell them apart either, it is known by its place on the desktop.
"""

import re
from collections.abc import Sequence

from PySide6.QtGui import QScreen


def monitors_by_name(screens: Sequence[QScreen]) -> dict[str, QScreen]:
    return {_lasting_name(screen, screens): screen for screen in screens}


def find_monitor(name: str, screens: Sequence[QScreen]) -> QScreen | None:
    """Finds a monitor by its lasting name, the system's name for it, its model or its serial number, in any case."""
    for lasting_name, screen in monitors_by_name(screens).items():
        for known_name in (lasting_name, screen.name(), screen.model(), screen.serialNumber()):
            if known_name and known_name.casefold() == name.casefold():
                return screen
    return None


def describe_risk_of_swapping(name: str, screens: Sequence[QScreen]) -> str:
    """Gives a warning if `name` could mean another of these monitors after a restart, or else ""."""
    screen = find_monitor(name, screens)
    if screen is None:
        return ""
    lasting_name = _lasting_name(screen, screens)
    is_numbered = name.casefold() == screen.name().casefold() != lasting_name.casefold()
    fits_several = sum(find_monitor(name, [other]) is not None for other in screens) > 1
    if not (is_numbered or fits_several):
        return ""
    return f"Monitor {name} has an identical twin, and a restart can swap them. Choose it as {lasting_name} instead."


def _lasting_name(screen: QScreen, screens: Sequence[QScreen]) -> str:
    twins = [other for other in screens if other is not screen and _unnumbered(other) == _unnumbered(screen)]
    if not twins:
        return screen.name()
    serial_number = screen.serialNumber()
    if serial_number and sum(other.serialNumber() == serial_number for other in screens) == 1:
        return serial_number
    corner = screen.geometry().topLeft()
    return f"{_unnumbered(screen)} at {corner.x()},{corner.y()}"


def _unnumbered(screen: QScreen) -> str:
    return re.sub(r" \(\d+\)$", "", screen.name())
