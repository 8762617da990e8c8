"""The tests, in a new clone, with every library at the lowest version that pyproject.toml allows.

`python -m tests.bench.lowest_versions [PYTEST ARGUMENT...]` takes a little longer than the tests do.
"""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support import CHECKOUT, NODE_MODULES


def lowest_pins():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = [*project["dependencies"], *project["optional-dependencies"]["ndi"]]
    return [requirement.replace(">=", "==") for requirement in requirements]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        subprocess.run(["git", "clone", "-q", CHECKOUT, clone], check=True)
        (clone / "node_modules").symlink_to(NODE_MODULES)
        test_tools = re.findall(r"(?m)^(?:pytest|hypothesis).*", (clone / "constraints.txt").read_text())
        (clone / "constraints.txt").write_text("\n".join([*lowest_pins(), *test_tools]))
        subprocess.run([sys.executable, "-c", "import run; run.install_project('dev')"], cwd=clone, check=True)
        sys.exit(subprocess.call([clone / ".venv/bin/pytest", "-n4", "--dist=worksteal", *sys.argv[1:]], cwd=clone))
