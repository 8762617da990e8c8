"""Keeps a board's frames in step with its monitor's refresh."""
