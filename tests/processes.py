"""Real processes for benchmarks and fault runs, and what they are using."""

import contextlib
import os
import re
import subprocess
import threading
from pathlib import Path

from studio.osc.transport.network import read_address
from tests.support import TIED_TO_PARENT, until

LOCAL = ("--listen", "127.0.0.1:0")
FULL_SIZE = ("--geometry", "1920x1080+0+0")


@contextlib.contextmanager
def running(*command, **options):
    words = [*TIED_TO_PARENT, *map(str, command)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def x_server(folder, size="1920x1080"):
    with running("Xvfb", "-displayfd", 1, "-screen", 0, f"{size}x24", "-noreset", "-fbdir", folder) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()
        server.wait()


@contextlib.contextmanager
def sound_server(folder):
    """PulseAudio, with the devices Desk and Floor, which can be recorded. Gives the environment that reaches it."""
    env = os.environ | {"PULSE_SERVER": f"unix:{folder}/pulse", "HOME": str(folder), "XDG_RUNTIME_DIR": f"{folder}/run"}
    (folder / "run").mkdir(exist_ok=True)
    sinks = [
        f"--load=module-null-sink sink_name={name} rate=48000 norewinds=1 sink_properties=device.description={name}"
        for name in ("Desk", "Floor")
    ]
    socket = f"--load=module-native-protocol-unix socket={folder}/pulse auth-anonymous=1"
    with running(
        "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=0", *sinks, socket, env=env
    ):
        until(lambda: subprocess.run(["pactl", "info"], env=env, capture_output=True).returncode == 0)
        yield env


def address_of(process):
    return read_address(re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0])


def usage_of(pid):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    megabytes = {name: int(status[key].split()[0]) // 1024 for name, key in (("MB", "VmRSS"), ("peak MB", "VmHWM"))}
    return megabytes | {"threads": int(status["Threads"]), "handles": len(list(Path(f"/proc/{pid}/fd").iterdir()))}


def _summed_over_family(measure, pid):
    """Over the process and all its living descendants."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        children = [
            child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
        ]
        return measure(Path(f"/proc/{pid}")) + sum(_summed_over_family(measure, child) for child in children)
    return 0


def cpu_seconds(pid):
    """Of the process and all its living descendants."""

    def ticks(process):
        return sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13]))

    return _summed_over_family(ticks, pid) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def watching_memory(pid):
    """Gives a list that grows by ten readings a second, in MB. The libraries that its children map count only once."""

    def pages(process):
        _, resident, shared, *_ = map(int, (process / "statm").read_text().split())
        return resident if process.name == str(pid) else resident - shared

    def watch():
        while not ended.wait(0.1):
            readings.append(_summed_over_family(pages, pid) * os.sysconf("SC_PAGE_SIZE") >> 20)

    readings, ended = [], threading.Event()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield readings
    finally:
        ended.set()
