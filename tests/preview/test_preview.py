import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QImage

from studio.app.running_show import RunningShow
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Start
from tests.pictures import differing, picture
from tests.preview.designer import seen
from tests.support import ANY_PORT, played
from ui.graphics.gallery import gallery_items
from ui.graphics.scenes.compose import Framing
from ui.outputs.keying import VideoSignal
from ui.preview.panels.export import ExportKind


def type_game(qtbot, window, line):
    window.source.moves.clear()
    qtbot.keyClicks(window.source.moves, line)
    qtbot.keyClick(window.source.moves, Qt.Key.Key_Return)
    qtbot.keyClick(window, Qt.Key.Key_End)


def test_it_fits_a_laptop_and_opens_every_moment_of_the_gallery_on_its_poster(qtbot, window):
    assert (window.width(), window.height()) == (1366, 700)
    for item in gallery_items():
        assert (window.source.arguments[1], window.transport.playing) == (item.name, False)
        poster = item.poster_time(item.clip(window.theme.theme.design.timings))
        assert window.transport.time == pytest.approx(poster, abs=0.04)
        assert window.viewport.moment.state.game == item.game
        qtbot.keyClick(window, Qt.Key.Key_Down)


def test_play_pause_step_and_loop(qtbot, window, clock):
    transport = window.transport
    transport.fps.setCurrentText("25")
    qtbot.keyClick(window, Qt.Key.Key_Space)
    assert (transport.playing, transport.time) == (True, 0)  # from the beginning, and not from the poster
    clock.now += 1
    transport.tick()
    for key, time in [("Space", 1), ("Right", 1.04), ("Left", 1), ("Left", 0.96), ("Home", 0), ("Left", 0)]:
        qtbot.keyClick(window, Qt.Key[f"Key_{key}"])
        assert (transport.playing, window.viewport.moment.time) == (False, pytest.approx(time))
    for looping in (False, True):
        transport.loop.setChecked(looping)
        transport.play_button.click()
        clock.now += 60
        transport.tick()
        assert (transport.playing, transport.time == 0) == (looping, looping)


def test_a_typed_game_shows_and_a_bad_one_is_explained(qtbot, window, loaded_theme):
    type_game(qtbot, window, "chest A continue C")
    type_game(qtbot, window, "chest A A")
    assert "Move 2" in window.source.note.text()
    image = seen(window)
    wanted = picture(loaded_theme, played("chest", "A continue C"), height=image.height(), clock=window.transport.time)
    assert differing(image, wanted) == 0


def test_views_backgrounds_and_guides(qtbot, window, wait, tmp_path):
    type_game(qtbot, window, "boardwalk 6")
    view = window.view

    def sky_and_tile(switch, choice):
        switch.buttons[choice].click()
        image = seen(window)
        return [
            image.pixelColor(image.width() * x // 100, image.height() * y // 100).name()
            for x, y in ((50, 20), (32, 90))
        ]

    window.editor.choose_layout("strip")
    assert sky_and_tile(view.signals, VideoSignal.KEY) == ["#000000", "#ffffff"]
    sky, tile = sky_and_tile(view.signals, VideoSignal.FILL)
    assert sky == "#000000" != tile
    assert sky_and_tile(view.signals, VideoSignal.COMPOSITE) in (["#70747c", tile], ["#52565e", tile])
    still = QImage(40, 30, QImage.Format.Format_RGB32)
    still.fill(QColor("#804020"))
    still.save(str(tmp_path / "camera.jpg"), "PNG")
    view.use_footage(tmp_path / "camera.jpg")
    wait(lambda: view.backgrounds.currentText() == "Over camera.jpg")
    view.use_footage(tmp_path / "missing.png")
    wait(lambda: "missing.png cannot be read" in window.notice.text.text())
    assert sky_and_tile(view.signals, VideoSignal.COMPOSITE) == ["#804020", tile]
    for guide in filter(QAction.isVisible, view.guides.values()):
        before = seen(window)
        guide.trigger()
        assert differing(seen(window), before)


def test_a_saved_theme_shows_and_a_broken_one_keeps_the_last_picture(qtbot, window, wait, tmp_path):
    type_game(qtbot, window, "boardwalk 6")
    folder = tmp_path / "mine"
    window.theme_bar.copy_to(folder)
    wait(lambda: window.theme.folder == folder)
    before = seen(window)
    (folder / "theme.toml").write_text('[street]\nbands = ["#000"]')
    wait(lambda: differing(seen(window), before))
    good = window.viewport.loaded_theme
    (folder / "theme.toml").write_text('[street]\nbands = ["plaid"]')
    wait(lambda: "street.bands" in window.fault.text())
    assert window.viewport.loaded_theme is good
    (folder / "art" / "tokken.png").touch()
    (folder / "theme.toml").write_text("")
    wait(lambda: window.fault.text().startswith(f"art{os.sep}tokken.png is not used"))


def test_it_follows_a_console_and_changes_nothing(window, wait, tmp_path):
    with RunningShow(tmp_path, Settings(osc=OscSettings(listen=ANY_PORT, send=())), live=True) as running_show:
        window.source.follow(running_show.address)
        running_show.submit(Start("chest", "Sam Example"))
        wait(lambda: window.viewport.moment and window.viewport.moment.state.contestant == "Sam Example")
        assert (running_show.snapshot.view["seq"], [row.name for row in running_show.health()]) == (
            1,
            ["Journal", "Spare"],
        )


def test_the_only_thing_that_it_sends_is_a_subscription(window, wait, peer):
    window.source.follow(peer.address)
    wait(lambda: peer.waiting() and len(peer.heard) >= 2)
    assert set(peer.heard) == {("/studio/subscribe",)}
    assert "No console is answering" in window.source.note.text()


def test_exporting_the_frame_in_view(qtbot, window, wait, loaded_theme, tmp_path):
    type_game(qtbot, window, "boardwalk 6 5")
    window.editor.choose_layout("strip")
    window.exports.export(tmp_path / "frame")
    wait(lambda: window.exports.job.note.text() == "Wrote frame.png")
    wanted = picture(
        loaded_theme, played("boardwalk", "6 5"), framing=Framing("strip"), height=1080, clock=window.transport.time
    )
    assert differing(QImage(str(tmp_path / "frame.png")), wanted, 0) == 0


def test_a_review_copy_is_asked_for_at_its_own_rate(window, tmp_path, monkeypatch):
    exports, asked = window.exports, []
    monkeypatch.setattr(exports.job, "start", lambda arguments, *notes: asked.extend(arguments))
    assert not exports.rates.isEnabled()
    exports.kinds.setCurrentText("Review copy (H.264)")
    exports.rates.setCurrentText("59.94i")
    exports.burn_timecode.click()
    exports.export(tmp_path / "review")
    assert {f"--out={tmp_path / 'review.mp4'}", "--burn-timecode"} <= set(asked)
    assert asked[asked.index("--fps") + 1] == "59.94i"


def test_an_export_shows_progress_and_can_be_cancelled(window, wait, tmp_path):
    window.exports.kinds.setCurrentText("Clip (ProRes 4444)")
    assert window.exports.kinds.currentData() is ExportKind.MOVIE
    window.exports.export(tmp_path / "clip.mov")
    wait(lambda: window.exports.job.progress.value() > 0)
    window.exports.cancel_button.click()
    wait(lambda: window.exports.job.note.text().startswith("Cancelled"))
    assert list(tmp_path.iterdir()) == []
