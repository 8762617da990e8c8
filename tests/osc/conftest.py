import pytest

from studio.app.running_show import RunningShow
from studio.settings.show_settings import OscSettings, Settings
from tests.support import ANY_PORT


@pytest.fixture
def running_show(tmp_path, peer):
    with RunningShow(
        tmp_path, Settings(osc=OscSettings(listen=ANY_PORT, send=(peer.address,))), live=False
    ) as running_show:
        yield running_show
