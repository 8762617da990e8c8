"""The peak memory of a board and its children: `python -m tests.bench.memory [MINUTES] [OUTPUT...]`.

Beats come eight times as fast as they could be watched, so that its caches fill.
"""

import sys

from tests.bench.late_frames import main

main(*sys.argv[1:] or ["2"], module="memory")
