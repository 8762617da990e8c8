"""Keeps the C library from holding on to memory that we have freed, for the target on a board's memory.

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
    """There would be a heap for each thread, each full of a video's freed frames."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_freed_memory() -> None:
    """Sprites that are dropped leave holes in the heap, which new ones of other sizes cannot fill."""
    if glibc := _glibc():
        glibc.malloc_trim(0)
