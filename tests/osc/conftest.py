import pytest

from studio.app.running_show import Rig
from studio.settings.show_settings import OscSettings, Settings
from tests.support import ANY_PORT


@pytest.fixture
def rig(tmp_path, peer):
    with Rig(tmp_path, Settings(osc=OscSettings(listen=ANY_PORT, send=(peer.address,))), live=False) as rig:
        yield rig
