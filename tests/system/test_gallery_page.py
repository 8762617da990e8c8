"""The gallery's page in Chromium, with real consoles."""

import contextlib
import json
import signal
import subprocess

import pytest

from studio.common.resources import ASSETS
from studio.common.timecode import RATES, frame_of, label_of
from studio.rundown.store import save_rundown
from studio.show.booking import Booking
from tests.browser import Browser
from tests.processes import LOCAL
from tests.support import free_address, freeze, until
from tests.system.test_take_over import TO_THE_OFFER, kill, play, take_over, wait_until_level

pytestmark = pytest.mark.linux("Debian's Chromium")

MARKUP = "<img src=x onerror=alert(1)><b>Zoë</b> Example"
LONG = "Maximiliana Featherstonehaugh-Example-Sampleton"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with contextlib.closing(Browser(tmp_path_factory.mktemp("chromium"))) as browser:
        yield browser


@pytest.fixture
def console(launch, tmp_path, peer):
    def start(folder, *flags, web=None):
        web = web or free_address()
        flags = ("--show", tmp_path / folder, *LOCAL, "--send", peer.address, "--web", web, *flags)
        process = launch("console", "--headless", *flags, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert process.stdout.readline() == f"The gallery's page is at http://{web}/\n"
        process.web = web
        return process

    return start


def text_of(browser, element):
    return browser.value(f"document.getElementById('{element}').textContent")


def until_it_says(browser, element, text):
    until(lambda: text_of(browser, element) == text)


def until_it_follows(browser, console):
    until(lambda: browser.value("location.host") == str(console.web) and text_of(browser, "mode") == "LIVE")


def until_it_knows_of(browser, console):
    until(lambda: browser.value("otherPages") == [str(console.web)])


def test_the_page_shows_the_day_at_every_size_and_says_when_the_console_freezes(console, browser, peer, tmp_path):
    (tmp_path / "main").mkdir()
    (tmp_path / "main/show.toml").write_text("reveal_ms = 200")
    names = [MARKUP, LONG, *(f"Example {number}" for number in range(38))]
    lines = [Booking(episode=str(101 + at // 5), game="boardwalk", contestant=name) for at, name in enumerate(names)]
    save_rundown(tmp_path / "main", lines)
    main = console("main")
    browser.call("Page.navigate", url=f"http://{main.web}/")
    until_it_says(browser, "mode", "REHEARSAL")
    play(peer, main, ["next"], *TO_THE_OFFER, ["continue"], ["take"], ["roll", 2])
    until_it_says(browser, "take-stakes", "WINS $100,000")
    assert (text_of(browser, "game-name"), text_of(browser, "next-name")) == (MARKUP, LONG)
    assert browser.value("document.querySelectorAll('img').length") == 0
    win = bytes.fromhex(json.loads((ASSETS / "colours.json").read_bytes())["win"]["fill"][1:])
    assert browser.value("getComputedStyle(byId('take')).backgroundColor") == f"rgb{tuple(win)}"

    for width, height in ((390, 844), (1024, 768), (1920, 1080)):
        browser.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False
        )
        assert browser.value("document.documentElement.scrollWidth") <= width
        assert browser.value("byId('stakes').getBoundingClientRect().bottom") <= height
    until(lambda: browser.value("byId('order-window').scrollHeight <= byId('order-window').clientHeight"))
    until(lambda: browser.value("Array.from(document.fonts, font => font.status)") == ["loaded", "loaded"])
    loaded = browser.value("performance.getEntriesByType('resource').map(entry => new URL(entry.name).host)")
    assert set(loaded) == {str(main.web)}

    play(peer, main, ["take"])
    until(lambda: browser.value("document.querySelector('.total').textContent") == "$100,000")
    timecode = text_of(browser, "timecode")
    until(lambda: text_of(browser, "timecode") != timecode)
    for rate in RATES:
        for label in ("00:00:59:20", "00:09:59:20", "23:59:59:20"):
            start = frame_of(label, rate)
            in_the_page = browser.value(f"labelAfter('{label_of(start, rate)}', 70, {float(RATES[rate])})")
            assert in_the_page == label_of(start + 70, rate)

    freeze(main)
    until_it_says(browser, "mode", "NO CONSOLE")
    until_it_says(browser, "timecode", "--:--:--:--")
    assert "This page has lost the console" in browser.value("document.body.innerText")
    main.send_signal(signal.SIGCONT)
    until_it_says(browser, "mode", "REHEARSAL")


def test_the_page_follows_a_take_over_from_a_dead_console_and_the_way_back(console, browser, peer, tmp_path):
    mirror = tmp_path / "mirror"
    main = console("main", "--live", "--mirror", mirror)
    spare = console("spare", "--standby", mirror)
    play(peer, main, ["start/chest", "Sam Example"])
    browser.call("Page.navigate", url=f"http://{spare.web}/")
    until_it_follows(browser, main)
    until_it_knows_of(browser, spare)
    seal = text_of(browser, "digest")
    wait_until_level(peer, spare, main)

    kill(main)
    until_it_says(browser, "mode", "NO CONSOLE")
    take_over(spare)
    until_it_follows(browser, spare)
    assert [text_of(browser, element) for element in ("game-name", "notices")] == ["Sam Example", "On hold"]
    assert (len(seal), text_of(browser, "digest")) == (64, seal)

    main = console("main", "--mirror", mirror, web=main.web)
    until_it_knows_of(browser, main)
    wait_until_level(peer, main, spare)
    take_over(main)
    until_it_follows(browser, main)
