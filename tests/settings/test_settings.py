import shutil

import pytest

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.resources import CONFIG
from studio.settings.show_settings import Settings, load_settings
from studio.show.commands import Start
from tests.support import until


def test_the_example_file_gives_the_defaults(tmp_path):
    shutil.copy(CONFIG / "show.toml", tmp_path)
    assert load_settings(tmp_path) == Settings() == load_settings(tmp_path / "missing")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("reveal = 5", "reveal: no such key. Did you mean 'reveal_ms'?"),
        ("reveal_ms = 5", "reveal_ms: '5' will not do: it should be greater than or equal to 200."),
        ('[osc]\nsned = ["a:1"]', "osc.sned: no such key. Did you mean 'send'?"),
        ('[osc]\nsend = ["board"]', "osc.send, item 1: 'board' is not an address. Give HOST:PORT"),
        ('[osc]\nallow = ["anyone"]', "osc.allow, item 1: 'anyone' is not a sender"),
        ('[[device]]\nurl = "http://x"', "device, item 1.url: 'http://x' is not a device"),
        ('[[device]]\nurl = "COM3"\nbuttons = { 1 = "win" }', "'win' is not an action"),
        ("[[board]]\n[[board]]", "each board needs a port of its own"),
        ('[[board]]\nsound = "a"\n[[board]]\nlisten = "a:1"\nsound = "b"', "two boards have `sound`"),
        ('[[board]]\nscren = "DP-1"', "board, item 1.scren: no such key. Did you mean 'screen'?"),
        ('[[device]]\nurl = "usb:2341"', "USB ids such as"),
        ('[[device]]\nurl = "COM3"\ntext = { A = "stop" }', 'Add driver = "lines"'),
        ('[[device]]\nurl = "COM3"\ndriver = "gpi"', "Give it a `contacts` table"),
        ('[[device]]\nurl = "COM3"\ndriver = "lines"\ntext = { A = "stop", a = "take" }', "are alike"),
        ('[[device]]\nurl = "socket://a:1"\ndriver = "GPI"\ncontacts = { CTS = "take" }', "no modem lines"),
        ('[rules]\nchess = "x.toml"', "Did you mean 'chest'?"),
    ],
)
def test_a_bad_setting_is_named_with_its_cure(tmp_path, text, message):
    (tmp_path / "show.toml").write_text(text)
    with pytest.raises(Refused) as refusal:
        load_settings(tmp_path)
    assert message in str(refusal.value)


def test_a_changed_rule_file_applies_from_the_next_game_even_across_a_restart(tmp_path):
    shipped = (CONFIG / "rules" / "chest.toml").read_text()
    (tmp_path / "show.toml").write_text('[osc]\nlisten = "127.0.0.1:0"\nsend = []\n[rules]\nchest = "mine.toml"')
    (tmp_path / "mine.toml").write_text(shipped.replace("100_000", "250_000"))
    with RunningShow(tmp_path, load_settings(tmp_path), live=False) as running_show:
        running_show.submit(Start("chest"))
    (tmp_path / "mine.toml").write_text(shipped.replace("100_000", "75_000"))
    with RunningShow(tmp_path, load_settings(tmp_path), live=False) as running_show:
        assert running_show.snapshot.view["top_prize"] == 250_000
        running_show.submit(Start("chest"))
        until(lambda: running_show.snapshot.view["top_prize"] == 75_000)
