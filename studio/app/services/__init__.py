"""One small service for each page of the console. It is all that the page can do besides giving commands.

Whatever touches a file or waits for the show returns a `Future`, and runs as jobs.py says. A service changes the show
only as anyone else does, by a command. It is given the parts that it needs by `app/service_wiring.py`.
"""
