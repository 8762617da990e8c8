import json

import pytest

from studio.common.resources import CONFIG
from tests.support import assert_refused, pick, studio

LOADING = "10000,4000,1000,2000,3000,5000,6000,7000,8000,9000"


def test_a_game_as_json():
    state = json.loads(studio("play", "boardwalk", 6, 5, "--json").stdout)
    assert pick(state, "v position bank removed phase winnings") == (1, 11, 17_000, [14, 12], "offer", None)


def test_a_game_in_words():
    lines = studio("play", "chest", "A", "continue", "b", "--loading", LOADING).stdout.splitlines()
    assert lines[-2:] == ["  Opened chest B: $8,000; bank $0", "Lost: the contestant takes home $0."]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play", "boardwalk or chest"),
        ("play bordwalk", "Did you mean 'boardwalk'?"),
        ("play boardwalk 7", "Move 1, '7'"),
        ("play boardwalk 6 5 2", "stop or continue"),
        ("play chest --loading 1,2", "each opening value exactly once"),
        ("play chest --loading x", "--loading: That is not a loading"),
        ("play chest --rules missing.toml", "missing.toml cannot be read"),
        ("play --batch missing.txt", "missing.txt cannot be read"),
        ("play chest --jsn", "--json"),
        ("console --headless --listen 9300", "HOST:PORT"),
        ("console --headless --device ftp://x", "is not a device"),
        ("dance", "studio --help"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, words):
    assert_refused(studio(*arguments.split()), words)


def test_a_batch_keeps_in_step_past_a_bad_line():
    lines = f"boardwalk 6 5 continue 2\n\nboardwalk 9\nchest 1 stop --loading={LOADING}\n"
    result = studio("play", "--batch", "-", "--json", input=lines)
    states = [json.loads(line) for line in result.stdout.splitlines()]
    assert [state.get("winnings") for state in states] == [100_000, None, 10_000]
    assert states[1]["line"] == 3
    assert_refused(result, "line 3")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_saved_on_windows_with_a_quoted_path(tmp_path, encoding):
    rules = tmp_path / "my rules.toml"
    rules.write_text((CONFIG / "rules/chest.toml").read_text().replace("[1000", "[500"))
    batch = tmp_path / "games.txt"
    batch.write_text(f'chest A --rules "{rules}"\r\nboardwalk 3\r\n', encoding)
    with batch.open("rb") as piped:
        results = [studio("play", "--batch", batch, "--json"), studio("play", "--batch", "-", "--json", stdin=piped)]
    for result in results:
        assert [json.loads(line)["bank"] for line in result.stdout.splitlines()] == [500, 3000]
