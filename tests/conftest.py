import contextlib
import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support import Peer, Table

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
    qt_litter[:] = {"qapp"} & set(request.fixturenames)
    (gc.disable if qt_litter else gc.enable)()


@pytest.fixture(autouse=True)
def no_real_speakers(monkeypatch):
    """No test plays through this machine's sound."""
    monkeypatch.setenv("PULSE_SERVER", "unix:/nonexistent")


@pytest.fixture(scope="session", autouse=True)
def cache_of_its_own(tmp_path_factory, worker_id):
    """Each worker has its own sound lock, and they share the drawn art, which is slow to make."""
    own = tmp_path_factory.getbasetemp()
    art = (own if worker_id == "master" else own.parent) / "art"
    art.mkdir(exist_ok=True)
    (own / "cache" / "mmc-studio").mkdir(parents=True)
    (own / "cache" / "mmc-studio" / "themes").symlink_to(art)
    os.environ["XDG_CACHE_HOME"] = str(own / "cache")


@pytest.fixture(autouse=True)
def keys_of_its_own(monkeypatch, tmp_path_factory):
    """No test makes or reads this machine's key, or writes to its log."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))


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
    """Once is enough. Each time, Qt would restyle every window that an earlier test has left."""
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
