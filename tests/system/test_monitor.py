import json
import subprocess

from tests.support import IN_ORDER, STUDIO, assert_refused, studio


def test_the_monitor_shows_both_ways_and_each_refusal_and_never_a_loading(launch, spawn, peer, tmp_path):
    process = launch("console", "--headless", "--show", tmp_path, "--listen", "127.0.0.1:0", "--send", peer.address)
    watching = spawn(*STUDIO, "monitor", "--console", process.address, "--json", stderr=subprocess.PIPE)
    assert "Watching" in watching.stderr.readline()
    peer.ask(process.address, "/studio/start/chest", "\x1b[2J", ",".join(map(str, IN_ORDER[::-1])))
    peer.ask(process.address, "/studio/roll", 4)
    peer.send(process.address, b"junk")
    lines = []
    while sum(bool(line["refusal"]) for line in lines) < 2:
        lines.append(json.loads(watching.stdout.readline()))
    assert [line["message"] for line in lines if line["way"] == "in"][:2] == [
        '/studio/start/chest "\\u001b[2J" (hidden)',
        "/studio/roll 4",
    ]
    assert "/studio/cue/start 1" in [line["message"] for line in lines if line["way"] == "out"]
    first, second = sorted(line["refusal"] for line in lines if line["refusal"])
    assert ("not a roll" in first, second.startswith("Dropped, because")) == (True, True)
    assert "10000,9000" not in json.dumps(lines)


def test_with_no_console_it_says_so(peer):
    assert_refused(studio("monitor", "--console", peer.address), "No console answers")
