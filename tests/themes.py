"""Themes for the tests of looks, and a stand-in for the children that try and check a look."""

from PIL import Image

from studio.common.files.saving import save_text
from studio.looks import checker, theme_watch
from studio.looks.trials import Changes, Report, Trial
from studio.settings.board_settings import SHIPPED_LAYOUTS


def write_theme(folder, word="Example"):
    """Writes a theme that is known by its word for the prompt."""
    save_text(folder / "theme.toml", f'idle_motion = false\n[captions]\nroll = "{word}"\n')
    return folder


def write_jpeg(path, share=1.0):
    """Writes only this share of a noisy picture's bytes."""
    path.parent.mkdir(exist_ok=True)
    Image.effect_noise((320, 180), 60).convert("RGB").save(path)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])


def pass_every_check(monkeypatch):
    """The theme check takes many seconds, and has its own tests."""
    monkeypatch.setattr(checker, "check_look", lambda *arguments: Report(faults=(), warnings=()))


def pass_every_trial(monkeypatch):
    """For tests of where a look goes, and not of what is in it."""
    pass_every_check(monkeypatch)
    monkeypatch.setattr(checker, "compare_looks", lambda *arguments: Changes(by_group={}))
    for module in (checker, theme_watch):
        monkeypatch.setattr(module, "try_look", lambda *arguments: Trial(layouts=tuple(SHIPPED_LAYOUTS), damage={}))
