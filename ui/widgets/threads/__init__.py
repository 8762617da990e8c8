"""Keeps slow work off Qt's thread, and Qt's objects off the others."""
