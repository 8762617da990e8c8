"""docs/osc.md is held to the code, and the npm package `osc` reads all that we send."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from studio.app.running_show import RunningShow
from studio.common.files.user_files import check_model
from studio.games.registry import beat_names
from studio.osc import addresses
from studio.osc.console.feedback import example_facts, facts_of, pattern_of
from studio.osc.transport.packets import parse
from studio.osc.transport.port import Port
from studio.settings.show_settings import Settings
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import LockRemotes
from tests.osc.command_addresses import COMMAND_ADDRESSES
from tests.support import IN_ORDER, NODE_MODULES, Clock, Peer, played, until

PAGE = (Path(__file__).parents[2] / "docs/osc.md").read_text("utf-8")


def first_column(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    table = re.search(r"(?m)(^\|.*\n)+", section)[0]
    return {name for cell in re.findall(r"(?m)^\|([^|]*)", table) for name in re.findall(r"`([^`]+)`", cell)}


def test_the_page_lists_every_address_field_and_cue_and_no_others():
    sent = {value for name, value in vars(addresses).items() if name.isupper() and isinstance(value, str)} - {
        addresses.START
    }
    assert first_column("Commands") == COMMAND_ADDRESSES
    assert {re.sub("NAME$", "", address) for address in first_column("What is sent")} == sent - COMMAND_ADDRESSES
    fields = {
        *played("boardwalk"),
        *played("chest"),
        "unsaved",
        "began",
        "ended",
        "standby",
        "waiting",
        "name_card",
        "recap",
        "currency",
    }
    assert first_column("The state") == fields
    assert first_column("Cues") == {beat for beat in beat_names() if not beat.startswith("demo-")}
    assert first_column("Feedback") | fields >= {pattern_of(name) for name in example_facts()}
    assert first_column("Feedback") <= {pattern_of(name) for name in example_facts()}


def test_the_recipe_for_companion_uses_only_addresses_that_exist():
    for address in re.findall(r"`(/studio/[^`]+)`", PAGE.partition("\n## A Companion page\n")[2]):
        name = address.removeprefix(addresses.NOW)
        assert name in example_facts() or pattern_of(address) in COMMAND_ADDRESSES, address


def test_feedback_reaches_each_section_and_chest_and_says_what_is_open(table):
    def facts(*names):
        return [facts_of(table.snapshot)[name] for name in names]

    table.do(Start("boardwalk"))
    table.play("6 5")
    assert facts("street/12/text", "street/12/removed", "street/11/token", "street/13/face") == ["$12,000", 1, 1, 2]
    assert facts("can/stop", "can/roll", "can/take", "take/text") == [1, 0, 0, ""]
    table.do(Start("chest", loading=IN_ORDER))
    table.play("5 continue")
    table.do(Propose(2))
    assert facts("chests/5/text", "chests/2/text", "chests/2/pending", "board/1/safe", "board/3/safe") == [
        "$5,000",
        "",
        1,
        0,
        1,
    ]
    assert facts("can/pick/5", "can/pick/6", "can/pick/11", "take/text") == [0, 1, 0, "open chest B"]
    table.do(LockRemotes(True))
    assert facts("locked", "can/take", "can/pick/6") == [1, 0, 0]


READ_WITH_OSC_JS = """
const osc = require(process.argv[1]);
const packets = require("fs").readFileSync(0, "utf8").trim().split("\\n");
const read = hex => osc.readPacket(new Uint8Array(Buffer.from(hex, "hex")), {metadata: true});
console.log(JSON.stringify(packets.map(read)));
"""


@pytest.mark.linux("Node.js")
def test_companions_parser_reads_every_packet_as_we_meant_it(tmp_path, peer, closing, monkeypatch):
    sent, send = set(), Port.send
    monkeypatch.setattr(Port, "send", lambda port, packet, to: sent.add(packet) or send(port, packet, to))
    here = str(peer.address)
    data = {
        "osc": {"listen": "127.0.0.1:0", "send": here, "feedback": here},
        "destination": {"desk": {"address": here, "rehearsal": True}},
        "cue": [{"on": "start", "to": "desk", "send": "/go", "args": [-7, "{contestant}", "", "{top_prize}"]}],
    }
    with RunningShow(
        tmp_path, check_model(Settings, data, "test"), live=False, shuffle=list.sort, clock=(clock := Clock())
    ) as running_show:
        closing(Peer()).ask(running_show.address, "/studio/monitor", "all")
        peer.ask(running_show.address, "/studio/nö")
        for game, moves in (("boardwalk", "6 5 stop demo 2"), ("chest", "9 continue 1")):
            running_show.submit(Start(game, "Zoë 😀 مثال")).result()
            for move in moves.split():
                for command in [Press.DEMO] if move == "demo" else [Propose(move), Take()]:
                    running_show.submit(command).result()
                clock.now += 1
                if running_show.snapshot.view["phase"] == "reveal":
                    running_show.submit(Take()).result()
        until(lambda: any(b"/studio/traffic" in packet for packet in sent.copy()))
    node = ["node", "-e", READ_WITH_OSC_JS, NODE_MODULES / "osc"]
    theirs = json.loads(subprocess.check_output(node, input="\n".join(packet.hex() for packet in sent).encode()))
    ours = [(message.address, list(message.arguments)) for packet in sent for message in parse(packet)]
    assert [(message["address"], [argument["value"] for argument in message["args"]]) for message in theirs] == ours
    assert {argument["type"] for message in theirs for argument in message["args"]} == {"i", "s"}
    assert {"/".join(address.split("/")[:3]) for address, _ in ours} == {
        "/go",
        *(f"/studio/{name}" for name in ("state", "cue", "now", "query", "reply", "traffic")),
    }
