import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support import STUDIO

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_has_all_its_data_and_draws_from_it(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    data = [path for top in ("assets", "config") for path in (CHECKOUT / top).rglob("*.*") if path.suffix != ".pyc"]
    assert [path for path in data if not (site / "mmc_studio_data" / path.relative_to(CHECKOUT)).exists()] == []
    installed = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = [sys.executable, "-c", "from studio.common.resources import ASSETS; print(ASSETS)"]
    assert subprocess.check_output(where, **installed).startswith(str(site))
    subprocess.run([*STUDIO, "render", "chest", "3", "--size", "720p", "--out", "still.png"], check=True, **installed)
    assert (tmp_path / "still.png").stat().st_size > 100_000
