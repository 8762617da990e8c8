"""500 kills and a bad network: `python -m tests.bench.faults`. A lost command or a step back ends it with an error.

It takes about ten minutes.
"""

import statistics
import tempfile
from pathlib import Path

from tests.ordeals import kill_at_random, play_over_a_bad_network
from tests.support import studio

KILLS, BURSTS = 500, 300

with tempfile.TemporaryDirectory() as scratch:
    acknowledged = kill_at_random(show := Path(scratch, "kills"), KILLS, seed=1)
    print(f"{KILLS} kills: all {acknowledged:,} acknowledged commands are in the journal as they were aired")
    print(studio("verify", "--show", show, check=True).stdout.splitlines()[0])
    waits, fates = play_over_a_bad_network(Path(scratch, "network"), BURSTS, seed=1)
    print(f"{BURSTS} bursts of commands, with packets {dict(fates)}: the board never stepped back")
    print(f"It caught up in a median of {statistics.median(waits):.2f} s, and {max(waits):.2f} s at worst")
