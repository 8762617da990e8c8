"""Tries the Windows build under Wine: `python -m tests.wine FOLDER [tests|trial|application] [PYTEST ARGUMENT...]`.

Run it as root, on Debian, with debootstrap and micromamba. It builds the machine in FOLDER, and uses that again.
With no part named it runs all three, which takes about half an hour.
"""

import sys
import tempfile
from pathlib import Path

from tests.processes import x_server
from tests.wine.machine import PROJECT, PROJECT_PYTHON, PYTHON, WineMachine

TRIAL = (PROJECT_PYTHON, "-m", "tests.trial")
APPLICATION = rf"C:\{PROJECT}\dist\mmc-studio\studio.exe"

NOT_UNDER_WINE = (
    "test_a_budget_too_fine_to_be_exact",  # NumPy calls cpow, which Wine 10 lacks.
    "test_a_subscriber_that_never_reads",  # Wine does not reset a connection that is closed with data unread.
)


def commands_of_each_part(pytest_arguments):
    # The tests are run without the type checker, which needs the pinned Qt and NumPy. CI runs it for Windows.
    pytest = (PROJECT_PYTHON, "-m", "pytest", "-n3", "--dist=worksteal", "-q")
    return {
        "tests": [(*pytest, "-k", f"not ({' or '.join(NOT_UNDER_WINE)})", *pytest_arguments)],
        "trial": [(*TRIAL, PROJECT_PYTHON, "-m", "ui.cli")],
        "application": [(PYTHON, "run.py", "package"), (*TRIAL, APPLICATION)],
    }


def main(folder, *arguments):
    parts = commands_of_each_part(arguments[1:])
    if arguments and arguments[0] not in parts:
        sys.exit(f"There is no part called {arguments[0]}. Use one of: {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as scratch, x_server(scratch) as desktop:
        machine = WineMachine(Path(folder).resolve(), desktop["DISPLAY"])
        machine.install_wine()
        machine.install_python()
        machine.copy_project()
        machine.fetch_wheels()
        if machine.run(PYTHON, "-c", "import run; run.install_for_tests()"):
            sys.exit("The project could not be installed under Wine.")
        failed = []
        for name in arguments[:1] or parts:
            print(f"\n== {name}", flush=True)
            if any(machine.run(*command) for command in parts[name]):
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
