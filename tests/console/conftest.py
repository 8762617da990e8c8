import pytest

from studio.app.running_show import RunningShow
from studio.hardware.devices import DeviceSettings
from studio.settings.show_settings import OscSettings, Settings
from tests.floor_operator import Operator
from tests.support import ANY_PORT, Clock, WatchedDevice
from ui.console.window import ConsoleWindow
from ui.widgets.style import apply_style


@pytest.fixture
def device(closing):
    return closing(WatchedDevice())


@pytest.fixture
def operator(qtbot, qapp, tmp_path, loaded_theme, device):
    """Chest n holds n thousand dollars."""
    apply_style(qapp)
    settings = Settings(osc=OscSettings(listen=ANY_PORT, send=()), device=(DeviceSettings(url=device.url),))
    with RunningShow(tmp_path, settings, live=False, shuffle=list.sort, clock=(clock := Clock())) as running_show:
        window = ConsoleWindow(running_show, loaded_theme)
        with qtbot.waitActive(window):
            window.show()
        operator = Operator(qtbot, running_show, window, clock)
        operator.settle()
        yield operator
        window.close()
        window.deleteLater()
