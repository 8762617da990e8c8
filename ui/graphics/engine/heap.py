"""Lowers a board's memory use, by keeping the C library from holding on to memory that we have freed.

Only Linux's glibc needs this. Elsewhere both functions do nothing.
"""

import ctypes
import functools
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


@functools.cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap_among_threads() -> None:
    """Makes all threads use one heap. Otherwise each would have its own, full of a video's freed frames."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_freed_memory() -> None:
    """Returns free heap to the system. Dropped sprites leave holes, which new ones of other sizes cannot fill."""
    if glibc := _glibc():
        glibc.malloc_trim(0)
