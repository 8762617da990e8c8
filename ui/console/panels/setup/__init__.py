"""The panels with which the studio is set up and checked."""
