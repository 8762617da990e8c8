"""The window that shows what importing a rundown would do, and the question that may follow it."""
