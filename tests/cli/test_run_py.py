import ast
import os
import subprocess
import sys

import pytest

import run
from tests.support import assert_refused, studio

NO_DISPLAY = {
    key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
}


def run_py(*arguments):
    """With pip unable to fetch anything, as on a studio's closed network."""
    command = [sys.executable, run.__file__, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=NO_DISPLAY | {"PIP_NO_INDEX": "1"}, timeout=120)


def test_it_needs_only_the_standard_library():
    nodes = list(ast.walk(ast.parse((run.ROOT / "run.py").read_text())))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


def test_other_arguments_go_to_studio_offline():
    result = run_py("play", "boardwalk", "6")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Bank $6,000" in result.stdout


@pytest.mark.linux("a system that can lack a display")
def test_with_no_display_it_points_to_play_and_render():
    result = run_py()
    assert result.returncode == 2
    assert all(words in result.stderr for words in ("no display", "studio play", "studio render"))


@pytest.mark.linux("a system that can lack a display")
@pytest.mark.parametrize("arguments", ["rehearse", "console", "board --listen 127.0.0.1:0"])
def test_studio_says_so_too(arguments):
    assert_refused(studio(*arguments.split(), env=NO_DISPLAY), "no display", "studio render")


@pytest.mark.linux("its shared libraries")
def test_it_can_tell_a_missing_library_from_a_present_one():
    assert (run.is_present("libc.so.6"), run.is_present("libnot-a-library.so.1")) == (True, False)


def test_without_apt_it_names_what_is_missing(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit):
        run.install_system_packages({"libEGL.so.1": "libegl1"})
    assert "lacks libEGL.so.1" in capsys.readouterr().err


@pytest.mark.posix("a pseudo-terminal")
@pytest.mark.parametrize(("answer", "ran"), [("y", True), ("", False)])
def test_sudo_is_used_only_after_asking(monkeypatch, tmp_path, answer, ran):
    for name in ("sudo", "apt-get"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/ran\n')
        (tmp_path / name).chmod(0o755)
    script = "import os, run; os.geteuid = lambda: 1000; run.install_system_packages({'x': 'libegl1'})"
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    result = subprocess.run(
        [sys.executable, "-c", script], stdin=terminal, env={"PATH": str(tmp_path)}, cwd=run.ROOT, timeout=60
    )
    os.close(keyboard)
    os.close(terminal)
    assert (result.returncode == 0, (tmp_path / "ran").exists()) == (ran, ran)
    assert not ran or "install -y --no-install-recommends libegl1" in (tmp_path / "ran").read_text()
