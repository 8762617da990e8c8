"""Debian's Chromium, headless, driven through its DevTools protocol."""

import base64
import json
import os
import signal
import subprocess
import urllib.request

from PySide6.QtGui import QImage
from websockets.sync.client import connect

from tests.support import PATIENCE, until

FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync --no-proxy-server --remote-debugging-port=0"


class Browser:
    def __init__(self, profile):
        flags = [
            *FLAGS.split(),
            f"--user-data-dir={profile}",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["chromium", *flags, "about:blank"], stderr=subprocess.DEVNULL, start_new_session=True
        )
        note = profile / "DevToolsActivePort"
        port = until(lambda: note.exists() and note.read_text().partition("\n")[0])
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        tabs = until(
            lambda: [t for t in json.load(direct.open(f"http://127.0.0.1:{port}/json")) if t["type"] == "page"]
        )
        self._socket = connect(
            tabs[0]["webSocketDebuggerUrl"], max_size=None, proxy=None, ping_interval=None
        ).__enter__()
        self.call("Emulation.setDeviceMetricsOverride", width=1920, height=1080, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._socket.recv(PATIENCE))):
            pass
        return answer.get("result", {})

    def open(self, url):
        self.call("Page.navigate", url=url)
        until(lambda: self.value(f"location.href == '{url}' && counts.drawn > 0") is True)

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True).get("result", {}).get("value")

    def picture(self):
        """What a compositor would get from the page, alpha included."""
        # While one page is replacing another, there is nothing to capture.
        png = base64.b64decode(until(lambda: self.call("Page.captureScreenshot", optimizeForSpeed=True).get("data")))
        return QImage.fromData(png).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def close(self):
        self._socket.close()
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
