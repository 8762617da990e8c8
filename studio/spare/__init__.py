"""The mirror of a journal, and the second console that follows it."""
