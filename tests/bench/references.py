"""The least that any program could do, to set beside the product: `references.py commit|serial|window|flood ...`."""

import os
import socket
import sqlite3
import sys
import time


def committer(path):
    db = sqlite3.connect(path)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE entries (body)")

    def commit(body):
        with db:
            db.execute("INSERT INTO entries VALUES (?)", (body,))

    return commit


def commit_and_echo(port, path):
    commit = committer(path)
    while True:
        packet, sender = port.recvfrom(65536)
        commit(packet)
        port.sendto(packet, sender)


def commit_a_line(port, path, terminal, to):
    commit, line = committer(path), os.open(terminal, os.O_RDONLY | os.O_NOCTTY)
    while True:
        commit(read := os.read(line, 80))
        port.sendto(read, ("127.0.0.1", int(to)))


def flood(port, to, seconds):
    """Good commands, as fast as they will go."""
    until = time.monotonic() + float(seconds)
    while time.monotonic() < until:
        port.sendto(b"/studio/show\0\0\0\0", ("127.0.0.1", int(to)))


def change_colour(port):
    from PySide6.QtCore import QSocketNotifier
    from PySide6.QtGui import QColor, QPalette
    from PySide6.QtWidgets import QApplication, QWidget

    app, window = QApplication([]), QWidget()
    window.setGeometry(0, 0, 1920, 1080)
    window.show()
    notifier = QSocketNotifier(port.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: (window.setPalette(QPalette(QColor(port.recv(99).decode()))), window.repaint()))
    app.exec()


if __name__ == "__main__":
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    listener.bind(("127.0.0.1", 0))
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    parts = {"commit": commit_and_echo, "serial": commit_a_line, "window": change_colour, "flood": flood}
    parts[sys.argv[1]](listener, *sys.argv[2:])
