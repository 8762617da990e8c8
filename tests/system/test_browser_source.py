import contextlib
import http.client
import json
import math
import queue
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from studio.osc.transport.network import Address
from tests.browser import Browser
from tests.pictures import differing, picture, wait_until_still
from tests.support import ANY_PORT, PATIENCE, Clock, assert_refused, played, studio, until
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.outputs.browser.feed import WebFeed
from ui.outputs.browser.server import Frame, WebServer
from ui.outputs.frame_clock import FrameClock
from ui.outputs.keying import key_of

OFFER = played("boardwalk", "6 5") | {"mode": "live", "contestant": "<i>Zoë</i> Example"}
VALUES = 3 * 1920 * 1080


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with contextlib.closing(Browser(tmp_path_factory.mktemp("chromium"))) as browser:
        yield browser


@pytest.fixture
def serve(launch, peer):
    def start(view=OFFER, web="127.0.0.1:0"):
        board = launch("board", "--listen", "127.0.0.1:0", "--screen", "none", "--web", web)
        board.web = board.others[0]
        peer.show(board.address, view)
        return board

    return start


def matches(seen, wanted):
    """Under a thousandth of the colour and alpha values differ visibly."""
    return max(differing(seen, wanted, 24), differing(key_of(seen), key_of(wanted), 24)) < VALUES / 1000


@pytest.mark.parametrize(
    ("query", "framing"),
    [("", Framing()), ("?layout=strip&transparent=1", Framing("strip", True)), ("?layout=host", Framing("host"))],
)
def test_the_page_opens_on_the_present_picture_as_qt_draws_it(serve, browser, loaded_theme, query, framing):
    board = serve()
    browser.open(f"http://{board.web}/{query}")
    assert matches(browser.picture(), picture(loaded_theme, OFFER, framing=framing, height=1080))
    assert not matches(
        browser.picture(), picture(loaded_theme, played("boardwalk", "6 6"), framing=framing, height=1080)
    )
    loaded = browser.value("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert loaded == [f"http://{board.web}/player.js"]


def test_a_frame_in_mid_animation_matches_too(browser, loaded_theme, qtbot, closing):
    clock = Clock()
    frame_clock = FrameClock(loaded_theme, Framing("full", True), 50, 1080, clock)
    server = closing(WebServer(ANY_PORT, (), Framing("full", True)))
    WebFeed(frame_clock, server)
    frame_clock.show_state(read_state(played("boardwalk", "6 5 continue")))
    wait_until_still(qtbot, frame_clock, clock)
    frame_clock.show_state(read_state(played("boardwalk", "6 5 continue 3")))
    browser.call("Page.navigate", url=f"http://{server.address}/")
    for seconds in (0.3, 1.1, 0.8):
        clock.now += seconds
        wanted = Renderer(loaded_theme, Framing("full", True), 1080, frame_clock.renderer.sprites)
        for _ in wanted.bake_for([frame_clock.player.moment(math.floor(clock.now * 50) / 50)]):
            pass  # The clock stands still, so no later frame would replace a stand-in.
        qtbot.waitSignal(frame_clock.painted, timeout=PATIENCE * 1000).wait()
        qtbot.waitUntil(lambda: matches(browser.picture(), frame_clock.image), timeout=PATIENCE * 1000)
    clock.now += 60
    wait_until_still(qtbot, frame_clock, clock)


def test_it_holds_its_picture_while_the_board_is_away_and_reconnects(serve, browser, loaded_theme):
    board = serve()
    browser.open(f"http://{board.web}/")
    held = browser.picture()
    board.kill()
    board.wait()
    with socket.create_server((board.web.host, board.web.port)) as dead:
        dead.settimeout(PATIENCE)
        dead.accept()[0].close()  # the page has noticed, and is trying again
    assert differing(browser.picture(), held, 0) == 0
    chest = played("chest", "A") | {"mode": "live"}
    serve(chest, board.web)
    until(lambda: matches(browser.picture(), picture(loaded_theme, chest, height=1080)))


def test_a_stalled_page_delays_no_other(serve, browser, peer, loaded_theme):
    board = serve()
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect((board.web.host, board.web.port))
    with connect(f"ws://{board.web}/frames", sock=stalled, max_queue=1, max_size=None, close_timeout=0.1):
        browser.open(f"http://{board.web}/")
        won = played("boardwalk", "6 5 continue 2") | {"mode": "live"}
        peer.show(board.address, won)
        until(lambda: matches(browser.picture(), picture(loaded_theme, won, height=1080)))


def test_it_serves_only_its_own_two_files_and_takes_no_orders(serve, peer):
    board = serve()

    def status(path):
        connection = http.client.HTTPConnection(board.web.host, board.web.port, timeout=PATIENCE)
        connection.request("GET", path)
        with contextlib.closing(connection):
            return connection.getresponse().status

    paths = [
        "/",
        "/player.js",
        "/../pyproject.toml",
        "/%2e%2e/themes/default/theme.toml",
        "/index.html",
        "/?layout=wide",
    ]
    assert [status(path) for path in paths] == [200, 200, 404, 404, 404, 400]
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{board.web}/frames", origin="http://elsewhere.example", proxy=None).__enter__()
    with connect(f"ws://{board.web}/frames", proxy=None, max_size=None, close_timeout=0.1) as page:
        page.send(json.dumps({"seq": 99, "visible": False}))
        page.recv(PATIENCE)
    assert peer.query(board.address)["seq"] == OFFER["seq"]


def test_serving_beyond_loopback_needs_a_list_of_viewers():
    assert_refused(studio("board", "--listen", ANY_PORT, "--web", Address("0.0.0.0", 0)), "--allow")


def test_frames_that_arrive_together_are_each_given_a_frame_of_the_page(browser, closing):
    server = closing(WebServer(ANY_PORT, (), Framing()))
    opened = queue.SimpleQueue()
    server.start(opened.put)
    browser.call("Page.navigate", url=f"http://{server.address}/")
    opened.get(timeout=PATIENCE)
    browser.value("var asked = []; requestAnimationFrame = (draw) => asked.push(draw)")
    for count in range(1, 6):
        server.publish(Framing(), Frame((1920, 1080), []))
        until(lambda count=count: browser.value("counts.received") == count)
    drawn = [browser.value("asked.splice(0).forEach((draw) => draw()); counts.drawn") for _ in range(4)]
    assert drawn == [1, 2, 3, 3]  # and the page falls no further behind than that
