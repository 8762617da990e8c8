"""Debian's Chromium, driven through its DevTools protocol."""

import base64
import json
import os
import signal
import subprocess
import urllib.request

from PySide6.QtGui import QImage
from websockets.sync.client import connect

from tests.support import IS_ROOT, PATIENCE, TIED_TO_PARENT, until

FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync --no-proxy-server --remote-debugging-port=0"
IN_A_WINDOW = "--kiosk --test-type --window-position=0,0 --window-size=1920,1080"


class Browser:
    def __init__(self, profile, desktop=None):
        """It is headless, unless it is given the environment of a 1080p display, which it then fills."""
        flags = [
            *FLAGS.split(),
            f"--user-data-dir={profile}",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        flags += ["--no-sandbox"] if IS_ROOT else []
        flags += IN_A_WINDOW.split() if desktop else ["--headless"]
        command = [*TIED_TO_PARENT, "chromium", *flags, "about:blank"]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True, env=desktop)
        note = profile / "DevToolsActivePort"
        port = until(lambda: note.exists() and note.read_text().partition("\n")[0])
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        tabs = until(
            lambda: [t for t in json.load(direct.open(f"http://127.0.0.1:{port}/json")) if t["type"] == "page"]
        )
        self._socket = connect(
            tabs[0]["webSocketDebuggerUrl"], max_size=None, proxy=None, ping_interval=None
        ).__enter__()
        if not desktop:
            self.call("Emulation.setDeviceMetricsOverride", width=1920, height=1080, deviceScaleFactor=1, mobile=False)
            self.call("Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._socket.recv(PATIENCE))):
            pass
        return answer.get("result", {})

    def open(self, url):
        self.call("Page.navigate", url=url)
        self.wait_for(url)

    def wait_for(self, url):
        """Until that page has drawn its first frame."""
        until(lambda: self.value(f"location.href == '{url}' && counts.drawn > 0") is True)

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True).get("result", {}).get("value")

    def picture(self):
        """What a compositor would get from the page, alpha included.

        Chromium may never answer if one page replaces another meanwhile, so `wait_for` the last of them first.
        """
        png = base64.b64decode(until(lambda: self.call("Page.captureScreenshot", optimizeForSpeed=True).get("data")))
        return QImage.fromData(png).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def close(self):
        self._socket.close()
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
