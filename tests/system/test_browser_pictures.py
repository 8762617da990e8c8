"""Moving pictures in the browser source."""

import contextlib
import math

import pytest

from tests.browser import Browser
from tests.pictures import differing
from tests.support import ANY_PORT, PATIENCE, Clock, played
from tests.videos import numbered, write_video
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.video.light_copy import light_copy_of, make_light_copy
from ui.outputs.browser.feed import WebFeed
from ui.outputs.browser.server import WebServer
from ui.outputs.frame_clock import FrameClock

THEME = """format = 2
frames.plate = { corner = 16 }
[layouts.bare]
canvas = [1920, 1080]
[layouts.bare.game]
badge = { picture = "badge", box = [100, 100, 600, 600], opacity = 0.7 }
plate = { picture = "plate", box = [800, 200, 900, 500] }
"""
BARE = Framing("bare", transparent=True)
EDGE_VALUES = 20_000  # The smaller picture has 600,000.


@pytest.mark.linux("Debian's Chromium")
def test_the_page_shows_the_still_and_then_the_frame_that_is_due(tmp_path, qtbot, closing):
    folder = tmp_path / "theme"
    frames = numbered(30, size=(128, 72))
    for pixels in frames:
        pixels[:12, :12] = 0
    write_video(folder / "art" / "bare" / "badge", frames, "png")
    write_video(folder / "art" / "plate", frames, "png")
    (folder / "theme.toml").write_text(THEME)
    loaded_theme, clock = LoadedTheme(folder), Clock()
    frame_clock = FrameClock(loaded_theme, BARE, 50, 1080, clock)
    server = closing(WebServer(ANY_PORT, (), BARE))
    WebFeed(frame_clock, server)
    frame_clock.show_state(read_state(played("boardwalk", "6 5 continue 1") | {"mode": "live"}))  # which shades them
    clock.now += 0.91
    moment = frame_clock.player.moment(math.floor(clock.now * 50) / 50)
    for _ in frame_clock.renderer.bake_for([moment]):
        pass  # The clock stands still, so no later frame would replace a stand-in.
    still = Renderer(loaded_theme, BARE._replace(rests=True)).picture(moment)
    moving = Renderer(loaded_theme, BARE).picture(moment)
    assert differing(still, moving) > 10 * EDGE_VALUES
    with contextlib.closing(Browser(tmp_path)) as browser:
        browser.call("Page.navigate", url=f"http://{server.address}/")
        qtbot.waitUntil(lambda: differing(browser.picture(), still) < EDGE_VALUES, timeout=PATIENCE * 1000)
        for video in loaded_theme.theme.videos.values():
            make_light_copy(video, lambda done, total: None)
        server.set_videos({name: light_copy_of(video) for name, video in loaded_theme.theme.videos.items()})
        qtbot.waitUntil(lambda: differing(browser.picture(), moving) < EDGE_VALUES, timeout=PATIENCE * 1000)
    frame_clock.deleteLater()
