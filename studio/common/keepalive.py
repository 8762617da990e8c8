"""Makes a TCP connection notice that the other end has lost power or had its cable pulled.

Such a peer sends nothing to say that it has gone. Left alone, an idle connection to it stays open
for ever, and one with unacknowledged data stays open for a quarter of an hour.
"""

import contextlib
import socket
import sys

DEAD_PEER_SECONDS = 5

# Python has no names for these two. They are from ws2ipdef.h and from netinet/tcp.h.
WINDOWS_TCP_MAXRT = 5
MACOS_TCP_RXT_CONNDROPTIME = 0x80


def notice_dead_peer(connection: socket.socket, unacknowledged_seconds: int = DEAD_PEER_SECONDS) -> None:
    """Has reads and writes fail once the peer has not answered for five seconds, or has left data unacknowledged.

    An idle connection is probed every second. The peer's operating system answers the probes, so
    a program that is merely slow keeps its connection. On Linux, one that has stopped reading
    loses it too, `unacknowledged_seconds` after its buffers are full.
    """
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 1)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, DEAD_PEER_SECONDS - 1)
    # No probes are sent while data waits to be acknowledged, so that wait needs its own limit.
    if sys.platform == "darwin":
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPALIVE, 1)
        connection.setsockopt(socket.IPPROTO_TCP, MACOS_TCP_RXT_CONNDROPTIME, unacknowledged_seconds)
    elif sys.platform == "win32":
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 1)
        with contextlib.suppress(OSError):  # Wine lacks it, and a connection without it is better than none.
            connection.setsockopt(socket.IPPROTO_TCP, WINDOWS_TCP_MAXRT, unacknowledged_seconds)
    else:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 1)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, unacknowledged_seconds * 1000)
