"""Settings can be applied to a running show from any thread."""

import contextlib
import threading

import pytest

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.computer import Computer
from studio.hardware.devices import DeviceSettings
from studio.settings.show_settings import OscSettings, Settings
from tests.support import ANY_PORT, PATIENCE

BARE = Settings(osc=OscSettings(listen=ANY_PORT, send=()))
WITH_TRAY = BARE.model_copy(update={"device": (DeviceSettings(url="COM3"),)})


@pytest.fixture
def drivers():
    return []


@pytest.fixture
def show(tmp_path, drivers):
    both_opening = threading.Barrier(2)

    class Driver:
        """It gives a second thread the chance to open the same port meanwhile."""

        def __init__(self, url, baud, dialect):
            self.dialect = dialect
            drivers.append(self)

        def start(self):
            with contextlib.suppress(threading.BrokenBarrierError):
                both_opening.wait(0.3)

        def close(self):
            drivers.remove(self)

    with RunningShow(tmp_path, BARE, live=False, computer=Computer(serial_driver=Driver)) as show:
        yield show


def test_two_changes_at_once_open_a_device_once(show, drivers):
    threads = [threading.Thread(target=show.apply, args=[WITH_TRAY]) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(PATIENCE)
    assert len(drivers) == 1


def test_a_change_that_comes_after_closing_opens_nothing(show, drivers):
    show.close()
    with pytest.raises(Refused, match="has stopped"):
        show.apply(WITH_TRAY)
    assert drivers == []
