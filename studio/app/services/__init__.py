"""One small service for each page of the console. It is all that the page can do besides giving commands."""
