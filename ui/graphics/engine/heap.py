"""Keeps a board's memory low, and Python's garbage collector from making its frames late.

Only Linux's glibc holds on to memory that we have freed. Elsewhere the two functions that deal with that do nothing.
"""

import ctypes
import functools
import gc
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h
_OBJECTS_BETWEEN_RARE_COLLECTIONS = 100_000  # It counts those made less those freed, so steady play stays below it.


@functools.cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap_among_threads() -> None:
    """Makes all threads use one heap. Otherwise each would have its own, full of a video's freed frames."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def collect_garbage_rarely() -> None:
    """Collects garbage now, and from now on only rarely.

    A collection walks every queued plan, which can take longer than a frame. Play leaves almost no garbage.
    """
    gc.collect()
    gc.set_threshold(_OBJECTS_BETWEEN_RARE_COLLECTIONS)


def give_back_freed_memory() -> None:
    """Returns free heap to the system. Dropped sprites leave holes, which new ones of other sizes cannot fill."""
    if glibc := _glibc():
        glibc.malloc_trim(0)
