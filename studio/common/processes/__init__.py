"""Child processes, and threads for work that can hang."""
