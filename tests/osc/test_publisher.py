"""Real sockets, on a clock that the test moves."""

import json
import socket
import threading

import pytest

from studio.common.processes.runtime import Runtime
from studio.osc.console.feedback import facts_of
from studio.osc.console.publisher import Publisher
from studio.osc.console.sender import OscSender
from studio.osc.transport import network
from studio.osc.transport.network import Address, is_allowed, read_sender
from studio.osc.transport.packets import Message
from studio.osc.transport.port import Port
from studio.show.booking import Booking
from studio.show.commands import Propose, Start, Take
from studio.show.console_commands import PickUp
from studio.show.rulings import Award
from tests.support import ANY_PORT, Clock, Peer, pick, until


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def publish(table, closing, clock):
    def make(send=(), feedback=(), at_take=(), **options):
        sender = closing(OscSender(Port(ANY_PORT), **options))
        publisher = closing(
            Publisher(sender, table.snapshot, send, feedback, table.log, lambda *rival: None, Runtime(clock), at_take)
        )
        table.controller.listen(publisher.publish)
        publisher.tick()
        return publisher

    return make


def after(seconds, clock, publisher, peer):
    clock.now += seconds
    publisher.tick()
    return [heard if "cue" in heard[0] else heard[0] for heard in peer.waiting()]


def test_the_state_repeats_every_quarter_second(publish, peer, clock):
    publisher = publish([peer.address])
    peer.waiting()
    assert after(0.24, clock, publisher, peer) == []
    assert after(0.02, clock, publisher, peer) == ["/studio/state"]


def test_a_cue_follows_its_state_with_1_and_then_0_once(publish, table, peer, clock):
    publisher = publish([peer.address])
    peer.waiting()
    table.do(Start("boardwalk"))
    assert after(0, clock, publisher, peer) == ["/studio/state", ("/studio/cue/start", 1)]
    assert after(0.11, clock, publisher, peer) == [("/studio/cue/start", 0)]
    assert after(0.2, clock, publisher, peer) == ["/studio/state"]


def test_a_cue_fired_again_quickly_is_released_first(publish, table, peer):
    publish([peer.address])
    table.do(Start("boardwalk"), Start("chest"))
    assert [heard[1] for heard in peer.waiting() if "cue" in heard[0]] == [1, 0, 1]


def test_a_subscription_lasts_ten_seconds(publish, peer, clock):
    publisher = publish()
    publisher.subscribe(network.Peer(peer.address.host, peer.address.port))
    assert after(9.9, clock, publisher, peer) == ["/studio/state"] * 2
    assert after(0.3, clock, publisher, peer) == []


def test_feedback_is_flat_on_change_and_whole_every_second(publish, table, peer, clock):
    publisher = publish(at_take=[peer.address])
    table.do(Start("boardwalk"), Propose(6))
    peer.waiting()
    table.do(Take())
    changed = dict(peer.waiting())
    assert (changed["/studio/now/bank"], changed["/studio/now/bank/text"]) == (6000, "$6,000")
    assert "/studio/now/title" not in changed
    assert "/studio/now/title" in after(1, clock, publisher, peer)


def test_a_closed_port_and_a_name_that_hangs_delay_no_other_output(publish, table, peer):
    (gone := Peer()).close()
    give_up = threading.Event()

    def resolve(name):
        give_up.wait()
        raise socket.gaierror

    publisher = publish([gone.address, Address("lights.invalid", 9), peer.address], resolve=resolve)
    table.do(Start("chest"))
    assert peer.next_json("/studio/state", lambda state: state["game"])["game"] == "chest"
    give_up.set()
    until(lambda: publisher.health()[1].detail == "name not found")


def test_a_board_is_judged_by_its_acks(publish, table, peer, clock):
    publisher = publish([peer.address])

    def ack(**fields):
        body = json.dumps({"name": "Wall", "show": table.view["show"], "epoch": 1, "seq": 0} | fields)
        publisher.hear_ack(Message("/studio/ack", (body,)), network.Peer(peer.address.host, peer.address.port))
        return publisher.health()[0].detail

    assert ack() == "in step"
    clock.now += 4
    assert (publisher.health()[0].light, publisher.health()[0].detail) == ("bad", "silent 4 s")
    assert ack(show="another") == "on another show"
    table.do(Start("chest"))
    assert ack() == "out of step"
    assert ack(seq=1) == "in step"
    assert ack(seq=1, late=3) == "in step, 3 late"
    ack(seq=1, fault="No monitor.")
    assert publisher.health()[0].advice == "Wall: No monitor."


def test_an_address_is_not_said_to_have_been_sent_to_until_it_has(publish, peer, clock):
    publisher = publish()
    publisher.send_to([peer.address], (), ())
    assert publisher.health()[0].detail == "nothing sent yet"
    after(0.25, clock, publisher, peer)
    assert publisher.health()[0].detail == "sent, no reply"


def test_only_loopback_and_listed_senders_are_allowed():
    senders = [read_sender("10.0.0.0/24")]
    assert [is_allowed(ip, senders) for ip in ("127.0.0.1", "10.0.0.9", "10.0.1.9")] == [True, True, False]


def test_the_shown_bank_waits_for_the_reveal_and_a_gone_fact_goes_dark(publish, table, peer, clock):
    def facts(seconds):
        after(seconds, clock, publisher, peer)
        return dict(peer.heard)

    publisher = publish(feedback=[peer.address])
    table.do(Start("boardwalk"), Propose(6), Take())
    assert (facts(1.7)["/studio/now/bank/shown"], facts(0.2)["/studio/now/bank/shown"]) == (0, 6000)
    table.do(Start("chest"))
    peer.waiting()
    peer.heard.clear()
    assert (facts(1)["/studio/now/street/6/token"], facts(0)["/studio/now/street/6/text"]) == (0, "")


def test_a_pick_up_gives_the_hometown_of_the_contestant_that_it_shows(table):
    for name, town in (("Alex Example", "Sampleton"), ("Sam Example", "Mockford")):
        table.do(Start("boardwalk", booking=Booking(game="boardwalk", contestant=name, hometown=town)), Award(1))
    table.do(PickUp(1))
    assert pick(facts_of(table.snapshot), "contestant hometown") == ("Alex Example", "Sampleton")
