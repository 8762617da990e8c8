import pytest

from tests.sealing.officers_table import TableWithAnOfficer


@pytest.fixture
def physical(tmp_path, closing):
    return closing(TableWithAnOfficer(tmp_path / "live.sqlite", live=True, physical=True))
