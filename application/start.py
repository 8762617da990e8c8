"""What the application's program does first. It stands in for both `studio` and, for our own children, `python`."""

import os
import runpy
import sys


def _give_other_programs_the_systems_libraries() -> None:
    """Puts back the system's library path, for the programs that we open.

    PyInstaller points Linux at our libraries, which would break a PDF viewer or a browser. Our own children are told to
    start afresh, and so they find our libraries again by themselves.
    """
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")


def _discard_output_that_has_nowhere_to_go() -> None:
    """Fills in the standard streams, which a program that is double-clicked on Windows does not have."""
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115


_give_other_programs_the_systems_libraries()
_discard_output_that_has_nowhere_to_go()
module = "ui.cli"
if sys.argv[1:3] == ["-P", "-m"]:  # as `module_command` in studio/common/processes/child_process.py writes it
    module = sys.argv[3]
    del sys.argv[1:4]
runpy.run_module(module, run_name="__main__")
