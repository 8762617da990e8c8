import contextlib
import gc
import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from studio.common.files.user_folders import variable_for
from tests.support import Peer, Table, user_folders_in

_TESTS_TO_WARM_UP = 100  # By the end of these, much of the art is in the cache.

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile(
    "seeded",
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Before any test is even imported, this process and its children lose sight of the user's real files."""
    home = tempfile.TemporaryDirectory(prefix="mmc-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ.update(user_folders_in(Path(home.name)))
    for kind in ("CONFIG", "DATA", "CACHE", "STATE"):  # for Qt, fontconfig and the other programs that tests run
        os.environ[f"XDG_{kind}_HOME"] = str(Path(home.name, "others", kind.lower()))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Importing the tests makes little garbage, and looking for it would take a third of the time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Moves the system tests, which are long and mostly wait, to where they run beside tests that keep the cores busy.

    Each of four workers is dealt a quarter of the list. The first and the third get half of them each, near the start.
    """
    if hasattr(config, "workerinput"):
        waiting = [item for item in items if item.path.parent.name == "system"]
        middle, half = len(items) // 2, len(waiting) // 2
        items[:] = [item for item in items if item.path.parent.name != "system"]
        for start, share in ((0, waiting[:half]), (middle, waiting[half:])):
            items[start + _TESTS_TO_WARM_UP : start + _TESTS_TO_WARM_UP] = share


def pytest_runtest_setup(item):
    """A test that is marked for a kind of system is skipped on the others, and says what it needs."""
    for name, is_this_system in (("posix", os.name == "posix"), ("linux", sys.platform == "linux")):
        mark = item.get_closest_marker(name)
        if mark and not is_this_system:
            pytest.skip(f"needs {name}: {mark.args[0]}")


@pytest.fixture(scope="session")
def qt_litter():
    return []


@pytest.fixture(autouse=True)
def sweep_up_qt_objects(request, qt_litter):
    """Those that a test leaves must be freed on this thread. Collected on another, their timers crash Qt."""
    if qt_litter:
        gc.collect()
        gc.freeze()  # What is left is mostly modules, and looking through those each time would add minutes to the run.
    qt_litter[:] = {"qapp"} & set(request.fixturenames)
    (gc.disable if qt_litter else gc.enable)()


@pytest.fixture(autouse=True)
def no_real_speakers(monkeypatch):
    """No test plays through this machine's sound."""
    monkeypatch.setenv("PULSE_SERVER", "unix:/nonexistent")


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory, worker_id):
    """The workers share the drawn art, which is slow to make."""
    own = tmp_path_factory.getbasetemp()
    os.environ[variable_for("cache")] = str((own if worker_id == "master" else own.parent) / "cache")


@pytest.fixture(autouse=True)
def user_folders_of_its_own(monkeypatch, tmp_path_factory):
    """Each test starts with no key, no recent show and no log."""
    home = tmp_path_factory.mktemp("user")
    for kind in ("config", "data", "log"):
        monkeypatch.setenv(variable_for(kind), str(home / kind))


@pytest.fixture
def closing():
    """Closes whatever it is given when the test ends."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def table(tmp_path, closing):
    return closing(Table(tmp_path / "rehearsal.sqlite"))


@pytest.fixture
def live(tmp_path, closing):
    return closing(Table(tmp_path / "live.sqlite", live=True))


@pytest.fixture
def peer(closing):
    return closing(Peer())


@pytest.fixture(scope="session")
def styled(qapp):
    from ui.widgets.style import apply_style

    apply_style(qapp)


@pytest.fixture(scope="session")
def loaded_theme(qapp):
    from ui.graphics.engine.sprites import LoadedTheme

    return LoadedTheme()


@pytest.fixture(scope="session")
def still_theme(qapp):
    """The default look with no idle motion, so that a board at rest is the same picture whenever it is seen."""
    from tests.pictures import STILL_THEME
    from ui.graphics.engine.sprites import LoadedTheme

    return LoadedTheme(STILL_THEME)
