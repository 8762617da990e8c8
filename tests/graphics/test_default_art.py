"""The default theme's scripted art is what its scripts draw."""

import subprocess
import sys

from studio.settings.theme_files import DEFAULT


def test_the_art_is_what_the_scripts_write(tmp_path):
    subprocess.run([sys.executable, "-B", DEFAULT / "drawings" / "make_art.py", tmp_path], check=True)
    drawn = {file.relative_to(tmp_path).as_posix(): file.read_text("utf-8") for file in tmp_path.rglob("*.svg")}
    assert "wall/backdrop-boardwalk.svg" in drawn
    stale = [name for name, drawing in drawn.items() if (DEFAULT / "art" / name).read_text("utf-8") != drawing]
    assert stale == [], "Run assets/themes/default/drawings/make_art.py."
