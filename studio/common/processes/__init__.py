"""Child processes, and threads for work that can hang.

A parent runs a child with `child_process.py`, or keeps one running with `supervisor.py`. The child answers with
`parent_process.py`. `wire.py` has what they say to each other, and `watchdog.py` decides when a child has hung.
"""
