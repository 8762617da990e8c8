"""Lets a thread wait on standard input while the rest of the program carries on."""

import os
import sys

_WINDOWS_STANDARD_INPUT = -10


def take_standard_input() -> int:
    """Returns a private descriptor for what was standard input, which is empty from now on. Call it only once.

    Windows lets one call at a time use a pipe. Some libraries, NumPy's among them, look at standard input as they are
    loaded, and so would hang for as long as another thread was waiting to read it.
    """
    private = os.dup(0)
    empty = os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, 0)
    os.close(empty)
    if sys.platform == "win32":  # In a program with no terminal, `dup2` does not tell Windows itself.
        import ctypes
        import msvcrt

        ctypes.windll.kernel32.SetStdHandle(_WINDOWS_STANDARD_INPUT, ctypes.c_void_p(msvcrt.get_osfhandle(0)))
    return private
