import contextlib
import dataclasses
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
from tests.pictures import STILL_THEME, differing, picture, wait_until_still
from tests.support import ANY_PORT, PATIENCE, Clock, assert_refused, played, studio, until
from tests.videos import number_shown, numbered, write_video
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.theme.reading import read_theme
from ui.graphics.video.light_copy import light_copy_of, make_light_copy
from ui.outputs.browser.feed import WebFeed
from ui.outputs.browser.pages import Frame
from ui.outputs.browser.server import MAX_PAGES, WebServer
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
        board = launch("board", "--listen", "127.0.0.1:0", "--screen", "none", "--web", web, "--theme", STILL_THEME)
        board.web = board.others[0]
        peer.show(board.address, view)
        return board

    return start


def drawn_ahead(theme, *views, **more):
    """Draws each at 1080p. That also fills the disk cache, which on a new machine takes longer than a test waits."""
    return [picture(theme, view, height=1080, **more) for view in views]


def matches(seen, wanted):
    """Under a thousandth of the colour and alpha values differ visibly."""
    return max(differing(seen, wanted, 24), differing(key_of(seen), key_of(wanted), 24)) < VALUES / 1000


@pytest.mark.linux("Debian's Chromium")
@pytest.mark.parametrize(
    ("query", "framing"),
    [("", Framing()), ("?layout=strip&transparent=1", Framing("strip", True)), ("?layout=host", Framing("host"))],
)
def test_the_page_opens_on_the_present_picture_as_qt_draws_it(serve, browser, still_theme, query, framing):
    wanted, another = drawn_ahead(still_theme, OFFER, played("boardwalk", "1 1 4"), framing=framing)
    board = serve()
    browser.open(f"http://{board.web}/{query}")
    assert matches(browser.picture(), wanted)
    assert not matches(browser.picture(), another)
    loaded = browser.value("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert set(loaded) == {f"http://{board.web}/{script}.js" for script in ("videos", "drawing", "player")}


@pytest.mark.linux("Debian's Chromium")
def test_a_frame_in_mid_animation_matches_too(browser, still_theme, qtbot, closing):
    clock = Clock()
    frame_clock = FrameClock(still_theme, Framing("full", True), 50, 1080, clock)
    server = closing(WebServer(ANY_PORT, (), Framing("full", True)))
    WebFeed(frame_clock, server)
    frame_clock.show_state(read_state(played("boardwalk", "6 5 continue")))
    wait_until_still(qtbot, frame_clock, clock)
    # The clock stands still between steps, so a page that joined after a step's only frame would never get another.
    browser.call("Page.navigate", url=f"http://{server.address}/")
    qtbot.waitUntil(lambda: matches(browser.picture(), frame_clock.image), timeout=PATIENCE * 1000)
    frame_clock.show_state(read_state(played("boardwalk", "6 5 continue 3")))
    for seconds in (0.3, 1.1, 0.8):
        clock.now += seconds
        wanted = Renderer(still_theme, Framing("full", True), 1080, frame_clock.renderer.sprites)
        for _ in wanted.bake_for([frame_clock.player.moment(math.floor(clock.now * 50) / 50)]):
            pass  # The clock stands still, so no later frame would replace a stand-in.
        qtbot.waitSignal(frame_clock.painted, timeout=PATIENCE * 1000).wait()
        qtbot.waitUntil(lambda: matches(browser.picture(), frame_clock.image), timeout=PATIENCE * 1000)
    clock.now += 60
    wait_until_still(qtbot, frame_clock, clock)


@pytest.mark.linux("Debian's Chromium")
def test_slants_covers_and_silhouettes_match_on_another_canvas(browser, loaded_theme, qtbot, closing, monkeypatch):
    def scene(canvas, moment, stage):
        canvas.cover("backdrop", stage.size)
        canvas.at(300, 300).slanted(Art("panel", 400, 200), (0.9, 0.3), (-0.6, 0.8))
        canvas.at(700, 500).slanted(Art("panel", 400, 200), (-0.7, 0.1), (0.4, 1.1))
        canvas.at(400.5, 800, 1.3, 0.7).silhouette("#ff4000", Art("panel", 400, 200))
        canvas.at(opacity=0.4).cover("glow", stage.size)

    monkeypatch.setattr("ui.graphics.renderer.compose", scene)
    monkeypatch.setitem(
        loaded_theme.theme.layouts, "full", dataclasses.replace(loaded_theme.theme.layout("full"), width=1001)
    )
    server = closing(WebServer(ANY_PORT, (), Framing()))
    frame_clock = FrameClock(loaded_theme, Framing(), 50)
    WebFeed(frame_clock, server)
    browser.call("Page.navigate", url=f"http://{server.address}/")
    browser.call("Emulation.setDeviceMetricsOverride", width=1001, height=1080, deviceScaleFactor=1, mobile=False)
    try:
        wanted = Renderer(loaded_theme, Framing()).picture(None)
        qtbot.waitUntil(lambda: matches(browser.picture(), wanted), timeout=PATIENCE * 1000)
    finally:
        browser.call("Emulation.setDeviceMetricsOverride", width=1920, height=1080, deviceScaleFactor=1, mobile=False)


@pytest.fixture
def moving_theme(tmp_path, qapp):
    folder = tmp_path / "theme"
    write_video(folder / "art" / "backdrop", numbered(30), "h264")
    sting = numbered(100, alpha=160)
    for pixels in sting:
        pixels[:, :32] = 0
    write_video(folder / "art" / "sting-offer", sting, "prores")
    (folder / "theme.toml").touch()
    for video in read_theme(folder).videos.values():  # A board's own converter gives way to every other process.
        make_light_copy(video, lambda done, total: None)
    return folder


@pytest.mark.linux("Debian's Chromium")
def test_the_page_plays_the_backdrop_at_rest_though_the_board_itself_is_keyed(launch, peer, browser, moving_theme):
    flags = ("--screen", "none", "--web", "127.0.0.1:0", "--transparent", "--theme", moving_theme)
    board = launch("board", "--listen", "127.0.0.1:0", *flags)
    peer.show(board.address, OFFER | {"visible": False})
    browser.open(f"http://{board.others[0]}/?transparent=0")
    seen = set()
    until(lambda: seen.add(number_shown(browser.picture())) or len(seen & set(range(30))) >= 4)


@pytest.mark.linux("Debian's Chromium")
def test_the_page_shows_the_frames_of_backdrop_and_sting_that_are_due(browser, moving_theme, qtbot, closing):
    loaded_theme, clock = LoadedTheme(moving_theme), Clock()
    frame_clock = FrameClock(loaded_theme, Framing(), 50, 1080, clock)
    server = closing(WebServer(ANY_PORT, (), Framing()))
    WebFeed(frame_clock, server)
    server.set_videos({name: light_copy_of(video) for name, video in loaded_theme.theme.videos.items()})
    frame_clock.show_state(read_state(played("boardwalk", "6") | {"mode": "live"}))
    frame_clock.show_state(read_state(OFFER))
    clock.now += 3.11
    moment = frame_clock.player.moment(math.floor(clock.now * 50) / 50)
    for _ in frame_clock.renderer.bake_for([moment]):
        pass  # The clock stands still, so no later frame would replace a stand-in.
    browser.call("Page.navigate", url=f"http://{server.address}/")
    wanted = Renderer(loaded_theme, Framing()).picture(moment)
    qtbot.waitUntil(lambda: matches(browser.picture(), wanted), timeout=PATIENCE * 1000)
    until(lambda: browser.value("pacer.currentTime > 0 && !pacer.paused"))  # or two videos would halve its frame rate
    frame_clock.deleteLater()


@pytest.mark.linux("Debian's Chromium")
def test_it_holds_its_picture_while_the_board_is_away_and_reconnects(serve, browser, still_theme):
    chest = played("chest", "A") | {"mode": "live"}
    *_, wanted = drawn_ahead(still_theme, OFFER, chest)
    board = serve()
    browser.open(f"http://{board.web}/")
    held = browser.picture()
    board.kill()
    board.wait()
    with socket.create_server((board.web.host, board.web.port)) as dead:
        dead.settimeout(PATIENCE)
        dead.accept()[0].close()  # the page has noticed, and is trying again
    assert differing(browser.picture(), held, 0) == 0
    serve(chest, board.web)
    until(lambda: matches(browser.picture(), wanted))


@pytest.mark.linux("Debian's Chromium")
def test_a_stalled_page_delays_no_other(serve, browser, peer, still_theme):
    won = played("boardwalk", "6 5 continue 2") | {"mode": "live"}
    *_, wanted = drawn_ahead(still_theme, OFFER, won)
    board = serve()
    browser.open(f"http://{board.web}/")
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect((board.web.host, board.web.port))
    with connect(f"ws://{board.web}/frames", sock=stalled, max_queue=1, max_size=None, close_timeout=0.1):
        peer.show(board.address, won)
        until(lambda: matches(browser.picture(), wanted))


def test_it_serves_only_its_own_files_and_takes_no_orders(serve, peer):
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


def test_the_ack_counts_the_pages_that_are_watching(serve, peer):
    board = serve()
    assert peer.query(board.address)["pages"] == 0
    with connect(f"ws://{board.web}/frames", proxy=None, max_size=None, close_timeout=0.1):
        until(lambda: peer.query(board.address)["pages"] == 1)
    until(lambda: peer.query(board.address)["pages"] == 0)


def test_serving_beyond_loopback_needs_a_list_of_viewers():
    assert_refused(studio("board", "--listen", ANY_PORT, "--web", Address("0.0.0.0", 0)), "--allow")


@pytest.mark.linux("Debian's Chromium")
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


def test_a_name_that_is_not_ours_is_refused_unless_it_is_allowed(closing):
    server = closing(WebServer(ANY_PORT, (), Framing(), ["graphics.example"]))
    server.start(lambda framing: None)

    def status(host):
        connection = closing(http.client.HTTPConnection(server.address.host, server.address.port, timeout=PATIENCE))
        connection.request("GET", "/", headers={"Host": host})
        return connection.getresponse().status

    hosts = ["elsewhere.example", "127.0.0.1.elsewhere.example:80", "localhost:9380", "Graphics.example:9380"]
    assert list(map(status, hosts)) == [403, 403, 200, 200]


def test_pages_that_have_stalled_give_up_their_places(closing):
    server = closing(WebServer(ANY_PORT, (), Framing()))
    server.start(lambda framing: None)
    request = (
        f"GET /frames HTTP/1.1\r\nHost: {server.address}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )

    def open_and_stall():
        page = closing(socket.create_connection((server.address.host, server.address.port), PATIENCE))
        page.sendall(request.encode())
        return int(page.recv(1000).split()[1])

    assert [open_and_stall() for _ in range(MAX_PAGES + 1)] == [101] * MAX_PAGES + [503]
    until(lambda: not server.watched_framings())
    assert open_and_stall() == 101


@pytest.mark.linux("Debian's Chromium")
def test_the_saved_waiting_page_opens_a_board_that_starts_later(serve, browser, still_theme, tmp_path):
    board = serve()
    with contextlib.closing(http.client.HTTPConnection(board.web.host, board.web.port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/keep-trying.html?layout=strip")
        (tmp_path / "saved.html").write_bytes(connection.getresponse().read())
    board.kill()
    board.wait()
    with socket.create_server((board.web.host, board.web.port)) as dead:
        dead.settimeout(PATIENCE)
        browser.call("Page.navigate", url=(tmp_path / "saved.html").as_uri())
        dead.accept()[0].close()
    serve(OFFER, board.web)
    browser.wait_for(f"http://{board.web}/?layout=strip&transparent=0")
    wanted = picture(still_theme, OFFER, framing=Framing("strip"), height=1080)
    until(lambda: matches(browser.picture(), wanted))
