from pathlib import Path

import pytest

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import read_toml
from studio.rundown.store import load_rundown
from studio.sealing.keys import holds_keys
from studio.settings.settings_file import editing
from studio.settings.show_settings import load_settings
from ui.graphics.theme.reading import read_theme

LONG_KEY = ".".join("a" * 20_000)
TOO_DEEP = {
    "key": f"{LONG_KEY} = 1",
    "spaced and quoted key": " . ".join(['"a"', "'b'"] * 4000) + " = 1",
    "many keys": "".join(f"a.a.a.a.key{number} = 1\n" for number in range(1600)),
    "table": f"[{LONG_KEY}]",
    "array of tables": f"[[{LONG_KEY}]]",
    "key in an inline table": f"a = {{ b = '''it's'''', {LONG_KEY} = 1 }}",
    "arrays": "a = " + "[\n" * 9000 + "]" * 9000,
    "inline tables": "a = " + "{ a = " * 5000 + "1" + "}" * 5000,
    "key after curly quotes": f"a = {{ b = “#”, {LONG_KEY} = 1 }}",
}


@pytest.mark.parametrize("kind", TOO_DEEP)
def test_toml_that_is_too_deep_is_refused_by_the_reader_and_the_editor(tmp_path, kind):
    (path := tmp_path / "show.toml").write_text(f"format = 1\n{TOO_DEEP[kind]}\n", "utf-8")
    with pytest.raises(Refused, match=r"line \d+: .* more than 10"):
        read_toml(path)
    with pytest.raises(Refused, match="more than 10"), editing(tmp_path):
        pass


def test_dots_and_brackets_in_text_comments_and_numbers_are_not_depth(tmp_path):
    noise = ".[{" * 20
    lines = (f"# {noise}", f'a = "\\"{noise}"', f"b = '{noise}\\'", f'c = """\n"{noise}"""', f"d = {[0.5] * 20}")
    (path := tmp_path / "a.toml").write_text("\n".join(lines))
    assert list(read_toml(path)) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("mac_roman", "\r")]
)
def test_stored_toml_keeps_its_letters(tmp_path, encoding, line_end):
    (path := tmp_path / "a.toml").write_bytes(f'name = "À María’s €5"{line_end}'.encode(encoding))
    assert read_toml(path) == {"name": "À María’s €5"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a = 1".encode("utf-16-le"), "UTF-16 with no byte order mark. Save it as UTF-8"),
        ("a = 1".encode("utf-32"), "is UTF-32"),
        ("a = 1".encode("utf-16")[:-1], "is damaged"),
        (b"a = " + b"1" * 5000, "a number has thousands of digits"),
    ],
)
def test_what_cannot_be_read_is_refused_in_plain_words(tmp_path, content, words):
    (path := tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(Refused, match=words):
        read_toml(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_key_is_noticed_in_any_encoding_and_any_file_can_be_searched(tmp_path, encoding):
    (path := tmp_path / "file").write_bytes(f"{'A' * 43}=\r".encode(encoding))
    assert holds_keys(path)
    path.write_bytes(b"\xff\xfe\0")
    assert not holds_keys(path)


def deny(monkeypatch, method, folder, times):
    """As Windows does while another program has the file."""
    real, denials = getattr(Path, method), [PermissionError(13, "Permission denied")] * times

    def denied_at_first(path, *arguments, **options):
        if denials and path.parent == folder:
            raise denials.pop()
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, denied_at_first)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("show.toml", load_settings),
        ("rundown.toml", load_rundown),
        ("theme.toml", lambda folder: read_theme(folder).design),
    ],
)
def test_a_file_that_is_busy_for_a_moment_is_still_saved_and_read(tmp_path, monkeypatch, name, read):
    deny(monkeypatch, "replace", tmp_path, times=2)
    save_text(tmp_path / name, "format = 1")
    expected = read(tmp_path)
    deny(monkeypatch, "open", tmp_path, times=2)
    assert read(tmp_path) == expected


def test_a_file_that_stays_denied_is_refused(tmp_path, monkeypatch):
    save_text(tmp_path / "show.toml", "format = 1")
    deny(monkeypatch, "open", tmp_path, times=100)
    with pytest.raises(Refused, match="cannot be read: Permission denied"):
        load_settings(tmp_path)
