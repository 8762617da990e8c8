"""10,000 histories of a whole studio, and then each fault put back: `python -m tests.bench.histories`.

It takes about an hour.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.simulation.faults import FAULTS
from tests.simulation.histories import STEPS, describe_shrunk, first_failure, history_from, shrink

HISTORIES = 10_000
_SEARCHED_FOR_A_FAULT = 500


def describe_if_it_fails(seed):
    _, failure = first_failure([seed])
    return describe_shrunk(seed, failure) if failure else ""


def catch(name):
    """Whether the fault was caught as breaking its law, and a line that says so."""
    fault = FAULTS[name]
    with pytest.MonkeyPatch.context() as patch:
        fault.put_back(patch)
        seed, failure = first_failure(range(_SEARCHED_FOR_A_FAULT))
        if failure is None or failure.law != fault.law:
            return False, f"Law {fault.law}, {name}: NOT CAUGHT"
        history, _ = shrink(history_from(seed), failure)
    return True, f"Law {fault.law}, {name}: caught by seed {seed}, and shrunk to {len(history)} steps"


def main():
    failures = 0
    with ProcessPoolExecutor() as pool:
        for played, description in enumerate(pool.map(describe_if_it_fails, range(HISTORIES), chunksize=20), 1):
            if description:
                failures += 1
                print(description)
            if played % 500 == 0:
                print(f"  {played:,} played")
        print(f"{HISTORIES:,} histories of {STEPS} steps: {failures} broke a law")
        for is_caught, line in pool.map(catch, FAULTS):
            failures += not is_caught
            print(line)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
