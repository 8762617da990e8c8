import shutil
from pathlib import Path

import pytest

from studio.settings.show_settings import load_settings
from tests.support import assert_refused, studio


@pytest.fixture
def monday(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1/show", tmp_path / "monday")


@pytest.mark.parametrize("mirror", ["own.mirror", "../share.mirror", "{}/tuesday.mirror"])
def test_a_new_show_has_the_old_ones_set_up_and_none_of_its_record_or_mirror(monday, tmp_path, mirror):
    path = monday / "show.toml"
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("mirror")]
    path.write_text("\n".join([f"mirror = '{mirror.format(tmp_path)}'  # ours", *lines]), "utf-8")
    old = load_settings(monday)
    tuesday = tmp_path / "week/tuesday"
    assert studio("init", tuesday, "--like", monday).returncode == 0
    old_mirror = (monday / old.mirror).resolve()
    shutil.rmtree(monday)

    new = load_settings(tuesday)
    assert (new.cue, new.destination, new.producer) == (old.cue, old.destination, old.producer)
    assert new.rule_files(tuesday).load("boardwalk").top_prize == 150_000
    assert (tuesday / new.theme / "theme.toml").is_file()
    assert (tuesday / new.mirror).resolve() != old_mirror
    assert (tuesday / new.mirror).parent.is_dir()
    assert sorted(path.name for path in tuesday.iterdir()) == ["rules", "show.toml", "theme"]
    assert "# ours" in (tuesday / "show.toml").read_text("utf-8")


def test_neither_folder_is_mistaken(monday, tmp_path):
    assert_refused(studio("init", tmp_path / "new", "--like", tmp_path / "none"), "has no show.toml")
    assert_refused(studio("init", monday, "--like", monday), "is a show already")
